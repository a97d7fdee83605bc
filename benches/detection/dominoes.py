"""Domineering on 5 by 5, by negamax with a table of bounds that is kept between calls."""

import functools
import math

import prunecheck

SIZE, WIN = 5, 100

#: Max lays its dominoes down the board, and min lays them across.
DOMINOES = {
    1: [(1 | 1 << SIZE) << cell for cell in range(SIZE * (SIZE - 1))],
    -1: [3 << cell for cell in range(SIZE * SIZE) if (cell + 1) % SIZE],
}

#: The cells that are covered, and 1 for max or -1 for min.
State = tuple[int, int]

table: dict[tuple[State, int], tuple[float, float]] = {}


@functools.lru_cache(maxsize=1 << 16)
def places(state: State) -> tuple[int, ...]:
    return tuple(domino for domino in DOMINOES[state[1]] if not domino & state[0])


def lay(state: State, domino: int) -> State:
    return state[0] | domino, -state[1]


def room(state: State) -> int:
    """For the side to move, which has lost if it has no place."""
    return len(places(state)) - len(places(lay(state, 0))) if places(state) else -WIN


def search(state: State, depth: int, alpha: float, beta: float) -> float:
    if depth == 0 or not places(state):
        return room(state)
    lower, upper = table.get((state, depth), (-math.inf, math.inf))
    if lower >= beta or lower == upper:
        return lower
    if upper <= alpha:
        return upper
    best = -math.inf
    for domino in places(state):
        best = max(best, -search(lay(state, domino), depth - 1, -beta, -max(alpha, best)))
        if best >= beta:
            break
    if best > alpha:
        lower = best
    if best < beta:
        upper = best
    table[state, depth] = lower, upper
    return best


GAME = prunecheck.Game(
    start=(0, 1),
    moves=places,
    play=lay,
    turn=lambda state: "max" if state[1] > 0 else "min",
    score=lambda state: state[1] * room(state),
)
