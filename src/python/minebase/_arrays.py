"""Feeds arrays to the library, and has it fill them. Only this module needs NumPy."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from minebase import _native
from minebase._errors import Error, fail
from minebase._inputs import Click

_PIECE = 1 << 15  # cases that are converted at a time, so that they stay in the cache
_PIECE_BYTES = 1 << 18  # of boards that are made or judged at a time, so that Ctrl-C gets its turn
_FAULT = numpy.dtype("<U16")
_INT64 = range(-2 ** 63, 2 ** 63)


def _where(index: tuple[Any, ...]) -> str:
    return f" at index {index[0] if len(index) == 1 else tuple(map(int, index))}" if index else ""


def _integers(name: str, values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, numpy.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array; fill it or compress it first")
    array = numpy.asarray(values)
    if array.dtype.kind in "iu":
        return array
    # pandas stores whole numbers as floats once their column has had a missing value.
    if array.dtype.kind == "f" and ((numpy.trunc(array) == array) & (abs(array) < 2 ** 31)).all():
        return array.astype(numpy.int32)
    # One huge integer turns a list into floats or objects, so look at what was really given.
    array = numpy.asarray(values, dtype=object)
    for index, value in numpy.ndenumerate(array):
        if not hasattr(value, "__index__") and not (isinstance(value, float | numpy.floating) and value.is_integer()):
            raise TypeError(f"{name}{_where(index)}: {value!r} is not an integer")
        if int(value) not in _INT64:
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

    def boards(self) -> Any:
        self._answer()  # so that an error names its index, and every number fits
        cases = numpy.stack(self._arrays, axis=-1).astype(numpy.int32, order="C").reshape(-1, 3)
        texts = numpy.empty(len(cases), object)
        for first in range(0, len(cases), _PIECE):
            texts[first:first + _PIECE] = _native.lookup_texts(self._handle(), cases[first:first + _PIECE])
        return texts.reshape(self._arrays[0].shape).tolist()

    def _answer(self, *grid_shape: int) -> NDArray[numpy.uint8]:
        shape = self._arrays[0].shape
        out = numpy.empty((self._arrays[0].size, *grid_shape), numpy.uint8)
        first = 0
        height, width = grid_shape or (0, 0)
        kind = "i4" if all(numpy.can_cast(array.dtype, "i4") for array in self._arrays) else "i8"
        flags: list[Any] = [["readonly", "contig", "aligned"]] * 3
        # Only a uint64 can wrap, to a negative number, and no case has one.
        for rows, cols, mines in numpy.nditer(self._arrays, ["external_loop", "buffered", "grow_inner", "zerosize_ok"],
                                              flags, [kind] * 3, "C", "unsafe", buffersize=_PIECE):
            done, status, cause = _native.lookup_many(self._handle(), rows, cols, mines, kind == "i8", out[first:],
                                                      height, width)
            first += done
            if done < len(rows):
                self._fail_at(numpy.unravel_index(first, shape), status, cause)
        self._handle()
        return out.reshape((*shape, *grid_shape))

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


def _pieces(count: int, item_bytes: int) -> Iterator[slice]:
    step = _PIECE_BYTES // max(item_bytes, 1) + 1
    return (slice(first, first + step) for first in range(0, count, step))


def pack(dataset: "_native.Dataset", indices: range, largest: tuple[int, int], has_fault: bool) -> NDArray[numpy.void]:
    fields: list[Any] = [("rows", "<i4"), ("cols", "<i4"), ("mines", "<i4"), ("solvable", "?"),
                         ("cells", "u1", largest)]
    items = numpy.empty(len(indices), fields + [("fault", _FAULT)] if has_fault else fields)
    for piece in _pieces(len(items), items.itemsize):
        _native.pack(dataset, indices[piece.start], items[piece].view(numpy.uint8))
    return items


def _int32(name: str, values: ArrayLike) -> NDArray[numpy.int32]:
    array = _integers(name, values)
    narrow = array.astype(numpy.int32)
    for index in numpy.argwhere(narrow != array):
        raise ValueError(f"{name}{_where(tuple(index))}: {array[tuple(index)]} is out of range")
    return narrow


def _codes(cells: NDArray[Any]) -> NDArray[numpy.uint8]:
    """A number that is no code must not wrap or round to one."""
    if cells.dtype != numpy.uint8:
        cells = numpy.where(numpy.isin(cells, range(4)), cells, 4)
    return numpy.ascontiguousarray(cells, numpy.uint8)


def judge_all(scorer: "tuple[_native.Scorer, bool]", rows: ArrayLike, cols: ArrayLike, mines: ArrayLike,
              cells: ArrayLike, click: Click) -> NDArray[numpy.str_]:
    boards = numpy.asarray(cells)
    if boards.ndim < 2 or boards.dtype.kind not in "iuf" or isinstance(cells, numpy.ma.MaskedArray):
        raise TypeError("cells must be a plain array of codes, whose last two axes are rows and columns")
    height, width = boards.shape[-2:]
    numbers = _int32("rows", rows), _int32("cols", cols), _int32("mines", mines)
    shape = numpy.broadcast_shapes(boards.shape[:-2], *(array.shape for array in numbers))
    cases = numpy.stack([numpy.broadcast_to(array, shape).ravel() for array in numbers], axis=1)
    boards = numpy.broadcast_to(boards, (*shape, height, width)).reshape(len(cases), height, width)
    found = numpy.empty(len(cases), numpy.uint8)
    for piece in _pieces(len(cases), height * width):
        done, status, cause = _native.faults(scorer, cases[piece], click, _codes(boards[piece]), height, width,
                                             found[piece])
        if status:
            fail(status, f"the case{_where(numpy.unravel_index(piece.start + done, shape))}: ".encode() + cause)
    names = numpy.array([_native.fault_name(fault) for fault in range(int(found.max(initial=0)) + 1)], _FAULT)
    return names.take(found).reshape(shape)
