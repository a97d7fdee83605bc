"""A small mancala by negamax, and its check. An extra turn uses up no depth."""

import math
from typing import NamedTuple

import prunecheck

PITS, SEEDS = 4, 3


class State(NamedTuple):
    #: The mover's pits and store, and then the other player's.
    holes: tuple[int, ...] = ((SEEDS,) * PITS + (0,)) * 2
    #: 1 for max, and -1 for min.
    side: int = 1


def pits(state: State) -> list[int]:
    return [pit for pit in range(PITS) if state.holes[pit]]


def sow(state: State, pit: int) -> State:
    holes = list(state.holes)
    seeds, holes[pit] = holes[pit], 0
    for _ in range(seeds):
        # The last hole is the other player's store.
        pit = (pit + 1) % (len(holes) - 1)
        holes[pit] += 1
    if pit == PITS:
        return State(tuple(holes), state.side)
    return State(tuple(holes[PITS + 1 :] + holes[: PITS + 1]), -state.side)


def lead(state: State) -> int:
    """For the side to move."""
    return state.holes[PITS] - state.holes[-1]


def negamax(state: State, depth: int, alpha: float, beta: float) -> float:
    if depth == 0 or not pits(state):
        return lead(state)
    best = -math.inf
    for pit in pits(state):
        after = sow(state, pit)
        if after.side == state.side:
            best = max(best, negamax(after, depth, max(alpha, best), beta))
        else:
            best = max(best, -negamax(after, depth - 1, -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best


GAME = prunecheck.Game(
    start=State,
    moves=pits,
    play=sow,
    turn=lambda state: "max" if state.side > 0 else "min",
    score=lambda state: state.side * lead(state),
)

if __name__ == "__main__":
    print(prunecheck.check(GAME, negamax, depth=6, counts="turns", negamax=True))
