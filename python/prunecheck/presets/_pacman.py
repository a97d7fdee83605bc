"""The multi-agent Pacman of Berkeley's CS188."""

import copy
import importlib
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .._check import check
from .._frames import judging
from .._game import Game, Preset
from .._results import Mismatch, NoVerdict, Passed

LAYOUTS = ("minimaxClassic", "trappedClassic", "smallClassic")
#: What the course has called two methods of `GameState`, from one year to the next.
PLAYS = ("generateSuccessor", "getNextState", "generateChild", "generateNextState")
MOVES = ("getLegalActions", "getAvailableActions")
#: The kinds of agent, by what stands in the names of their classes.
EXPECTIMAX, ALPHA_BETA, MINIMAX = KINDS = ("expecti", "alphabeta", "minimax")
STOP = "Stop"

#: The limits of the check that goes first.
UNTIED = {"time": 5, "cases": 150}

#: A `GameState`, and the index of the agent to move.
Position = tuple[Any, int]
#: Each agent's index and action, from the state that a search began at.
Line = tuple[tuple[int, str], ...]


def pacman(
    score: Callable[[Any], float], *, layouts: Iterable[str] = LAYOUTS, ghosts: str = "min"
) -> Game:
    """Berkeley CS188's multi-agent Pacman, whose folder must be on the import path.

    A position is a `GameState` and the index of the agent to move. `ghosts` is "min" or "chance".
    """
    rules, maps = importlib.import_module("pacman"), importlib.import_module("layout")
    plays, moves = _name(rules.GameState, PLAYS), _name(rules.GameState, MOVES)

    def start(name: str) -> Position:
        maze = maps.tryToLoad(str(Path(maps.__file__ or "").parent / "layouts" / f"{name}.lay"))
        if maze is None:
            raise ValueError(f"Pacman has no layout {name!r}")
        state = rules.GameState()
        state.initialize(maze, maze.getNumGhosts())
        return state, 0

    def play(position: Position, action: str) -> Position:
        state, agent = position
        # The course keeps every state for its autograder.
        getattr(rules.GameState, "explored", set()).clear()
        return getattr(state, plays)(agent, action), (agent + 1) % state.getNumAgents()

    return Game(
        starts=map(start, layouts),
        moves=lambda position: getattr(position[0], moves)(position[1]),
        play=play,
        turn=lambda position: ghosts if position[1] else "max",
        score=lambda position: score(position[0]),
        show=lambda position: position[0],
        # A state's methods never change it.
        copy=lambda position: position,
    )


@judging
def check_pacman(agent: Any, *, layouts: Iterable[str] | None = None, **options: Any) -> Passed:
    """Checks an agent of CS188's `multiAgents.py`, such as `AlphaBetaAgent(depth="2")`.

    Its class, or the nearest that it inherits from, is named for its kind. The ghosts of an
    "Expectimax" agent move at random, and an "AlphaBeta" agent must prune. It may leave out `Stop`.
    Most of Pacman's moves tie, which hides a wrong choice. So a short check with the ties broken
    goes first.

    An "AlphaBeta" agent must prune about as much as the course's own, which does not prune on
    equality. `registerInitialState` is called if the agent has one. The course says what an agent
    must answer, so no feature such as quiescence excuses a difference.
    """
    subject = Subject(agent, LAYOUTS if layouts is None else tuple(layouts))
    try:
        return subject.check_twice(options)
    except LeavesOutStop:
        return subject.check_twice(options)


class LeavesOutStop(BaseException):
    """Ends a check that has just found this out. It is no error of the search."""


