"""Players of k in a row, with room for a fault."""

import functools
import random

GAMES = {"tic-tac-toe": (3, 3, 3), "connect-four": (6, 7, 4), "gomoku": (15, 15, 5)}
STEPS = {"row": (0, 1), "column": (1, 0), "rising": (-1, 1), "falling": (1, 1)}


@functools.cache
def lines(rows, columns, length):
    """Each line, as its direction and its cells."""
    every = [
        (name, tuple((row + down * step, column + right * step) for step in range(length)))
        for name, (down, right) in STEPS.items()
        for row in range(rows)
        for column in range(columns)
    ]
    return [it for it in every if all(0 <= r < rows and 0 <= c < columns for r, c in it[1])]


class Rows:
    """Looks `depth` moves ahead for wins, and otherwise plays at random.

    It overlooks a line if `is_blind(direction, cells, is_own)`. All wins are alike to it.
    """

    def __init__(self, game, depth=2, is_blind=lambda *_: False, shape=None):
        self.rows, self.columns, length = shape or GAMES[game]
        self.has_gravity, self.depth = game == "connect-four", depth
        self.through = {}
        for direction, cells in lines(self.rows, self.columns, length):
            for is_own in (True, False):
                for cell in () if is_blind(direction, cells, is_own) else cells:
                    others = [other for other in cells if other != cell]
                    self.through.setdefault((cell, is_own), []).append(others)

    def __call__(self, position):
        grid = position.grid(None, position.first_to_move, not position.first_to_move)
        stones = {(r, c): it for r, row in enumerate(grid) for c, it in enumerate(row)}
        cells = self.free(stones)
        random.shuffle(cells)
        if self.depth == 2 and not self.has_gravity:
            cell = max(
                cells, key=lambda it: (self.wins(stones, it, True), self.wins(stones, it, False))
            )
        else:
            cell = max(cells, key=lambda it: self.worth(stones, it, True, self.depth))
        return cell[1] if self.has_gravity else cell

    def free(self, stones):
        return [
            (row, column)
            for (row, column), stone in stones.items()
            if stone is None and not (self.has_gravity and stones.get((row + 1, column), 0) is None)
        ]

    def wins(self, stones, cell, is_own):
        through = self.through.get((cell, is_own), ())
        return any(all(stones[other] is is_own for other in others) for others in through)

    def worth(self, stones, cell, is_own, depth):
        """1, 0 or -1, for the side that plays the cell."""
        if self.wins(stones, cell, is_own):
            return 1
        stones[cell], best = is_own, None
        for reply in self.free(stones) if depth > 1 else ():
            worth = self.worth(stones, reply, not is_own, depth - 1)
            best = worth if best is None else max(best, worth)
            if best == 1:
                break
        stones[cell] = None
        return -(best or 0)
