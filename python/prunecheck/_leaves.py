"""Has the search itself score the leaves of a game that has no score."""

import contextlib
from dataclasses import replace
from types import FrameType
from typing import Any

from ._errors import GlueError, explain, is_users
from ._game import Game
from ._profiling import Profiler, arguments, profiling
from ._rules import Rules
from ._search import Search

NO_SCORE = "the `Game` has no `score`, so the search must score the leaves itself, at depth 0"


class PlaysOn(BaseException):
    """Stops a search. It is no `Exception`, so that the search does not catch it by chance."""


def _is_below(frame: FrameType, depth: int) -> bool:
    return any(
        "depth" in name and isinstance(value, int) and value == depth - 1
        for name, value in arguments(frame).items()
    )


def scored_by_search(game: Game, rules: Rules, search: Search) -> Rules:
    """The same rules, with the search's value as their score. The engine knows whose that is."""
    if search.returns == "move":
        raise GlueError(f"{NO_SCORE}. But it returns no value, so give a `score`")
    if search.has_depth and "depth" not in search.wants:
        raise GlueError(f"{NO_SCORE}. But it has no parameter `depth`, so give a `score`")

    def value(position: Any, depth: int, *watchers: Profiler) -> Any:
        # Where copies cannot be trusted, the search is trusted to leave its position as it was.
        mine = position if rules.positions.replays else rules.positions.copy(position)
        try:
            with profiling(*watchers):
                return search.leaf_value(mine, depth)
        except (Exception, SystemExit) as error:
            why = f"{NO_SCORE}. But at\n{rules.show(position)}\nit raised {explain(error)}"
            raise GlueError(why) from None

    def score(position: Any, depth: int) -> Any:
        """A game that ends with depth left is searched with that, since a win may count it. If the
        search then plays on, it has missed the end, and must not be its own judge."""

        def stop_deeper(frame: FrameType, event: str, _: Any) -> None:
            if event == "call" and is_users(frame.f_code.co_filename) and _is_below(frame, depth):
                raise PlaysOn

        if depth:
            with contextlib.suppress(PlaysOn, GlueError):
                return value(position, depth, *[stop_deeper] * (not rules.positions.replays))
        return value(position, 0)

    scored = rules.ending_as(replace(game, score=score))
    # A leaf costs a search, so no other position is scored.
    scored.has_depth, scored.has_own_leaves = False, True
    return scored
