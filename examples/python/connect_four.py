"""Connect Four on one board that is changed in place, and its check."""

import math

import prunecheck

WIDTH, HEIGHT = 7, 6
WIN = 10_000

#: The rows, from the bottom up. A cell holds 1 for max, -1 for min, or 0.
Board = list[list[int]]

LINES = [
    [(row + up * step, column + right * step) for step in range(4)]
    for row in range(HEIGHT)
    for column in range(WIDTH)
    for up, right in [(0, 1), (1, 0), (1, 1), (-1, 1)]
    if 0 <= row + up * 3 < HEIGHT and column + right * 3 < WIDTH
]


def empty() -> Board:
    return [[0] * WIDTH for _ in range(HEIGHT)]


def mover(board: Board) -> int:
    return -1 if sum(map(sum, board)) else 1


def columns(board: Board) -> list[int]:
    return [column for column in range(WIDTH) if not board[-1][column]]


def drop(board: Board, column: int) -> None:
    next(row for row in board if not row[column])[column] = mover(board)


def lift(board: Board, column: int) -> None:
    next(row for row in reversed(board) if row[column])[column] = 0


def line_sums(board: Board) -> list[int]:
    return [
        board[a][b] + board[c][d] + board[e][f] + board[g][h]
        for (a, b), (c, d), (e, f), (g, h) in LINES
    ]


def is_over(board: Board) -> bool:
    sums = line_sums(board)
    return 4 in sums or -4 in sums or all(board[-1])


def evaluate(board: Board, depth: int) -> int:
    """A sooner win has more depth left, and so is worth more."""
    sums = line_sums(board)
    if 4 in sums or -4 in sums:
        return (WIN + depth) * (1 if 4 in sums else -1)
    return sum(total**3 for total in sums)


def search(board: Board, depth: int, alpha: float, beta: float) -> tuple[int | None, float]:
    if depth == 0 or is_over(board):
        return None, evaluate(board, depth)
    side = mover(board)
    choice, best = None, -side * math.inf
    for column in columns(board):
        drop(board, column)
        _, value = search(board, depth - 1, alpha, beta)
        lift(board, column)
        if side * value > side * best:
            choice, best = column, value
        alpha, beta = (max(alpha, best), beta) if side > 0 else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return choice, best


def picture(board: Board) -> str:
    return "\n".join(" ".join(".XO"[cell] for cell in row) for row in reversed(board))


GAME = prunecheck.Game(
    start=empty,
    moves=columns,
    play=drop,
    over=is_over,
    turn=lambda board: "max" if mover(board) > 0 else "min",
    score=evaluate,
    show=picture,
)

if __name__ == "__main__":
    print(prunecheck.check(GAME, search, returns="move, value", depth=4, rules="connect-four"))
