"""Has the search itself score the leaves of a game that has no score."""

from dataclasses import replace
from typing import Any

from ._errors import GlueError, explain
from ._game import Game
from ._rules import Rules
from ._search import Search

NO_SCORE = "the `Game` has no `score`, so the search must score the leaves itself, at depth 0"


def scored_by_search(game: Game, rules: Rules, search: Search) -> Rules:
    """The same rules, with the search's value as their score. The engine knows whose that is."""
    if search.returns == "move":
        raise GlueError(f"{NO_SCORE}. But it returns no value, so give a `score`")
    if search.has_depth and "depth" not in search.wants:
        raise GlueError(f"{NO_SCORE}. But it has no parameter `depth`, so give a `score`")

    def score(position: Any) -> Any:
        # Where copies cannot be trusted, the search is trusted to leave its position as it was.
        mine = position if rules.positions.replays else rules.positions.copy(position)
        try:
            return search.leaf_value(mine)
        except (Exception, SystemExit) as error:
            why = f"{NO_SCORE}. But at\n{rules.show(position)}\nit raised {explain(error)}"
            raise GlueError(why) from None

    scored = rules.ending_as(replace(game, score=score))
    # A leaf costs a search, so no other position is scored.
    scored.has_depth, scored.has_own_leaves = False, True
    return scored
