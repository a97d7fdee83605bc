"""OpenSpiel's games."""

import importlib
from collections.abc import Callable
from typing import Any

from .._game import Game
from .._results import NoVerdict


def open_spiel(game: Any, *, score: Callable[[Any], float] | None = None) -> Game:
    """An OpenSpiel game, or its name. Player 0 is max.

    `score` is player 0's value of a state that is not terminal, for a search with a depth.

    Raises:
        NoVerdict: If it is not a game that minimax solves: one with hidden information,
            simultaneous moves, scores with no fixed sum, or other than two players.
    """
    if isinstance(game, str):
        game = importlib.import_module("pyspiel").load_game(game)
    if faults := _outside_limits(game):
        raise NoVerdict(
            f"no verdict: {game.get_type().short_name} has {' and '.join(faults)}. prunecheck "
            "needs two players who take turns, a zero sum, and no hidden information"
        )

    def turn(state: Any) -> str:
        return "chance" if state.is_chance_node() else "min" if state.current_player() else "max"

    def winner(state: Any) -> str | None:
        first, second = state.returns()
        return None if first == second else "max" if first > second else "min"

    return Game(
        start=game.new_initial_state,
        moves=lambda state: state.legal_actions(),
        play=lambda state, action: state.apply_action(action),
        turn=turn,
        score=lambda state: (
            score(state) if score and not state.is_terminal() else state.returns()[0]
        ),
        weight=lambda state, action: dict(state.chance_outcomes())[action],
        copy=lambda state: state.clone(),
        winner=winner,
    )


def _outside_limits(game: Any) -> list[str]:
    kind, players = game.get_type(), game.num_players()
    faults = {
        f"{players} player{'s' * (players != 1)}": players != 2,
        "moves that are not made in turn": kind.dynamics.name != "SEQUENTIAL",
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "scores with no fixed sum": kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
        "chance whose outcomes are not listed": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
    }
    return [fault for fault, holds in faults.items() if holds]
