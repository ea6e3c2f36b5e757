"""From the values that callers have to those that the extension takes."""

import operator
import threading
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

from minebase import _chat
from minebase._board import Board

Click = Sequence[SupportsIndex] | None

_CELLS = {0: ".", 1: "*", 2: "c", 3: "-"}  # the codes of the npy format; 3 is padding
_MISSING = "", "none", "null", "nan", "na", "<na>", "n/a"


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def effort(threads: int, memory: int) -> tuple[int, int, bool]:
    return threads, memory, is_main_thread()


def choice(name: str, value: object, names: tuple[str, ...]) -> int:
    """The number that the library has for one of these names."""
    if value not in names:
        raise ValueError(f"{name} takes {', '.join(names[:-1])} or {names[-1]}, not {value!r}")
    return names.index(value)


def _encoded(text: str | bytes | Board) -> bytes:
    return text if isinstance(text, bytes) else str(text).encode(errors="surrogatepass")


def _text_of_codes(cells: Any) -> str:
    """Padding may only follow a row's cells and the board's rows. Elsewhere it stays, as a fault."""
    rows = ["".join(_CELLS.get(code, "?") for code in row).rstrip("-") or "-" for row in cells.tolist()]
    return "\n".join(rows).rstrip("-\n") or ("Impossible" if cells.size else "")


def _is_array_of_codes(value: Any) -> bool:
    return getattr(value, "ndim", 0) == 2 and hasattr(value, "dtype") and value.dtype.kind in "iuf"


def answer_text(answer: Any) -> bytes:
    if answer is None or isinstance(answer, str | bytes | Board):
        return _encoded("Impossible" if answer is None else answer)
    if _is_array_of_codes(answer):
        return _encoded(_text_of_codes(answer))
    try:
        return _encoded("\n".join("".join(row) for row in answer))
    except TypeError:
        raise TypeError("an answer is text, a Board, None, rows of text, or a 2-D array of codes") from None


def reply_text(reply: object) -> bytes:
    if isinstance(reply, str | bytes | Board):
        return _encoded(reply)
    return _encoded(_text_of_codes(reply) if _is_array_of_codes(reply) else _chat.text_of(reply))


def whole_number(record: Mapping[str, Any], key: str) -> int:
    """As the program reads it: a dataframe makes 5.0 of 5, and a CSV reader "5"."""
    value = record[key]
    if hasattr(value, "__index__"):
        return operator.index(value)
    try:
        if float(value).is_integer():
            return int(float(value))
    except (TypeError, ValueError):
        pass
    raise TypeError(f"{key}: {value!r} is not a whole number")


def click_of(record: Mapping[str, Any], click: Click) -> Click:
    """The record's own click, which counts from 1, or else the one that is given."""
    keys = [key for key in ("click_row", "click_col") if str(record.get(key)).strip().lower() not in _MISSING]
    if not keys:
        return click
    if len(keys) == 1:
        raise ValueError(f"half a click: the record has only {keys[0]}")
    own = [whole_number(record, key) - 1 for key in keys]
    if click is not None and list(click) != own:
        raise ValueError(f"the record's click at row {own[0] + 1}, column {own[1] + 1} contradicts the argument")
    return own
