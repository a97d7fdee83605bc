"""A Connect Four bot that does not block. The tutorial finds out why."""

import math

ROWS, COLUMNS = 6, 7
EMPTY, HUMAN, BOT = 0, 1, 2

#: The rows, the top one first.
Board = list[list[int]]

LINES = [
    [(row + down * step, column + right * step) for step in range(4)]
    for row in range(ROWS)
    for column in range(COLUMNS)
    for down, right in [(0, 1), (1, 0), (1, 1), (-1, 1)]
    if 0 <= row + down * 3 < ROWS and column + right * 3 < COLUMNS
]


def open_columns(board: Board) -> list[int]:
    return [column for column in range(COLUMNS) if board[0][column] == EMPTY]


def drop(board: Board, column: int, piece: int) -> Board:
    after = [row[:] for row in board]
    next(row for row in reversed(after) if row[column] == EMPTY)[column] = piece
    return after


def winner(board: Board) -> int:
    for (a, b), (c, d), (e, f), (g, h) in LINES:
        if EMPTY != board[a][b] == board[c][d] == board[e][f] == board[g][h]:
            return board[a][b]
    return EMPTY


def minimax(board: Board, depth: int, is_bot: bool) -> float:
    if won := winner(board):
        return 100 + depth if won == BOT else -100 - depth
    if depth == 0 or not open_columns(board):
        return 0
    if is_bot:
        best = -math.inf
        for column in open_columns(board):
            best = max(best, minimax(drop(board, column, BOT), depth - 1, False))
    else:
        best = math.inf
        for column in open_columns(board):
            best = min(best, minimax(drop(board, column, BOT), depth - 1, True))
    return best


def best_column(board: Board) -> int:
    """Looks at its own move, and at the answer to that."""
    return max(open_columns(board), key=lambda column: minimax(drop(board, column, BOT), 1, False))
