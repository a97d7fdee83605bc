"""easyAI's games and searches."""

import copy
import importlib
import math
from collections.abc import Callable
from typing import Any

from .._check import check
from .._frames import judging
from .._game import Game
from .._results import Passed

#: easyAI's `Negamax` adds this share of a score for each move of depth that is left.
NEGAMAX_HASTE = 0.001


def easyai(start: Any, *, scoring: Callable[[Any], float] | None = None, haste: float = 0) -> Game:
    """An easyAI `TwoPlayerGame`, given as its first position. Player 1 is max.

    `scoring` is for the player to move, and is the game's own by default. A score grows by the
    share `haste` for each move of depth that is left.
    """

    def play(game: Any, move: Any) -> None:
        game.make_move(move)
        game.switch_player()

    def score(game: Any, depth: int) -> Any:
        own = (scoring(game) if scoring else game.scoring()) * (1 + haste * depth)
        return own if game.current_player == 1 else -own

    # The players hold their searches and tables, which are no part of a position.
    def duplicate(game: Any) -> Any:
        players = getattr(game, "players", None) or []
        searches = [getattr(player, "AI_algo", None) for player in players]
        return copy.deepcopy(game, {id(search): search for search in searches})

    return Game(
        starts=[start],
        moves=lambda game: game.possible_moves(),
        play=play,
        over=lambda game: game.is_over(),
        turn=lambda game: "max" if game.current_player == 1 else "min",
        score=score,
        show=type(start).show if hasattr(start, "show") else None,
        copy=duplicate,
    )


@judging
def check_easyai(start: Any, ai: Any, **options: Any) -> Passed:
    """Checks an easyAI search such as `Negamax(4)` on a game, with its `unmake_move` and `ttentry`.

    Each call gets a copy of the search, and so of its table.
    """
    is_negamax = type(ai) is importlib.import_module("easyAI").Negamax
    is_exact = is_negamax and ai.win_score == math.inf

    def search(game: Any, depth: int) -> Any:
        mine = copy.deepcopy(ai)
        mine.depth = depth
        move = mine(game)
        return (move, mine.alpha) if is_exact else move

    # A report calls the search by this name.
    search.__qualname__ = type(ai).__name__
    game = easyai(start, scoring=getattr(ai, "scoring", None), haste=NEGAMAX_HASTE * is_exact)
    usual = {"returns": "move, value" if is_exact else "move", "negamax": True, "depth": ai.depth}
    return check(game, search, **(usual | options))
