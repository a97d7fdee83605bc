"""Times the reference against plain alpha-beta in Python, on the same callbacks and positions.

Run it from a clone, with the package installed: python benches/reference.py [POSITIONS]

The reference's time is that of a whole check whose search looks its answers up. So it includes
starting the engine and judging. Both must find the same values, or the check fails.
"""

import dataclasses
import importlib
import math
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import prunecheck

EXAMPLES = Path(__file__).parent.parent / "examples" / "python"
REPEATS = 5
#: Positions are drawn from at most this many moves of a random game.
OPENING = 12


@dataclasses.dataclass
class Contest:
    name: str
    game: prunecheck.Game
    depth: int
    counts: Literal["moves", "turns"]
    #: The quickest way to get the position after a move, for the plain search.
    after: Callable[[Any, Any], Any]
    score: Callable[[Any, int], float]

    def moves(self, position: Any) -> list[Any]:
        is_over = self.game.over and self.game.over(position)
        return [] if is_over else list(self.game.moves(position))

    def alphabeta(self, position: Any, depth: int, alpha: float, beta: float) -> float:
        moves = self.moves(position) if depth else []
        if not moves:
            return self.score(position, depth)
        turn = self.game.turn(position)
        for move in moves:
            after = self.after(position, move)
            is_free = self.counts == "turns" and self.game.turn(after) == turn
            value = self.alphabeta(after, depth if is_free else depth - 1, alpha, beta)
            if turn == "max":
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if turn == "max" else beta

    def position(self, luck: random.Random) -> Any:
        position = self.game.start()
        for _ in range(luck.randrange(OPENING)):
            after = self.after(position, luck.choice(self.moves(position)))
            position = after if self.moves(after) else position
        return position

    def run(self, count: int) -> str:
        luck = random.Random(1)
        positions = [self.position(luck) for _ in range(count)]
        game = dataclasses.replace(self.game, start=None, starts=positions)
        plain, reference = zip(*(self.race(game, positions) for _ in range(REPEATS)), strict=True)
        ratios = sorted(ours / theirs for ours, theirs in zip(reference, plain, strict=True))
        times = [f"{statistics.median(all) / count * 1000:.1f} ms" for all in (plain, reference)]
        ratio = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        return f"| {self.name} | {self.depth} | {times[0]} | {times[1]} | {ratio} |"

    def race(self, game: prunecheck.Game, positions: list[Any]) -> tuple[float, float]:
        begun = time.perf_counter()
        values = {repr(at): self.alphabeta(at, self.depth, -math.inf, math.inf) for at in positions}
        between = time.perf_counter()
        passed = prunecheck.check(
            game,
            lambda position: values[repr(position)],
            depth=self.depth,
            counts=self.counts,
            replay=" ".join(f"{start}/{self.depth}/0" for start in range(len(positions))),
        )
        assert passed.at_full_depth == len(positions)
        return between - begun, time.perf_counter() - between


def main(count: int) -> None:
    sys.path.insert(0, str(EXAMPLES))
    four, mancala = map(importlib.import_module, ["connect_four", "mancala"])

    def dropped(board: list[list[int]], column: int) -> list[list[int]]:
        board = [row[:] for row in board]
        four.drop(board, column)
        return board

    def lead(state: Any, _: int) -> Any:
        return mancala.GAME.score(state)

    print(
        "| Game | Depth | Plain alpha-beta | The reference | Ratio (range) |\n|---|--:|--:|--:|--:|"
    )
    print(Contest("Connect Four", four.GAME, 5, "moves", dropped, four.evaluate).run(count))
    print(Contest("Mancala", mancala.GAME, 6, "turns", mancala.sow, lead).run(count))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
