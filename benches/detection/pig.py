"""The dice game Pig to 100 points, by expectiminimax. A game lasts some hundreds of moves."""

from typing import NamedTuple

import prunecheck

GOAL, WIN = 100, 1000.0
FACES = range(1, 7)
HOLD, ROLL = 0, 7


class State(NamedTuple):
    #: Max's points and min's.
    points: tuple[int, int] = (0, 0)
    #: What the mover has rolled in this turn.
    stake: int = 0
    is_max: bool = True
    is_rolling: bool = False


def moves(state: State) -> list[int]:
    if max(state.points) >= GOAL:
        return []
    return list(FACES) if state.is_rolling else [ROLL, HOLD][: 1 + bool(state.stake)]


def play(state: State, move: int) -> State:
    (first, second), stake, is_max, _ = state
    if move == ROLL:
        return State(state.points, stake, is_max, is_rolling=True)
    if move > 1:
        return State(state.points, stake + move, is_max)
    kept = stake if move == HOLD else 0
    return State((first + kept, second) if is_max else (first, second + kept), 0, not is_max)


def lead(state: State) -> float:
    return state.points[0] - state.points[1] + state.stake * (0.8 if state.is_max else -0.8)


def score(state: State) -> float:
    return lead(state) if moves(state) else WIN if state.points[0] >= GOAL else -WIN


def search(state: State, depth: int) -> float:
    if state.points[0] >= GOAL:
        return WIN
    if state.points[1] >= GOAL:
        return -WIN
    if depth == 0:
        return lead(state)
    values = [search(play(state, move), depth - 1) for move in moves(state)]
    if state.is_rolling:
        return sum(values) / len(values)
    return max(values) if state.is_max else min(values)


GAME = prunecheck.Game(
    start=State(),
    moves=moves,
    play=play,
    turn=lambda state: "chance" if state.is_rolling else "max" if state.is_max else "min",
    score=score,
)
