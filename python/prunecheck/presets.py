"""Games and checks for programs whose shape is known.

A function that is named for a library returns a `Game`. One that starts with `check_` runs the
whole check, and passes any further options on to `check`.
"""

import copy
import importlib
import math
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ._check import check
from ._game import Game
from ._results import Mismatch, NoVerdict, Passed

#: easyAI's `Negamax` adds this share of a score for each move of depth that is left.
NEGAMAX_HASTE = 0.001
#: The limits of Pacman's two checks, which together take the usual time.
UNTIED = {"time": 3, "cases": 300}
TIED = {"time": 6}


def cs50(tictactoe: Any) -> Game:
    """The game in a solution of CS50's tic-tac-toe, given as its module."""

    def show(board: list[list[Any]]) -> str:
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


def check_cs50(tictactoe: Any, **options: Any) -> Passed:
    """Checks the rules and `minimax` of a solution of CS50's tic-tac-toe, given as its module."""
    __tracebackhide__ = True
    usual: dict[str, Any] = {"returns": "move", "rules": "tic-tac-toe"}
    return check(cs50(tictactoe), tictactoe.minimax, **(usual | options))


def pacman(
    score: Callable[[Any], float],
    *,
    layouts: Iterable[str] = ("minimaxClassic", "trappedClassic", "smallClassic"),
    ghosts: str = "min",
) -> Game:
    """Berkeley CS188's multi-agent Pacman, whose folder must be on the import path.

    A position is a `GameState` and the index of the agent to move. `ghosts` is "min" or "chance".
    """
    rules, maps = importlib.import_module("pacman"), importlib.import_module("layout")

    def start(name: str) -> tuple[Any, int]:
        maze = maps.tryToLoad(str(Path(maps.__file__ or "").parent / "layouts" / f"{name}.lay"))
        if maze is None:
            raise ValueError(f"Pacman has no layout {name!r}")
        state = rules.GameState()
        state.initialize(maze, maze.getNumGhosts())
        return state, 0

    def play(position: tuple[Any, int], action: str) -> tuple[Any, int]:
        state, agent = position
        # The course keeps every state for its autograder.
        getattr(rules.GameState, "explored", set()).clear()
        return state.generateSuccessor(agent, action), (agent + 1) % state.getNumAgents()

    return Game(
        starts=map(start, layouts),
        moves=lambda position: position[0].getLegalActions(position[1]),
        play=play,
        turn=lambda position: ghosts if position[1] else "max",
        score=lambda position: score(position[0]),
        show=lambda position: position[0],
        # A state's methods never change it.
        copy=lambda position: position,
    )


def check_pacman(agent: Any, *, layouts: Iterable[str] | None = None, **options: Any) -> Passed:
    """Checks an agent of CS188's `multiAgents.py`, such as `AlphaBetaAgent(depth="2")`.

    The ghosts move at random if the name of its class has "Expectimax" in it. Most of Pacman's
    moves tie, which hides a wrong choice. So a short check with the ties broken goes first.
    """
    __tracebackhide__ = True
    ghosts = "chance" if "expectimax" in type(agent).__name__.lower() else "min"
    chosen: dict[str, Any] = {} if layouts is None else {"layouts": tuple(layouts)}
    usual = {"returns": "move", "side": "max", "counts": "rounds", "depth": agent.depth}
    is_used = False

    def run(score: Callable[[Any], float], options: dict[str, Any]) -> Passed:
        def evaluate(state: Any) -> float:
            nonlocal is_used
            is_used = True
            return score(state)

        def search(position: tuple[Any, int], depth: int) -> Any:
            mine = copy.copy(agent)
            mine.depth, mine.evaluationFunction = depth, evaluate
            return mine.getAction(position[0])

        return check(pacman(score, ghosts=ghosts, **chosen), search, **(usual | options))

    try:
        run(lambda state: agent.evaluationFunction(state) + _tie_break(state), options | UNTIED)
    except Mismatch as found:
        # An agent that scores states in its own way knows nothing of the fractions.
        if is_used:
            found.args = (
                f"{found}\n  note:      a fraction was added to each score, to break ties",
            )
            raise
    except NoVerdict:
        pass
    return run(agent.evaluationFunction, options if options.keys() & UNTIED else options | TIED)


def _tie_break(state: Any) -> float:
    """Hundredths that depend on where the agents stand. The end of a game gets none."""
    if state.isWin() or state.isLose():
        return 0
    places = [state.getPacmanPosition(), *state.getGhostPositions()]
    return random.Random(str([(float(x), float(y)) for x, y in places])).randrange(100) / 100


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


def check_easyai(start: Any, ai: Any, **options: Any) -> Passed:
    """Checks an easyAI search such as `Negamax(4)` on a game, with its `unmake_move` and `ttentry`.

    Each call gets a copy of the search, and so of its table.
    """
    __tracebackhide__ = True
    is_negamax = type(ai) is importlib.import_module("easyAI").Negamax
    is_exact = is_negamax and ai.win_score == math.inf

    def search(game: Any, depth: int) -> Any:
        mine = copy.deepcopy(ai)
        mine.depth = depth
        move = mine(game)
        return (move, mine.alpha) if is_exact else move

    game = easyai(start, scoring=getattr(ai, "scoring", None), haste=NEGAMAX_HASTE * is_exact)
    usual = {"returns": "move, value" if is_exact else "move", "negamax": True, "depth": ai.depth}
    return check(game, search, **(usual | options))


def open_spiel(game: Any, *, score: Callable[[Any], float] | None = None) -> Game:
    """An OpenSpiel game, or its name. Player 0 is max.

    `score` is player 0's value of a state that is not terminal, for a search with a depth.
    """
    if isinstance(game, str):
        game = importlib.import_module("pyspiel").load_game(game)

    def turn(state: Any) -> str:
        return "chance" if state.is_chance_node() else "min" if state.current_player() else "max"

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
    )


def chess(
    score: Callable[..., float],
    *,
    fens: Iterable[str] = (),
    over: Callable[[Any], bool] = lambda board: board.is_game_over(),
) -> Game:
    """Chess on python-chess's `Board`. White is max, and `score` is White's.

    Games are played from the usual start, and from any `fens`. `over` is the test that your search
    stops at, apart from having no move.
    """
    library = importlib.import_module("chess")
    return Game(
        starts=[library.Board(), *map(library.Board, fens)],
        moves=lambda board: board.legal_moves,
        play=lambda board, move: board.push(move),
        over=over,
        turn=lambda board: "max" if board.turn == library.WHITE else "min",
        score=score,
        show=lambda board: f"{board}\n{board.fen()}",
        # No position can repeat across a capture or a pawn's move.
        copy=lambda board: board.copy(stack=board.halfmove_clock + 2),
    )
