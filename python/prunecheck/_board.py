"""A position of a built-in game."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._errors import GlueError

Mark = TypeVar("Mark")


@dataclass(frozen=True, repr=False)
class Position:
    """A position of a built-in game, as a player is given it.

    Attributes:
        first_to_move: Whether the side that began is to move.
        moves: The moves from the start: columns, pairs of a row and a column, or UCI moves.
            A pass is `None`.

    Example:
        >>> position = Position.read("X../.O./... X moves 0,0 1,1")
        >>> position.grid(0, 1, 2), position.moves, position.first_to_move
        ([[1, 0, 0], [0, 2, 0], [0, 0, 0]], [(0, 0), (1, 1)], True)
    """

    _board: str
    first_to_move: bool
    moves: list[Any] = field(hash=False)

    @classmethod
    def read(cls, line: str) -> "Position":
        """From the line that a player in any other language is sent."""
        board, _, moves = line.partition(" moves")
        return cls(board, board.split()[1] in "Xw", [_move(word) for word in moves.split()])

    def grid(self, empty: Mark, first: Mark, second: Mark) -> list[list[Mark]]:
        """A new list of rows, the top one first, with these marks. Chess has `fen` instead."""
        if is_chess(self):
            raise GlueError("a position of chess has `fen` and `moves`, and no `grid`")
        marks = {".": empty, "X": first, "O": second}
        return [[marks[cell] for cell in row] for row in self._board.split()[0].split("/")]

    @property
    def fen(self) -> str:
        """The position, in chess."""
        if not is_chess(self):
            raise AttributeError("only a position of chess has a `fen`")
        return self._board

    def __repr__(self) -> str:
        return f"<Position {self._board}>"


def is_chess(position: Position) -> bool:
    return position._board.split()[1] in "wb"


def _move(word: str) -> Any:
    if "," in word:
        return tuple(map(int, word.split(",")))
    return int(word) if word.isdigit() else None if word == "pass" else word
