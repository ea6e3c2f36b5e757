"""Judging answers, with scorers that cache their automata and proofs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex

from minebase import _inputs, _native, _records
from minebase._board import Board
from minebase._cases import Verdict
from minebase._inputs import Click

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_FREELY, _STRICTLY, _EXACTLY = range(3)  # minebase_reading
_idle: tuple[list[_native.Scorer], ...] = [], [], []


class _Scorer:
    """Lends a scorer to one call. It takes no lock, so a fork or a signal handler can come at any time."""

    def __init__(self, reading: int) -> None:
        self._reading = reading

    def __enter__(self) -> tuple[_native.Scorer, bool]:
        try:
            self._scorer = _idle[self._reading].pop()
        except IndexError:
            self._scorer = _native.open_scorer(self._reading)
        return self._scorer, _inputs.is_main_thread()

    def __exit__(self, *exception: object) -> None:
        _idle[self._reading].append(self._scorer)


def judge(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex,
          answer: str | bytes | Board | ArrayLike | None, click: Click = None) -> Verdict:
    """Judges the rows of a board by playing them, or by proof "Impossible" or None. Any other text is a fault.

    The answer may also be an array of cells, as `numpy.asarray(board)` and `Table.cells` give them.
    Empty text is a fault too, so give an item of a dataset to `judge_record`.
    """
    text = _inputs.answer_text(answer)
    with _Scorer(_EXACTLY) as scorer:
        fault, message, _ = _native.score(scorer, (rows, cols, mines), click, None, text)
    return Verdict(fault, message if text else f"{message} or None, or give the whole item to judge_record")


def judge_record(record: Mapping[str, Any]) -> Verdict:
    """Judges the "board" of a dataset's item, or of a line of JSONL or CSV, as `minebase judge --records` does.

    An empty board claims Impossible. One that is missing or is not text, such as None, has the fault "format".
    If "puzzle" holds a grid, the board must complete it.
    A dict does not show which kind of file it came from, so its rows may be joined by newlines or by slashes.
    """
    query = _records.query_of(record)
    try:
        answer = _inputs.encoded(_records.answer_of(record))
    except _records.BoardFault as fault:
        return Verdict("format", str(fault))
    puzzle = str(query.puzzle) if query.has_grid else None
    with _Scorer(_EXACTLY) as scorer:
        return Verdict(*_native.score(scorer, query.case, query.click, puzzle, answer)[:2])


@dataclass(frozen=True)
class ReplyVerdict(Verdict):
    """The verdict on a reply. `revealed` is the share of its board's safe cells that the click reveals, or 0."""

    revealed: float


def _score(record: Mapping[str, Any], reply: object, click: Click, strict: bool) -> tuple[str, str, float]:
    case, click, puzzle, _ = _records.query_of(record, click)
    if puzzle is not None and not isinstance(puzzle, str):
        raise ValueError("the puzzle is malformed: it is not a string of rows joined by newlines")
    with _Scorer(_STRICTLY if strict else _FREELY) as scorer:
        return _native.score(scorer, case, click, puzzle, _inputs.reply_text(reply))


def judge_reply(record: Mapping[str, Any], reply: object, click: Click = None, *, strict: bool = False) -> ReplyVerdict:
    """Like `score`, but says what is wrong."""
    return ReplyVerdict(*_score(record, reply, click, strict))


def score(record: Mapping[str, Any], reply: object, click: Click = None, *, strict: bool = False) -> float:
    """Finds the answer in a language model's reply, and gives 1.0 if it is right and otherwise 0.0.

    The record has "rows", "cols", "mines" and perhaps "puzzle", as `minebase puzzles` writes them, or
    "click_row" and "click_col", counted from 1. Its names and numbers are read as the program reads them.

    The reply is text, None for an empty one, a chat message or a list of them, an array of cells, or any other
    value that JSON can hold, such as a list of rows. No reply is an error; a malformed puzzle is a ValueError.

    With `strict`, which is for training, the answer must be all that the last pair of answer tags holds.
    """
    return 1.0 if _score(record, reply, click, strict)[0] == "none" else 0.0


def _reward(record: Mapping[str, Any], reply: object, strict: bool) -> float | None:
    fields = _records.fields_of(tuple(record))
    if all(record[key] is None for field in _records.CASE_FIELDS for key in fields[field]):
        return None
    return score(record, reply, strict=strict)


def reward(completions: Sequence[object], *, rows: Sequence[Any] | None = None, cols: Sequence[Any] | None = None,
           mines: Sequence[Any] | None = None, puzzle: Sequence[str | None] | None = None,
           click_row: Sequence[Any] | None = None, click_col: Sequence[Any] | None = None, strict: bool = True,
           **others: Any) -> list[float | None]:
    """The `score` of each completion, as a reward function for TRL's trainers. It is strict by default.

    Each field of the records is a list with a value for every completion. A row whose rows, cols and mines are
    all None belongs to another task, and gets None. A field may come under one of its other names, such as
    `Click_Row`. Other keywords are ignored, and so is another task's `width` beside `cols`.
    """
    named = dict(rows=rows, cols=cols, mines=mines, puzzle=puzzle, click_row=click_row, click_col=click_col)
    given = {name: column for name, column in (named | others).items() if column is not None}
    fields = _records.fields_of(tuple(given))
    columns = {key: given[key] for field in _records.QUERY_FIELDS for key in fields.get(field, ())}
    for field in _records.CASE_FIELDS:
        if field not in fields:
            raise TypeError(f"reward needs {field}, as a list with a value for each completion")
    for name, column in {"completions": completions, **columns}.items():
        if isinstance(column, str | bytes | Mapping) or not hasattr(column, "__len__"):
            raise TypeError(f"{name} must be a list with a value for each completion, not {type(column).__name__}")
        if len(column) != len(completions):
            raise ValueError(f"{name} has a length of {len(column)}, and completions of {len(completions)}")
    return [_reward(dict(zip(columns, values)), reply, strict)
            for reply, *values in zip(completions, *columns.values())]


def faults(rows: ArrayLike, cols: ArrayLike, mines: ArrayLike, cells: ArrayLike,
           click: Click = None) -> NDArray[numpy.str_]:
    """The fault that `judge` finds in each board of an array, or "none". It releases the GIL.

    The last two axes of `cells` hold a board's codes, padded as in the npy format. Its other axes are
    broadcast with the cases. An error names the index of the case that caused it.
    """
    from minebase._arrays import judge_all

    with _Scorer(_EXACTLY) as scorer:
        return judge_all(scorer, rows, cols, mines, cells, click)
