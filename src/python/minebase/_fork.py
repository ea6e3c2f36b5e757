"""Keeps a fork from happening while another thread is inside SQLite, whose locks the child would never get.

Only calls that release the GIL need this; the others cannot overlap a fork.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_entrance = threading.RLock()
_calls: "set[threading.Lock]" = set()


@contextmanager
def no_fork() -> Iterator[None]:
    with (call := threading.Lock()):
        try:
            with _entrance:
                _calls.add(call)
            yield
        finally:
            _calls.discard(call)


def _wait_for_calls() -> None:
    _entrance.acquire()
    for call in list(_calls):
        with call:
            pass


os.register_at_fork(before=_wait_for_calls, after_in_parent=_entrance.release, after_in_child=_entrance.release)
