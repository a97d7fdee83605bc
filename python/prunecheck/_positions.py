"""Gives each callback a position of its own: a copy, or else the same moves played again."""

import contextlib
import functools
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._copies import copies_behave, is_fresh
from ._errors import CallbackError, GlueError, calling
from ._game import Preset
from ._objects import clone, describe, is_plain_data
from ._signature import named

if TYPE_CHECKING:
    from ._rules import Rules

#: The number of a start, or an earlier line and the place of a move. What a search has made of its
#: position has none.
Line = int | tuple["Line", int] | None
#: A position, with its moves in the order that the engine counts them in, its rules and its line.
Held = tuple[Any, list[Any], "Rules", Line]

UNCOPIED = (
    "a copy of a position does not behave like its original, or cannot be made. Give a `copy` that "
    "works, or let `start` be a function that makes a new position each time, so that the moves "
    "can be played again from there"
)


class Positions:
    def __init__(self, rules: "Rules") -> None:
        self.rules, game = rules, rules.game
        #: Whether no position can change, so that none needs a copy.
        self.are_shared = False
        self._given = [game.start] if game.starts is None else list(game.starts)
        #: The state of `random` when each start was first made.
        self._luck: dict[int, Any] = {}
        self.starts = [self.make_start(number) for number in range(len(self._given))]
        if not self.starts:
            raise GlueError("`starts` is empty")
        self._puzzles = [*game.puzzles] if isinstance(game, Preset) else []
        #: A position that `play` may change, since it will be made again if it is needed.
        self.lent: Held | None = None
        #: Whether the moves are always played again from the start, in place of copying.
        self.replays = not copies_behave(self)
        if self.replays and not self._can_replay:
            raise GlueError(UNCOPIED)

    @functools.cached_property
    def _can_replay(self) -> bool:
        return all(is_fresh(self, number) for number in range(len(self.starts)))

    def can_make_start(self, number: int) -> bool:
        return callable(self._given[number])

    def make_start(self, number: int) -> Any:
        name, start = "start" if self.rules.game.starts is None else "starts", self._given[number]
        if callable(start):
            if number not in self._luck:
                named(name, start, ())
                self._luck[number] = random.getstate()
            random.setstate(self._luck[number])
            with calling(name):
                start = start()
        if start is None:
            raise GlueError(f"`{name}` gave None, and it must give a position")
        return start

    def begin(self, number: int) -> Held:
        position = self.make_start(number) if self.replays else self._copy_of_start(number)
        return position, self.rules.look(position)[1], self.rules, number

    def add_puzzle(self, position: Any) -> int:
        """Gives its number among the starts."""
        self._puzzles.append(self.copy(position))
        return len(self.starts) + len(self._puzzles) - 1

    def _copy_of_start(self, number: int) -> Any:
        """The puzzles follow the starts."""
        puzzle = number - len(self.starts)
        return self.copy(self.starts[number] if puzzle < 0 else self._puzzles[puzzle])

    def copy(self, position: Any) -> Any:
        if self.are_shared:
            return position
        with calling("copy"):
            return self.rules.game.copy(position) if self.rules.game.copy else clone(position, {})

    def copy_with_move(self, position: Any, move: Any) -> tuple[Any, Any]:
        """A move may refer to a piece of its position, and must then refer to the copy's."""
        if self.rules.game.copy:
            return self.rules.game.copy(position), move
        memo: dict[int, Any] = {}
        return clone(position, memo), clone(move, memo)

    def for_move(self, held: Held, place: int) -> tuple[Any, Any]:
        """A position that `play` may change, and its own move in this place."""
        position, moves, _, line = held
        if not self.replays:
            # A position that refers to the one before it is too deep to copy late in a long game.
            try:
                return self.copy_with_move(position, moves[place])
            except RecursionError:
                if line is None:
                    raise
        elif held is self.lent:
            return position, moves[place]
        elif line is None and moves and "root" not in self.rules.score_wants:
            # It cannot be made again, so one move is played on it itself, and it keeps no others.
            move = moves[place]
            moves.clear()
            return position, move
        position, moves = self.replay(line)
        return position, moves[place]

    def for_search(self, held: Held) -> tuple[Any, list[Any]]:
        """A position that the search may change, and its own moves."""
        position, moves, _, line = held
        if self.replays:
            return self.replay(line)
        if self.rules.game.copy or self.are_shared:
            return self.copy(position), moves
        # The search may use what the rules do not, and a copy was tested on those alone.
        if not is_plain_data(position) and self._can_replay:
            with contextlib.suppress(CallbackError):
                mine, own_moves = self.replay(line)
                if self._looks(mine, own_moves) == self._looks(position, moves):
                    return mine, own_moves
        with calling("copy"), contextlib.suppress(RecursionError):
            return self.copy_with_move(position, moves)
        return self.replay(line)

    def _looks(self, position: Any, moves: list[Any]) -> list[str]:
        return [self.rules.show(position), *map(describe, moves)]

    def replay(self, line: Line) -> tuple[Any, list[Any]]:
        """A new position at the end of a line, and its moves."""
        places = []
        while isinstance(line, tuple):
            line, place = line
            places.append(place)
        if line is None:
            raise GlueError("what a search has made of its position cannot be copied")
        position = self.make_start(line) if self._can_replay else self._copy_of_start(line)
        moves = self.rules.look(position)[1]
        for place in reversed(places):
            with calling("play"):
                after = self.rules.game.play(position, moves[place])
            position = position if after is None else after
            moves = self.rules.look(position)[1]
        return position, moves


class Shelf(dict[str, Held]):
    """The positions that the engine knows of, by handle. It frees one by reusing its handle."""

    def __init__(self) -> None:
        self._lent: dict[str, tuple[Rules, Line]] = {}

    @contextlib.contextmanager
    def lending(self, handle: str) -> Iterator[None]:
        """Lets one move be played on a position itself, where it would be played on a replay.

        Otherwise a game would be played again from its start for each of its moves.
        """
        _, _, rules, line = held = self[handle]
        rules.positions.lent = held
        try:
            yield
        finally:
            rules.positions.lent, self._lent[handle] = None, (rules, line)
            del self[handle]

    def __missing__(self, handle: str) -> Held:
        rules, line = self._lent.pop(handle)
        self[handle] = (*rules.positions.replay(line), rules, line)
        return self[handle]
