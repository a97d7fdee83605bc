"""The tic-tac-toe of CS50's Introduction to Artificial Intelligence."""

from collections.abc import Callable, Iterator
from typing import Any

from .._check import check
from .._errors import explain
from .._frames import judging
from .._game import Breach, Game, Preset
from .._results import Passed

Board = list[list[Any]]
Cell = tuple[int, int]

CELLS = [(row, column) for row in range(3) for column in range(3)]
LINES = [CELLS[0:3], CELLS[3:6], CELLS[6:9], CELLS[0::3], CELLS[1::3], CELLS[2::3]]
LINES += [CELLS[0::4], CELLS[2:7:2]]
#: A negative one is the trap, since Python takes it as counted from the end.
OFF_THE_BOARD = [(3, 1), (1, 3), (-1, 2), (2, -1)]


def cs50(tictactoe: Any) -> Game:
    """The game in a solution of CS50's tic-tac-toe, given as its module."""

    def show(board: Board) -> str:
        return "\n".join(" ".join(str(cell or ".") for cell in row) for row in board)

    return Game(
        start=tictactoe.initial_state,
        moves=tictactoe.actions,
        play=tictactoe.result,
        over=tictactoe.terminal,
        score=tictactoe.utility,
        turn=lambda board: "max" if tictactoe.player(board) == tictactoe.X else "min",
        show=show,
    )


@judging
def check_cs50(tictactoe: Any, **options: Any) -> Passed:
    """Holds each function of a solution, given as its module, to what the course asks of it."""
    usual: dict[str, Any] = {"returns": "move", "rules": "tic-tac-toe"}
    return check(course_game(tictactoe), tictactoe.minimax, **(usual | options))


def course_game(tictactoe: Any, notes: tuple[str, ...] = ()) -> Game:
    laws = Laws(tictactoe).first_breach
    return Preset(**vars(cs50(tictactoe)), laws=laws, notes=notes, has_one_calling=True)


class Laws:
    """What the course's specification asks beyond the rules of the game, on every board."""

    def __init__(self, tictactoe: Any) -> None:
        self._solution = tictactoe
        self._marks = getattr(tictactoe, "X", "X"), getattr(tictactoe, "O", "O")
        self._empty = getattr(tictactoe, "EMPTY", None)

    def first_breach(self) -> Breach | None:
        """The one after the fewest moves."""
        level: list[tuple[Cell, ...]] = [()]
        while level:
            following: dict[object, tuple[Cell, ...]] = {}
            for moves in level:
                board = self._board(moves)
                for expected, actual in self._breaches(board, moves):
                    return Breach(moves, expected, actual)
                for cell in self._free(board) if self._winner(board) is None else ():
                    line = (*moves, cell)
                    following.setdefault((frozenset(line[::2]), frozenset(line[1::2])), line)
            level = list(following.values())
        return None

    def _board(self, moves: tuple[Cell, ...]) -> Board:
        marks = {cell: self._marks[turn % 2] for turn, cell in enumerate(moves)}
        return [[marks.get((row, column), self._empty) for column in range(3)] for row in range(3)]

    def _free(self, board: Board) -> list[Cell]:
        return [(row, column) for row, column in CELLS if board[row][column] == self._empty]

    def _winner(self, board: Board) -> Any:
        lines = [[board[row][column] for row, column in line] for line in LINES]
        return next((mark for mark in self._marks if [mark] * 3 in lines), None)

    def _breaches(self, board: Board, moves: tuple[Cell, ...]) -> Iterator[tuple[str, str]]:
        winner, free = self._winner(board), self._free(board)
        if not moves:
            yield from self._returns(board, "initial_state")
        yield from self._returns(winner, "winner", board)
        if winner is not None or not free:
            worth = 0 if winner is None else 1 if winner == self._marks[0] else -1
            yield from self._returns(True, "terminal", board)
            yield from self._returns(worth, "utility", board)
            yield from self._returns(None, "minimax", board)
            return
        yield from self._returns(False, "terminal", board)
        yield from self._returns(self._marks[len(moves) % 2], "player", board)
        yield from self._returns(set(free), "actions", board)
        for cell in free:
            yield from self._returns(self._board((*moves, cell)), "result", board, cell)
        for cell in [*moves, *OFF_THE_BOARD]:
            yield from self._refuses(board, cell)

    def _returns(self, expected: Any, name: str, *given: Any) -> Iterator[tuple[str, str]]:
        """It must also leave its board alone."""
        mine = [list(map(list, board)) for board in given[:1]]

        def call() -> str:
            return f"`{name}({', '.join(['board'][: len(given)] + list(map(repr, given[1:])))})`"

        def law() -> str:
            return f"{call()} returns {expected!r}, as the course asks"

        try:
            function: Callable[..., Any] = getattr(self._solution, name)
            actual = function(*mine, *given[1:])
        except Exception as error:
            yield law(), f"it raises {explain(error)}"
            return
        if actual != expected:
            yield law(), f"it returns {actual!r}"
        if mine != list(given[:1]):
            yield f"{call()} leaves `board` as it was", f"it changes it to {mine[0]!r}"

    def _refuses(self, board: Board, cell: Cell) -> Iterator[tuple[str, str]]:
        try:
            self._solution.result(list(map(list, board)), cell)
        except Exception:
            return
        where = "is taken" if cell in CELLS else "is off the board"
        law = f"`result(board, {cell})` raises an error, as the course asks where a cell {where}"
        yield law, "it raises none"
