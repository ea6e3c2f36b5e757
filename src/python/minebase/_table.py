"""Generating a table, and looking cases up in one."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from minebase import _native
from minebase._board import Board
from minebase._errors import ClosedError
from minebase._inputs import effort

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


def generate(path: str | os.PathLike[str], max: SupportsIndex | Iterable[SupportsIndex] = 50,
             counts: int | None = None, *, force: bool = False, threads: int = 0, memory: int = 0) -> None:
    """Generates and verifies the table of every case up to `max`, which is a side or a pair (rows, columns).

    It also stores the counts of the cases whose shorter side is at most `counts`. An intact table of this
    size is left alone, or given the counts that it lacks; any other file is replaced only with `force`.
    Without `counts`, a table that is rebuilt keeps its width of counts.
    Ctrl-C interrupts it, and the same call then resumes. `threads` and `memory` are as for `count`.
    """
    rows, cols = max if isinstance(max, Iterable) else (max, max)
    _native.generate(os.fsencode(path), rows, cols, 0 if counts is None else counts, force, counts is None,
                     effort(threads, memory))


def _open(path: str | os.PathLike[str]) -> _native.Handle:
    return _native.open(os.fsencode(path))


class Table:
    """An open table. Use it in a `with` statement, or call `close`.

    Threads may share it. In another process, forked or given a pickle of it, it opens its path again.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.__setstate__(str(Path(os.fsdecode(path)).absolute()))
        self._handle: _native.Handle | None = _open(path)

    def __getstate__(self) -> str:
        self._open_handle()
        return self._path

    def __setstate__(self, path: str) -> None:
        """The file is opened at the first call, since a failure while unpickling would hang a pool."""
        self._handle = None
        self._path = path
        self._closed = False
        _tables.add(self)

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return self._closed

    @property
    def max_rows(self) -> int:
        """The table has every case of up to this many rows, and `max_cols` columns."""
        return _native.largest(self._open_handle())[0]

    @property
    def max_cols(self) -> int:
        """See `max_rows`."""
        return _native.largest(self._open_handle())[1]

    def lookup(self, rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex) -> Board | None:
        """The case's board, which is clicked at (0, 0), or None for Impossible."""
        text = _native.lookup(self._handle or self._open_handle(), (rows, cols, mines))
        return None if text is None else Board(text)

    def solvable(self, rows: ArrayLike, cols: ArrayLike, mines: ArrayLike) -> NDArray[numpy.bool_]:
        """Whether each case has a board. The integers, arrays or lists are broadcast as in NumPy.

        It releases the GIL. An error names the index of the case that caused it.
        """
        from minebase._arrays import Cases

        return Cases(self._open_handle, rows, cols, mines).solvable()

    def cells(self, rows: ArrayLike, cols: ArrayLike, mines: ArrayLike) -> NDArray[numpy.uint8]:
        """Each case's board, in two more axes that are as long as the most rows and columns asked for.

        0 is a safe cell, 1 a mine, 2 the click and 3 no cell; Impossible is all 3. Otherwise as `solvable`.
        """
        from minebase._arrays import Cases

        return Cases(self._open_handle, rows, cols, mines).cells()

    def boards(self, rows: ArrayLike, cols: ArrayLike, mines: ArrayLike) -> Any:
        """A list with each case's board as text, or None for Impossible. Otherwise as `solvable`.

        It is what `tolist` would give for the broadcast shape: nested lists for more axes, and no list for none.
        """
        from minebase._arrays import Cases

        return Cases(self._open_handle, rows, cols, mines).boards()

    def count(self, rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex) -> int:
        """How many layouts some click wins. NotInTableError unless `generate` stored that count.

        `minebase.count` has the published counts of 16x16 and 16x30, and computes the rest.
        """
        return _native.lookup_count(self._open_handle(), (rows, cols, mines))

    def verify(self, *, threads: int = 0, memory: int = 0) -> None:
        """Checks every board, Impossible and count of the file at the table's path, or raises BadTableError.

        Later answers come from the file that was checked, even if that has replaced the one first opened.
        """
        self._open_handle()
        _native.verify(os.fsencode(self._path), effort(threads, memory))
        self._handle = None
        self._open_handle()

    def close(self) -> None:
        """Closes the table. A call that another thread is making then raises ClosedError as it ends."""
        self._closed = True
        self._handle = None

    def _open_handle(self) -> _native.Handle:
        handle = self._handle
        if handle is None and not self._closed:
            handle = self._handle = _open(self._path)
        if handle is None or self._closed:  # another thread may have closed it meanwhile
            self._handle = None
            raise ClosedError("the table is closed")
        return handle

    def __enter__(self) -> Table:
        self._open_handle()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{'closed ' if self._closed else ''}minebase.Table {self._path!r}>"


_tables: weakref.WeakSet[Table] = weakref.WeakSet()


def _abandon_inherited_handles() -> None:
    """SQLite allows a forked process neither to use its parent's connection nor to close it."""
    for table in _tables:
        if table._handle:
            _native.abandon(table._handle)
            table._handle = None


os.register_at_fork(before=_native.before_fork, after_in_parent=_native.after_fork_in_parent,
                    after_in_child=_native.after_fork_in_child)
os.register_at_fork(after_in_child=_abandon_inherited_handles)
