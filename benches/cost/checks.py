"""Runs one default check of a right program: python benches/cost/checks.py NAME [SEED]

It prints the seconds of the whole check, the seconds inside the program's search, the number of
searches, and 1 for a pass or 0 for no verdict. Only names that the release has too are used, but
for `check_player`.
"""

import functools
import importlib
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import chess

import prunecheck

Given = ParamSpec("Given")
Result = TypeVar("Result")

sys.path.insert(0, str(Path(__file__).parents[2] / "examples" / "python"))

#: The seconds of each search.
SEARCHES: list[float] = []
WORTH = [0, 100, 300, 320, 500, 900, 0]
MATE = 100_000
SIDE = 15
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def timed(search: Callable[Given, Result]) -> Callable[Given, Result]:
    @functools.wraps(search)
    def with_clock(*given: Given.args, **named: Given.kwargs) -> Result:
        begun = time.perf_counter()
        result = search(*given, **named)
        SEARCHES.append(time.perf_counter() - begun)
        return result

    return with_clock


def evaluate(board: chess.Board) -> int:
    """For White: material, and a little for each piece near the centre."""
    if board.is_checkmate():
        return -MATE if board.turn else MATE
    if board.is_game_over():
        return 0
    return sum(
        (WORTH[piece.piece_type] - chess.square_distance(square, chess.E4))
        * (1 if piece.color else -1)
        for square, piece in board.piece_map().items()
    )


def chess_search(
    board: chess.Board, depth: int, alpha: float = -math.inf, beta: float = math.inf
) -> tuple[chess.Move | None, float]:
    if depth == 0 or board.is_game_over():
        return None, evaluate(board)
    sign = 1 if board.turn else -1
    choice, best = None, -sign * math.inf
    for move in sorted(board.legal_moves, key=board.is_capture, reverse=True):
        board.push(move)
        value = chess_search(board, depth - 1, alpha, beta)[1]
        board.pop()
        if sign * value > sign * best:
            choice, best = move, value
        alpha, beta = (max(alpha, best), beta) if board.turn else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return choice, best


def chess_player(position: Any) -> chess.Move | None:
    """The mate's score takes the depth left, so that a sooner one is preferred."""
    board = chess.Board(position.fen)
    for depth in range(1, 5):
        move, value = chess_search(board, depth)
        if abs(value) == MATE:
            break
    return move


def longest_run(grid: list[list[int]], row: int, column: int, stone: int) -> int:
    """If the stone were put in this cell."""

    def run(down: int, right: int) -> int:
        cells = ((row + down * step, column + right * step) for step in range(1, 5))
        held = [0 <= y < SIDE and 0 <= x < SIDE and grid[y][x] == stone for y, x in cells]
        return [*held, False].index(False)

    return max(1 + run(down, right) + run(-down, -right) for down, right in STEPS)


def gomoku_player(position: Any) -> tuple[int, int]:
    """It looks at each of a few good moves, and at every reply to it."""
    mine = 1 if position.first_to_move else -1
    grid = position.grid(0, mine, -mine)
    free = [(row, column) for row in range(SIDE) for column in range(SIDE) if not grid[row][column]]

    def urgency(cell: tuple[int, int]) -> float:
        return max(min(longest_run(grid, *cell, 1), 5) + 0.5, min(longest_run(grid, *cell, -1), 5))

    def worth(cell: tuple[int, int]) -> float:
        if longest_run(grid, *cell, 1) >= 5:
            return math.inf
        grid[cell[0]][cell[1]] = 1
        reply = max((longest_run(grid, *other, -1) for other in free if other != cell), default=0)
        grid[cell[0]][cell[1]] = 0
        return -min(reply, 5)

    return max(sorted(free, key=urgency, reverse=True)[:10], key=worth)


def check_chess(seed: int) -> object:
    game = prunecheck.presets.chess(evaluate)
    return prunecheck.check(game, timed(chess_search), returns="move, value", depth=3, seed=seed)


def check_four(seed: int, rules: Any = None) -> object:
    four = importlib.import_module("connect_four")
    search = timed(four.search)
    return prunecheck.check(
        four.GAME, search, returns="move, value", depth=5, rules=rules, seed=seed
    )


CHECKS: dict[str, Callable[[int], object]] = {
    "chess": check_chess,
    "four": check_four,
    "four-with-rules": functools.partial(check_four, rules="connect-four"),
    "gomoku-player": lambda seed: prunecheck.check_player(
        "gomoku", timed(gomoku_player), seed=seed
    ),
    "chess-player": lambda seed: prunecheck.check_player(
        "chess", timed(chess_player), depth=4, seed=seed
    ),
}

if __name__ == "__main__":
    start = time.perf_counter()
    passed = True
    try:
        CHECKS[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else 0)
    except prunecheck.NoVerdict:
        passed = False
    print(time.perf_counter() - start, sum(SEARCHES), len(SEARCHES), int(passed))
