"""What can be asked about a case without a table."""

import secrets
from dataclasses import dataclass
from typing import SupportsIndex

from minebase import _inputs, _native
from minebase._board import Board
from minebase._inputs import Click


@dataclass(frozen=True)
class Verdict:
    """What the judge says. It is true if the answer is right, and `fault` is then "none"."""

    fault: str
    message: str

    def __bool__(self) -> bool:
        return self.fault == "none"


def solve(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None) -> Board | None:
    """Constructs and verifies a board that this click wins, or the corner by default. None if there is none."""
    text = _native.make_board((rows, cols, mines), click)
    return None if text is None else Board(text)


def sample(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, seed: SupportsIndex | None = None,
           click: Click = None) -> Board | None:
    """Grows a random board that this click wins, or a random click by default. None if there is none.

    Any winning board can occur, but some far more often than others. A seed from 0 to 2**64 - 1
    always gives the same board, which is the first that `minebase sample --grown --seed` writes.
    """
    text = _native.make_board((rows, cols, mines), click, secrets.randbits(64) if seed is None else seed)
    return None if text is None else Board(text)


def _rule(first_click: str | None) -> int:
    """A minebase_first_click."""
    return 0 if first_click is None else 1 + _inputs.choice("first_click", first_click, ("safe", "zero", "move"))


def count(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None, *,
          first_click: str | None = None, givens: str | None = None, threads: int = 0, memory: int = 0) -> int:
    """How many layouts of mines this click wins, or by default, how many some click wins.

    The shorter side is at most 16, where it takes minutes; Ctrl-C interrupts it. Without a click or
    givens, 16x16 and 16x30 come at once, from the published counts.

    `givens` is a grid that the layouts must complete, as in a puzzle. `threads` and `memory`, in bytes,
    limit what it uses; by default that is all processors and most of the free memory.

    `first_click` is how the game keeps mines from the click. It deals only layouts in which that cell
    is "safe", as by default, or is a "zero". With "move" it deals any, and a mine under the click moves
    to the first free cell.
    """
    return _native.count((rows, cols, mines), click, _rule(first_click), givens, _inputs.effort(threads, memory))


def deals(rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, click: Click = None, *,
          first_click: str | None = None, givens: str | None = None) -> int:
    """All the layouts that `count` considers, won or not, so the chance is count / deals. It answers at once."""
    return _native.deals((rows, cols, mines), click, _rule(first_click), givens)