class Subject:
    """An agent, as the course's own game would run it."""

    def __init__(self, agent: Any, layouts: tuple[str, ...]) -> None:
        self._agent, self._layouts = agent, layouts
        names = [kind.__name__.lower().replace("_", "") for kind in type(agent).__mro__]
        self._kind = next((kind for name in names for kind in KINDS if kind in name), MINIMAX)
        #: Whether it tries `Stop`, once a search has shown that. The course allows either.
        self._stops: bool | None = None
        self._starts: list[Any] = []
        #: By layout, if it needs `registerInitialState`.
        self._registered: dict[str, Any] = {}
        self._has_evaluated = False

    def check_twice(self, options: dict[str, Any]) -> Passed:
        untied = options | UNTIED
        found = self._with_ties_broken(untied | {"save_to": None, "fix_time": 0})
        # An agent that scores states in its own way knows nothing of the fractions. So a finding
        # is saved and mended only once it is known to count.
        if found and self._has_evaluated:
            found = self._with_ties_broken(untied) or found
            found._add_note("a fraction was added to each score, to break ties")
            raise found
        return self._check(lambda _: 0, options)

    def _with_ties_broken(self, options: dict[str, Any]) -> Mismatch | None:
        try:
            self._check(_tie_break, options)
        except Mismatch as found:
            return found
        except NoVerdict:
            pass
        return None

    def _check(self, fraction: Callable[[Any], float], options: dict[str, Any]) -> Passed:
        def score(state: Any) -> Any:
            return self._agent_for(state).evaluationFunction(state) + fraction(state)

        def search(position: Position, depth: int) -> Any:
            return self._action(position[0], depth, score)

        # A report calls the search by this name.
        search.__qualname__ = type(self._agent).__name__
        ghosts = "chance" if self._kind == EXPECTIMAX else "min"
        game = pacman(score, layouts=self._layouts, ghosts=ghosts)
        self._starts = [state for state, _ in game.starts or ()]
        parts = vars(game)
        if self._stops is False:
            parts = parts | {
                "moves": lambda position: [way for way in game.moves(position) if way != STOP],
                "notes": (
                    "the agent leaves out `Stop`, as the course allows, and so did the check",
                ),
            }
        usual: dict[str, Any] = {"returns": "move", "side": "max", "counts": "rounds"}
        usual |= {"depth": self._agent.depth, "nodes": _node if self._kind == ALPHA_BETA else None}
        preset = Preset(**parts, spares_ties=True, is_specified=True)
        return check(preset, search, **(usual | options))

    def _agent_for(self, state: Any) -> Any:
        if not hasattr(self._agent, "registerInitialState"):
            return self._agent
        maze = _maze(state)
        if maze not in self._registered:
            mine = copy.deepcopy(self._agent)
            start = next(start for start in self._starts if _maze(start) == maze)
            mine.registerInitialState(copy.deepcopy(start))
            self._registered[maze] = mine
        return self._registered[maze]

    def _action(self, state: Any, depth: int, score: Callable[[Any], float]) -> Any:
        tried: list[Line] = []

        def evaluate(state: Any) -> float:
            self._has_evaluated, count = True, len(tried)
            value = score(state)
            # What an evaluation tries is no part of the search's tree.
            del tried[count:]
            return value

        mine = copy.copy(self._agent_for(state))
        mine.depth, mine.evaluationFunction = depth, evaluate
        action = mine.getAction(_watched(state, (), tried))
        # The course counts a state once, however often it is made.
        for _ in set(tried) or [()]:
            _node()
        if self._stops is None and tried:
            can_stop = STOP in getattr(state, _name(state, MOVES))(0)
            self._stops = ((0, STOP),) in tried or not can_stop
            if not self._stops:
                raise LeavesOutStop
        return action


def _node() -> None:
    """Its calls are what `check` counts."""


def _watched(state: Any, line: Line, tried: list[Line]) -> Any:
    """The same state, which adds to `tried` each line of play that is tried from it."""
    name, mine = _name(state, PLAYS), copy.copy(state)

    def play(*given: Any, **named: Any) -> Any:
        longer = (*line, (*given, *named.values()))
        tried.append(longer)
        return _watched(getattr(type(state), name)(state, *given, **named), longer, tried)

    vars(mine)[name] = play
    return mine


def _name(state: Any, names: tuple[str, ...]) -> str:
    for name in names:
        if hasattr(state, name):
            return name
    raise NoVerdict(f"no verdict: Pacman's `GameState` has none of the methods {names}")


def _maze(state: Any) -> str:
    return str(getattr(getattr(state, "data", None), "layout", ""))


def _tie_break(state: Any) -> float:
    """Hundredths that depend on where the agents stand. The end of a game gets none."""
    if state.isWin() or state.isLose():
        return 0
    places = [state.getPacmanPosition(), *state.getGhostPositions()]
    return random.Random(str([(float(x), float(y)) for x, y in places])).randrange(100) / 100
