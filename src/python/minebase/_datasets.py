"""Datasets whose items are made when they are asked for."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, overload

from minebase import _inputs, _native
from minebase._inputs import Click

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Item = dict[str, Any]
Range = SupportsIndex | Sequence[SupportsIndex]
Shard = Sequence[SupportsIndex] | None

_MAX_SHARDS = 10 ** 9
_opening = threading.RLock()


def _forget_other_threads() -> None:
    global _opening
    _opening = threading.RLock()


os.register_at_fork(after_in_child=_forget_other_threads)


def _pair(value: Any) -> tuple[int, int]:
    first, second = value
    return operator.index(first), operator.index(second)


def _range(value: Any) -> tuple[int, int]:
    is_pair = isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0
    return _pair(value if is_pair else (value, value))


# For each option: a converter to an immutable value that pickles alike, and the type for error messages.
_FORMS: dict[str, tuple[Callable[[Any], object], str]] = {
    **dict.fromkeys(["count", "seed", "solutions", "threads", "memory"], (operator.index, "a whole number")),
    **dict.fromkeys(["rows", "cols", "mines", "level"], (_range, "a whole number, or a pair of least and most")),
    **dict.fromkeys(["click", "shard"], (_pair, "a pair of whole numbers")),
    **dict.fromkeys(["impossible", "wrong"], (float, "a share from 0 to 1")),
    **dict.fromkeys(["hard", "uniform", "wide", "grown"], (bool, "True or False")),
    **dict.fromkeys(["split", "split_by", "givens"], (str.__str__, "a string")),
}


def _plain(name: str, value: object) -> Any:
    convert, wanted = _FORMS[name]
    try:
        return convert(value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} takes {wanted}, not {value!r}") from None


class _Dataset(Sequence[Item]):
    _KIND: ClassVar[int]  # minebase_kind

    def __init__(self, **options: Any) -> None:
        self._options = {name: _plain(name, value) for name, value in options.items()
                         if value is not None or name in ("rows", "cols", "seed")}
        part, parts = self._options.get("shard", (1, 1))
        if not 1 <= part <= parts <= _MAX_SHARDS:
            raise ValueError(f"shard takes K/N, with 1 <= K <= N <= {_MAX_SHARDS}, not '{part}/{parts}'")
        self._handle: _native.Dataset | None
        self._handle, count, self._is_uniform = self._open()
        self._indices = range(count * (part - 1) // parts, count * part // parts)

    def _open(self) -> tuple[_native.Dataset, int, bool]:
        recipe = dict(self._options)
        recipe.pop("shard", None)
        for name, names in ("split", ("train", "validation", "test")), ("split_by", ("shape", "layout")):
            if name in recipe:
                recipe[name] = _inputs.choice(name, recipe[name], names)
        if recipe.get("impossible") == -1:  # which the library would take for MINEBASE_NO_SHARE
            raise ValueError("impossible takes a share from 0 to 1, such as 0.25, not '-1'")
        effort = _inputs.effort(recipe.pop("threads", 0), recipe.pop("memory", 0))
        return _native.open_dataset(self._KIND, recipe, effort)

    def __getstate__(self) -> dict[str, Any]:
        """A copy opens itself at its first item, since a failure while unpickling would hang a pool."""
        return {**vars(self), "_handle": None}

    def _open_handle(self) -> _native.Dataset:
        if self._handle is None:
            with _opening:
                self._handle = self._handle or self._open()[0]
        return self._handle

    def _item(self, index: int) -> Item:
        rows, cols, mines, solvable, board, fault = _native.item(self._open_handle(), index)
        return {"rows": rows, "cols": cols, "mines": mines, "solvable": solvable, "board": board, "fault": fault}

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return [self._item(each) for each in self._indices[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no item {index} in a dataset of {len(self)}")
        return self._item(self._indices[index])

    def __iter__(self) -> Iterator[Item]:
        for index in self._indices:
            yield self._item(index)

    def __call__(self) -> Iterator[Item]:
        """Iterates, so that the dataset can stand for a generator function, as in Hugging Face's from_generator."""
        return iter(self)

    def __repr__(self) -> str:
        return f"<minebase.{type(self).__name__} {self._options}>"


