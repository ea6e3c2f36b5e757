"""What can be asked about a case without a table."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from minebase import _native
from minebase._board import Board

Click = Sequence[SupportsIndex] | None


@dataclass(frozen=True)
class Verdict:
    """What the judge says. It is true if the answer is right, and `fault` is then "none"."""

    fault: str
    message: str

    def __bool__(self) -> bool:
        return self.fault == "none"


@dataclass(frozen=True)
class ReplyVerdict(Verdict):
    """The verdict on a reply. `revealed` is the share of its board's safe cells that the click reveals, or 0."""

    revealed: float


def _bytes_of(text: str | bytes | Board) -> bytes:
    if isinstance(text, (str, Board)):
        return str(text).encode(errors="surrogatepass")
    return text


def solve(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None) -> Board | None:
    """Constructs and verifies a board that this click wins, or the corner by default. None if there is none."""
    text = _native.make_board((rows, cols, mines), click)
    return None if text is None else Board(text)


def sample(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, seed: SupportsIndex | None = None,
           click: Click = None) -> Board | None:
    """Grows a random board that this click wins, or a random click by default. None if there is none.

    Any winning board can occur, but some far more often than others. A seed from 0 to 2**64 - 1
    always gives the same board, which is the first that `minebase sample --seed` writes.
    """
    text = _native.make_board((rows, cols, mines), click, secrets.randbits(64) if seed is None else seed)
    return None if text is None else Board(text)


def count(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None, *,
          givens: str | None = None, threads: int = 0, memory: int = 0) -> int:
    """Computes how many layouts of mines this click wins, or by default, how many some click wins.

    The shorter side is at most 16, where it takes minutes; Ctrl-C interrupts it. `givens` is a grid
    that the layouts must complete, as in a puzzle. `threads` and `memory`, in bytes, limit what it
    uses; by default that is all processors and most of the free memory.
    """
    return _native.count((rows, cols, mines), click, givens, (threads, memory))


def judge(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, answer: str | bytes | Board | None,
          click: Click = None) -> Verdict:
    """Judges the rows of a board by playing them, or by proof "Impossible" or None. Any other text is a fault."""
    return Verdict(*_native.judge((rows, cols, mines), click, _bytes_of("Impossible" if answer is None else answer)))


def judge_reply(record: Mapping[str, Any], reply: object, click: Click = None) -> ReplyVerdict:
    """Like `score`, but says what is wrong."""
    if not isinstance(reply, (str, bytes, Board)):
        reply = "" if reply is None else json.dumps(reply)
    case = record["rows"], record["cols"], record["mines"]
    puzzle = record.get("puzzle")
    if not isinstance(puzzle, str | None):
        raise ValueError("the puzzle is malformed: it is not a string of rows joined by newlines")
    return ReplyVerdict(*_native.score(case, click, puzzle, _bytes_of(reply)))


def score(record: Mapping[str, Any], reply: object, click: Click = None) -> float:
    """Finds the answer in a language model's reply, and gives 1.0 if it is right and otherwise 0.0.

    The record has "rows", "cols", "mines" and perhaps "puzzle", as `minebase puzzles` writes them.
    The reply is text, or None for an empty one, or any other value that JSON can hold, such as a list
    of rows. No reply is an error; a malformed puzzle is a ValueError.
    """
    return 1.0 if judge_reply(record, reply, click) else 0.0
