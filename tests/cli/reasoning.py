"""A puzzle's level, in the words of docs/puzzles.md and with no short cut."""

from brute import cells_of
from support import neighbours


class Reasoner:
    def __init__(self, item):
        self.rows = item["puzzle"].split("\n")
        self.cells = frozenset(cells_of(self.rows))
        self.around = {cell: frozenset(neighbours(self.rows, *cell)) for cell in self.cells}
        self.mines = item["mines"]
        [self.click] = self.given("c")

    def given(self, symbols):
        return frozenset((row, col) for row, col in self.cells if self.rows[row][col] in symbols)

    def apply_rules(self, safe, mines):
        zeros = {cell for cell in self.cells if not self.around[cell] & mines}
        revealed = [self.click]
        for cell in revealed:
            revealed += self.around[cell].difference(revealed) if cell in zeros else []
        mines |= self.cells.difference(revealed)
        for cell in safe - {self.click}:
            safe |= self.cells.intersection(*(self.around[zero] for zero in self.around[cell] & zeros - {cell}))
        if len(mines) == self.mines:
            safe |= self.cells - mines
        if len(safe) == len(self.cells) - self.mines:
            mines |= self.cells - safe
        return safe, mines

    def deduce(self, safe, mines, level):
        """All that the level finds, or None for a contradiction."""
        while not safe & mines and len(mines) <= self.mines <= len(self.cells) - len(safe):
            before, (safe, mines) = (safe, mines), self.apply_rules(safe, mines)
            if before != (safe, mines):
                continue
            for cell in self.cells - safe - mines if level > 1 else []:
                if not self.deduce(safe, mines | {cell}, level - 1):
                    safe |= {cell}
                    break
                if not self.deduce(safe | {cell}, mines, level - 1):
                    mines |= {cell}
                    break
            else:
                return safe, mines
        return None

    def level(self):
        safe = self.given("c.") | (self.around[self.click] if len(self.cells) - self.mines > 1 else set())
        for level in 1, 2, 3:
            known = self.deduce(safe, self.given("*"), level)
            if not known or known[0] | known[1] == self.cells:
                return level
        return 4
