"""Reading a record. The library reads its names and numbers, as it does for the program."""

import functools
import operator
from collections.abc import Mapping
from typing import Any, NamedTuple

from minebase import _native
from minebase._board import Board
from minebase._chat import plain
from minebase._inputs import Click, encoded

CASE_FIELDS = "rows", "cols", "mines"
QUERY_FIELDS = *CASE_FIELDS, "click_row", "click_col", "click", "puzzle"  # in the order of mb_column_kind


class FieldError(ValueError, TypeError):
    """A field is no number, or not one that fits. Callers may expect either kind of error."""


class BoardFault(Exception):
    """The record has no board to judge."""


@functools.lru_cache(maxsize=256)
def fields_of(keys: tuple[Any, ...]) -> dict[str, list[str]]:
    """The keys that give each of our fields. An alias such as `width` counts only where `cols` is absent."""
    own: dict[str, list[str]] = {}
    aliases: dict[str, list[str]] = {}
    for key in keys:
        if isinstance(key, str) and (named := _native.field_named(encoded(key))):
            field, is_alias = named
            (aliases if is_alias else own).setdefault(field, []).append(key)
    return aliases | own


def _text(value: Any) -> bytes:
    if value is None:
        return b""
    value = plain(value)
    if isinstance(value, list | tuple):
        value = list(map(plain, value))
    if hasattr(value, "__index__") and not isinstance(value, bool):
        value = operator.index(value)
    return encoded(value)


class Query(NamedTuple):
    case: tuple[int, int, int]
    click: Click
    puzzle: Any  # whatever that field holds
    has_grid: bool


def query_of(record: Mapping[str, Any], click: Click = None) -> Query:
    """The record's case and puzzle, and its own click or else the one that is given."""
    fields = fields_of(tuple(record.keys()))
    values = []
    for field in QUERY_FIELDS:
        keys = fields.get(field, [])
        if len(keys) > 1:
            raise ValueError(f"more than one key gives {field}; the second is {keys[-1]!r}")
        if not keys and field in CASE_FIELDS:
            raise KeyError(field)
        values.append(record[keys[0]] if keys else None)
    try:
        case, own, has_grid = _native.read_query(tuple(map(_text, values)))
    except ValueError as error:
        raise FieldError(*error.args) from None
    if own and click is not None and tuple(click) != own:
        raise ValueError(f"the record's click contradicts the argument; counting from 0, it is {own}")
    return Query(case, own or click, values[-1], has_grid)


def answer_of(record: Mapping[str, Any]) -> str:
    """An empty board claims Impossible, and CSV joins a board's rows by slashes."""
    boards = [record[key] for key in fields_of(tuple(record.keys())).get("board", ())]
    if len(boards) != 1:
        raise BoardFault("more than one key gives the board" if boards else "the board is missing")
    if not isinstance(boards[0], str | Board):
        raise BoardFault("the board is not a JSON string")
    return str(boards[0]).replace("/", "\n") or "Impossible"
