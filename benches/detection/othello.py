"""Othello on 6 by 6, by principal variation search. A player with no move must pass."""

import math
from collections.abc import Iterator

import prunecheck

#: A row has a seventh bit, so that no line runs on into the next row.
BOARD = sum(63 << 7 * row for row in range(6))
CORNERS = 1 | 1 << 5 | 1 << 35 | 1 << 40
STEPS = (1, 6, 7, 8)
PASS, WIN = 0, 1000

#: The mover's discs, the other player's, and 1 for max or -1 for min.
State = tuple[int, int, int]


def targets(mine: int, theirs: int) -> int:
    found = 0
    for step in STEPS:
        up, down = mine << step & theirs, mine >> step & theirs
        for _ in range(3):
            up, down = up | up << step & theirs, down | down >> step & theirs
        found |= up << step | down >> step
    return found & BOARD & ~(mine | theirs)


def cells(bits: int) -> Iterator[int]:
    while bits:
        yield bits & -bits
        bits &= bits - 1


def moves(state: State) -> list[int]:
    mine, theirs, _ = state
    return list(cells(targets(mine, theirs))) or [PASS] * bool(targets(theirs, mine))


def play(state: State, cell: int) -> State:
    mine, theirs, side = state
    turned = 0
    for step in (*STEPS, *(-step for step in STEPS)):
        run, at = 0, cell
        while (at := at << step if step > 0 else at >> -step) & theirs:
            run |= at
        turned |= run if at & mine else 0
    return theirs & ~turned, mine | turned | cell, -side


def outcome(mine: int, theirs: int) -> int:
    return WIN * (mine.bit_count() - theirs.bit_count())


def guess(mine: int, theirs: int) -> int:
    corners = (mine & CORNERS).bit_count() - (theirs & CORNERS).bit_count()
    return 10 * corners + mine.bit_count() - theirs.bit_count()


def search(state: State, depth: int, alpha: float, beta: float) -> float:
    mine, theirs, side = state
    free = targets(mine, theirs)
    if not free and not targets(theirs, mine):
        return outcome(mine, theirs)
    if depth == 0:
        return guess(mine, theirs)
    if not free:
        return -search((theirs, mine, -side), depth - 1, -beta, -alpha)
    best = -math.inf
    for cell in cells(free):
        after = play(state, cell)
        if best == -math.inf:
            value = -search(after, depth - 1, -beta, -alpha)
        else:
            value = -search(after, depth - 1, -alpha - 1, -alpha)
            if alpha < value < beta:
                value = -search(after, depth - 1, -beta, -value)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best


GAME = prunecheck.Game(
    start=(1 << 17 | 1 << 23, 1 << 16 | 1 << 24, 1),
    moves=moves,
    play=play,
    turn=lambda state: "max" if state[2] > 0 else "min",
    score=lambda state: state[2] * (guess if moves(state) else outcome)(state[0], state[1]),
)
