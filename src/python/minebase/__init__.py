"""A tablebase for one-click Minesweeper.

For a case of rows, columns and mines, either some board is won by a single click or none is.
`generate` stores a verified answer to every case, and `Table` looks them up. `solve`, `sample`,
`count`, `judge` and `score` need no table.

A click is a pair (row, column), counted from 0. Messages count from 1.
"""

from minebase import _native
from minebase._board import Board
from minebase._cases import ReplyVerdict, Verdict, count, judge, judge_reply, sample, score, solve
from minebase._errors import (BadTableError, BusyError, ClosedError, Error, ExistsError, NotInTableError,
                              SystemFailureError, TooLargeError)
from minebase._table import Table, generate

__all__ = [
    "BadTableError", "Board", "BusyError", "ClosedError", "Error", "ExistsError", "NotInTableError", "ReplyVerdict",
    "SystemFailureError", "Table", "TooLargeError", "Verdict", "count", "generate", "judge", "judge_reply", "sample",
    "score", "solve",
]

__version__: str = _native.version
