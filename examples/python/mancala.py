"""A small mancala by negamax, its check and its gains. An extra turn uses up no depth."""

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


def negamax(
    state: State, depth: int, alpha: float, beta: float, pruning: bool = True, ordering: bool = True
) -> float:
    if depth == 0 or not pits(state):
        return lead(state)
    # The pits near the store most often give an extra turn.
    order = reversed(pits(state)) if ordering else pits(state)
    best = -math.inf
    for pit in order:
        after, floor = sow(state, pit), max(alpha, best)
        if after.side == state.side:
            best = max(best, negamax(after, depth, floor, beta, pruning, ordering))
        else:
            best = max(best, -negamax(after, depth - 1, -beta, -floor, pruning, ordering))
        if pruning and best >= beta:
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
    switches = ["pruning", "ordering"]
    print(prunecheck.gains(GAME, negamax, switches=switches, depth=5, counts="turns", negamax=True))
