"""Checks a player by its moves alone."""

import functools
import os
from collections.abc import Callable
from typing import Any, Literal, get_args

from . import _luck
from ._board import Position, is_chess
from ._client import Client
from ._errors import CallbackError, GlueError, calling, explain
from ._frames import judging
from ._game import Game, by_winner
from ._job import BuiltIn, as_flags, covered, pass_of, require
from ._objects import describe
from ._respondent import VERSION, Respondent, SearchError, escaped
from ._results import Passed
from ._rules import Rules
from ._search import BadAnswer, Search
from ._signature import named
from ._variants import Variants


class PlayerClient(Respondent):
    """For a built-in game. The engine has the rules, and reads the text of each move."""

    def __init__(self, choose: Callable[[Any], Any], reset: Callable[[], Any] | None) -> None:
        super().__init__()
        self._choose, self._reset = choose, reset
        traits = "repairs fresh" if reset else "repairs"
        self.verbs = {"hello": lambda _: f"{VERSION} 1 {traits}", "search": self._search}

    def position(self, name: str) -> Position:
        return Position.read(name)

    def _search(self, words: list[str]) -> str:
        luck, freshness, *line, _ = words
        position = Position.read(" ".join(line))
        if self._reset and freshness == "fresh":
            with calling("reset"):
                self._reset()
        _luck.seed(int(luck))
        try:
            with self.around():
                move = self._choose(position)
            return escaped(move_text(move, position))
        except (BadAnswer, GlueError):
            raise
        except (Exception, SystemExit) as error:
            raise SearchError(explain(error)) from None


@judging
def check_player(
    game: BuiltIn | Game,
    choose: Callable[[Any], Any],
    *,
    depth: int | None = None,
    side: Literal["first", "second", "max", "min"] | None = None,
    size: tuple[int, int] | None = None,
    in_a_row: int | None = None,
    fastest: bool = False,
    reset: Callable[[], Any] | None = None,
    seed: int = 0,
    cases: int | None = None,
    time: float | None = None,
    timeout: float | None = None,
    budget: int | None = None,
    fix_time: float = 180,
    replay: str | None = None,
    save_to: str | os.PathLike[str] | None = None,
) -> Passed:
    """Checks that a player moves legally, keeps a forced win, and avoids a forced loss.

    Any search can be asked: with quiescence, on a clock, Monte Carlo or a network. A move is blamed
    only where it is proved wrong, however far the player sees.

    Args:
        game: The name of a built-in game, or a `Game` that has a `winner`.
        choose: Gets a `Position`, or a copy of a position of your `Game`, and returns a move:
            a column from 0, `(row, column)` from 0 at the top left, or a UCI move.
        depth: It should see every win and loss within so many moves of both sides, passes
            included. By default 2, and the whole game in tic-tac-toe.
        side: Ask only where this side moves.
        size: The rows and the columns of a built-in game.
        in_a_row: The stones in a row that win it.
        fastest: Fail a slower win, or a quicker loss, than there need be.
        reset: Clears whatever it keeps between calls.
        seed: Chooses the positions.
        cases: How many positions to try. By default 1,000, or what fits in about ten seconds.
            A check that needs longer for a pass then carries on, for up to six minutes.
        time: Try no more positions after this many seconds.
        timeout: A move that takes more seconds than this fails. By default only a hang does.
        budget: The most nodes for the proof that a move is wrong.
        fix_time: The seconds for trying small edits to a wrong player, as in `check`.
        replay: Try only the position that a `Mismatch` printed, and let the player print.
        save_to: A folder in which to save the report, as JSON and as a page.

    Returns:
        What was covered.

    Raises:
        Mismatch: If the player is wrong.
        NoVerdict: If too little could be tested, or its moves are written in another way.

    Example:
        >>> def first_free(position):
        ...     return position.grid(0, 1, 2)[0].index(0)
        >>> try:
        ...     check_player("connect-four", first_free, fix_time=0)
        ... except Mismatch as found:
        ...     print(found.verdict)
        wrong-move
    """
    flags = as_flags(dict(locals()), but_for={"game", "choose", "reset"})
    require("side", side, (None, "first", "second", "max", "min"))
    flags["serve"] = f"{getattr(choose, '__qualname__', type(choose).__name__)}, in Python"
    named("choose", choose, ("position",))
    if reset is not None:
        named("reset", reset, ())
    if not isinstance(game, Game):
        require("game", game, get_args(BuiltIn))
        return covered(pass_of(PlayerClient(choose, reset), ["player", game], flags))
    client = own_player(game, choose, reset)
    if size or in_a_row:
        raise ValueError("only a built-in game has a `size` or an `in_a_row`")
    if side in ("first", "second"):
        flags["side"] = "max" if (side == "first") == _max_begins(by_winner(game)) else "min"
    return covered(pass_of(client, ["player", "own-game"], flags))


def own_player(game: Game, choose: Callable[[Any], Any], reset: Callable[[], Any] | None) -> Client:
    if game.winner is None:
        raise GlueError("a player's `Game` must have a `winner`")
    prepare = functools.partial(Search, returns="move", has_depth=False, nodes=None, reset=reset)
    # The lambda hides any parameter `depth`, which is for the player alone to set.
    variants = Variants(lambda position: choose(position), (), prepare)
    client = Client(by_winner(game), variants, has_depth=False)
    client.is_player = True
    return client


def move_text(move: Any, position: Position) -> str:
    """As the engine reads a move of a built-in game."""
    if isinstance(move, tuple | list):
        return describe(tuple(move))
    return str(move) if is_chess(position) else describe(move)


def _max_begins(game: Game) -> bool:
    with _luck.borrowed():
        _luck.seed(0)
        try:
            rules = Rules(game, has_depth=False)
            turn = rules.look(rules.positions.starts[0])[0]
        except CallbackError as error:
            raise GlueError(str(error)) from None
    if turn not in ("max", "min"):
        raise GlueError('no player has the first move, so give `side` as "max" or "min"')
    return turn == "max"
