"""A board, which is just its text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from minebase import _native

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_CODES = bytes.maketrans(b".*c", bytes([0, 1, 2]))


class Board:
    """A winning board, as `solve`, `sample` and `Table.lookup` give it. It never changes, and only they make one.

    `str(board)` is its rows joined by newlines: `c` is the click, `.` a safe cell and `*` a mine.
    `numpy.asarray(board)` is its cells: 0 safe, 1 a mine and 2 the click. A notebook draws it.
    """

    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        self._text = text

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._text.count("\n") + 1

    @property
    def cols(self) -> int:
        """The number of columns."""
        return len(self._text.partition("\n")[0])

    @property
    def mines(self) -> int:
        """The number of mines."""
        return self._text.count("*")

    @property
    def click(self) -> tuple[int, int]:
        """The row and column that are clicked, counted from 0."""
        return divmod(self._text.index("c"), self.cols + 1)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<minebase.Board {self._text!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[type[Board], tuple[str]]:
        return Board, (self._text,)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        if copy is False:
            raise ValueError("a board's cells are always a new array")
        codes = numpy.frombuffer(self._text.encode().translate(_CODES, b"\n"), numpy.uint8)
        return codes.reshape(self.rows, self.cols).astype(numpy.uint8 if dtype is None else dtype)

    def _repr_svg_(self) -> str:
        return _native.draw(self._text)
