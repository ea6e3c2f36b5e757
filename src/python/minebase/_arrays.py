"""Feeds arrays of cases to the library. Only this module needs NumPy."""

import operator
from collections.abc import Callable
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from minebase import _native
from minebase._errors import Error, fail

_PIECE = 1 << 15  # cases that are converted at a time, so that they stay in the cache
_INT64 = range(-2 ** 63, 2 ** 63)


def _where(index: tuple[Any, ...]) -> str:
    return f" at index {index[0] if len(index) == 1 else tuple(map(int, index))}" if index else ""


def _integers(name: str, values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, numpy.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array; fill it or compress it first")
    array = numpy.asarray(values)
    if array.dtype.kind in "iu":
        return array
    # One huge integer turns a list into floats or objects, so look at what was really given.
    array = numpy.asarray(values, dtype=object)
    for index, value in numpy.ndenumerate(array):
        if not hasattr(value, "__index__"):
            raise TypeError(f"{name}{_where(index)}: {value!r} is not an integer")
        if operator.index(value) not in _INT64:
            raise ValueError(f"{name}{_where(index)}: {value} is out of range")
    return array.astype(numpy.int64)


class Cases:
    """Three arrays, broadcast together. `handle` gives the table's, or raises if it has been closed."""

    def __init__(self, handle: "Callable[[], _native.Handle]", rows: ArrayLike, cols: ArrayLike,
                 mines: ArrayLike) -> None:
        self._handle = handle
        self._arrays = numpy.broadcast_arrays(_integers("rows", rows), _integers("cols", cols),
                                              _integers("mines", mines))

    def solvable(self) -> NDArray[numpy.bool_]:
        return self._answer().view(numpy.bool_)

    def cells(self) -> NDArray[numpy.uint8]:
        self._answer()  # so that a bad side is refused before it can size the result
        return self._answer(*(int(sides.max(initial=0)) for sides in self._arrays[:2]))

    def _answer(self, *picture: int) -> NDArray[numpy.uint8]:
        shape = self._arrays[0].shape
        out = numpy.empty((self._arrays[0].size, *picture), numpy.uint8)
        first = 0
        height, width = picture or (0, 0)
        kind = "i4" if all(numpy.can_cast(array.dtype, "i4") for array in self._arrays) else "i8"
        flags: list[Any] = [["readonly", "contig", "aligned"]] * 3
        # Only a uint64 can wrap, to a negative number, and no case has one.
        for rows, cols, mines in numpy.nditer(self._arrays, ["external_loop", "buffered", "grow_inner", "zerosize_ok"],
                                              flags, [kind] * 3, "C", "unsafe", buffersize=_PIECE):
            done, status, cause = _native.lookup_many(self._handle(), rows, cols, mines, out[first:], height, width)
            first += done
            if done < len(rows):
                self._fail_at(numpy.unravel_index(first, shape), status, cause)
        self._handle()
        return out.reshape((*shape, *picture))

    def _fail_at(self, index: tuple[Any, ...], status: int, cause: str) -> None:
        """Asks again for the one case, to have the library's message. SQLite may meet some damage only once."""
        rows, cols, mines = (array[index] for array in self._arrays)
        try:
            _native.lookup(self._handle(), (rows, cols, mines))
        except (ValueError, Error) as error:
            raise type(error)(f"the case{_where(index)}: {error}") from None
        if status:
            fail(status, f"the case{_where(index)}: {cause}".encode())
        raise Error(f"the case{_where(index)} was changed during the call")