class _Boards(_Dataset):
    def array(self, start: SupportsIndex | None = None, stop: SupportsIndex | None = None) -> NDArray[numpy.void]:
        """The items [start:stop] as a structured array, which is what `--format npy` writes."""
        from minebase._arrays import pack

        largest = self._options["rows"][1], self._options["cols"][1]
        return pack(self._open_handle(), self._indices[slice(start, stop)], largest, isinstance(self, Samples))


class Samples(_Boards):
    """Random cases with right and wrong answers: a sequence whose item i is line i of `minebase sample`, as a dict.

    The keywords are that command's options. A range is a number or a pair, with both ends included, and
    `shard` is a pair (K, N) with K from 1. `threads` and `memory`, in bytes, limit the setup.

    Items are made on demand, without the GIL, so threads may share a dataset. It pickles as its recipe.
    """

    _KIND = 0

    def __init__(self, count: SupportsIndex, *, seed: SupportsIndex = 1, rows: Range = (1, 50), cols: Range = (1, 50),
                 mines: Range | None = None, click: Click = None, split: str | None = None, split_by: str = "layout",
                 impossible: float | None = None, wrong: float = 0, hard: bool = False, uniform: bool = False,
                 wide: bool = False, grown: bool = False, shard: Shard = None, threads: int = 0,
                 memory: int = 0) -> None:
        super().__init__(count=count, seed=seed, rows=rows, cols=cols, mines=mines, click=click, split=split,
                         split_by=split_by, impossible=impossible, wrong=wrong, hard=hard, uniform=uniform, wide=wide,
                         grown=grown, shard=shard, threads=threads, memory=memory)

    @property
    def is_uniform(self) -> bool:
        """Whether the boards are drawn exactly, as by default where that needs at most 512 MB, or else grown."""
        return self._is_uniform

    def _item(self, index: int) -> Item:
        item = super()._item(index)
        if click := self._options.get("click"):
            item.update(click_row=click[0] + 1, click_col=click[1] + 1)
        return item


class Layouts(_Boards):
    """Every winning layout of a case: item i is line i of `minebase enumerate`. Otherwise it is like `Samples`.

    `givens` is a grid that the layouts must complete, as for `count`.
    """

    _KIND = 2

    def __init__(self, rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None,
                 givens: str | None = None, *, shard: Shard = None, threads: int = 0, memory: int = 0) -> None:
        super().__init__(rows=rows, cols=cols, mines=mines, click=click, givens=givens, shard=shard, threads=threads,
                         memory=memory)

    def _item(self, index: int) -> Item:
        item = super()._item(index)
        del item["fault"]
        return item


class Puzzles(_Dataset):
    """Grids to be completed: item i is line i of `minebase puzzles`. It is like `Samples`, but has no `array`."""

    _KIND = 1

    def __init__(self, count: SupportsIndex, *, seed: SupportsIndex = 1, rows: Range = (7, 8), cols: Range = (7, 8),
                 mines: Range | None = None, click: Click = None, split: str | None = None, impossible: float = 0,
                 solutions: SupportsIndex = 1, level: Range | None = None, shard: Shard = None, threads: int = 0,
                 memory: int = 0) -> None:
        super().__init__(count=count, seed=seed, rows=rows, cols=cols, mines=mines, click=click, split=split,
                         impossible=impossible, solutions=solutions, level=level, shard=shard, threads=threads,
                         memory=memory)

    def _item(self, index: int) -> Item:
        name, rows, cols, mines, puzzle, solutions, level, board, prompt = _native.item(self._open_handle(), index)
        return {"id": name, "rows": rows, "cols": cols, "mines": mines, "puzzle": puzzle, "solutions": solutions,
                **({"level": level} if level else {}), "answer": board or "Impossible", "prompt": prompt}
