"""Calls the user's search, and reads what it returns."""

import math
from collections.abc import Callable
from types import FrameType
from typing import Any, Literal, NamedTuple, get_args

from ._errors import GlueError, calling
from ._objects import describe, is_frozen, number_word, places_among, places_by_fields, plain
from ._profiling import Profiler, profiling
from ._rules import ABSENT, Rules
from ._signature import named

Returns = Literal["value", "move", "move, value", "value, move"]
SHAPES: tuple[str, ...] = get_args(Returns)

#: A depth with one of these defaults counts up or has no limit, so a search to the end keeps it.
NO_LIMITS = (None, 0, -1, math.inf)
#: The functions by which code hands work to another thread or process, or waits for it.
HANDOVERS = {"submit", "map", "starmap", "imap", "imap_unordered", "apply", "apply_async"}
HANDOVERS |= {"join", "wait", "result", "get", "recv"}
CONCURRENCY = ("threading", "concurrent.futures", "multiprocessing")


class BadAnswer(Exception):
    """The search returned something that is no answer."""


class Asked(NamedTuple):
    """The moves of a position that a search was given a copy of."""

    moves: list[Any]
    #: The same moves of the copy. They differ where a move is a part of its position.
    own_moves: list[Any]
    position: Any
    rules: Rules


class Calling(NamedTuple):
    """A way to call a search and read its result."""

    returns: str
    #: Its `depth` is the moves from its root, so it is given 0.
    counts_up: bool = False


class Search:
    def __init__(
        self,
        search: Callable[..., Any],
        *,
        returns: str,
        has_depth: bool,
        nodes: Callable[..., Any] | None,
        reset: Callable[[], Any] | None,
    ) -> None:
        self.search, self.returns, self.reset = search, returns, reset
        self.has_depth = has_depth
        #: Another way than the user's, while the engine tries one.
        self.trial: Calling | None = None
        self.wants = dict(named("search", search, ("position",), ("depth", "alpha", "beta")))
        if not has_depth and "depth" in self.wants and self.wants["depth"].default in NO_LIMITS:
            del self.wants["depth"]
        if reset is not None:
            named("reset", reset, ())
        self.counted = getattr(nodes, "__code__", None)
        if nodes is not None and self.counted is None:
            raise GlueError("`nodes` must be a function or a method that is written in Python")
        #: Counting slows the search, so it is switched off for timing.
        self.is_counting = True
        self.calls = self.all_calls = 0
        self._has_helpers = False
        #: The shapes that every result so far could be read as.
        self.fitting = list(SHAPES)
        self.has_answered = False
        #: The first result that had not the shape declared, and a legal move there.
        self.misfit: tuple[str, str] | None = None

    def call(
        self, position: Any, depth: int, alpha: float, beta: float, *watchers: Profiler
    ) -> Any:
        depth = 0 if self.trial and self.trial.counts_up else depth
        arguments, self.calls = self._arguments(depth, alpha, beta), 0
        try:
            with profiling(*watchers, *[self._count] * self._counts()):
                return self.search(position, **arguments)
        finally:
            self.all_calls += self.calls

    def leaf_value(self, position: Any, depth: int) -> Any:
        result = self.search(position, **self._arguments(depth, -math.inf, math.inf))
        parts = _parts(self.trial.returns if self.trial else self.returns, result) or {}
        # With no move to choose, many a search gives its value alone.
        value = parts.get("value", result)
        if number_word(value) is None:
            raise BadAnswer(f"{describe(result)} has no value")
        return value

    def _arguments(self, depth: int, alpha: float, beta: float) -> dict[str, float]:
        known = {"depth": depth, "alpha": alpha, "beta": beta}
        is_narrow = (alpha, beta) != (-math.inf, math.inf)
        # Its owner calls it with its own default window, so a mistake in that must show.
        return {
            name: known[name]
            for name, parameter in self.wants.items()
            if name == "depth" or is_narrow or parameter.default is parameter.empty
        }

    def _counts(self) -> bool:
        return self.is_counting and self.counted is not None

    def _count(self, frame: FrameType, event: str, _: Any) -> None:
        if event != "call":
            return
        if frame.f_code is self.counted:
            self.calls += 1
        elif frame.f_code.co_name in HANDOVERS and _is_concurrency(frame):
            # To start a thread, as for a clock, is a wait too, but one of the module's own.
            self._has_helpers |= not _is_concurrency(frame.f_back)

    def forget(self) -> None:
        if self.reset:
            with calling("reset"):
                self.reset()

    def answer(self, result: Any, asked: Asked) -> str:
        """The value, the nodes and the move, as the protocol writes them."""
        if self._has_helpers:
            raise GlueError(
                "the search hands work to other threads or processes, where its nodes cannot be "
                "counted. To count them, have it run on one thread"
            )
        if not self.trial:
            self.fitting = [shape for shape in self.fitting if _fits(shape, result, asked)]
        parts = _parts(self.trial.returns if self.trial else self.returns, result)
        value = number_word(parts["value"]) if parts and "value" in parts else ABSENT
        if parts is None or value is None:
            self._note_misfit(result, asked)
            raise BadAnswer(describe(result))
        move = ABSENT if "move" not in parts else self._move(parts["move"], asked)
        if move.startswith("illegal") and not _is_like(parts["move"], asked.moves[0]):
            self._note_misfit(result, asked)
        elif not self.trial:
            self.has_answered = True
        # The root is a node that no move leads to.
        return f"{value} {self.calls + 1 if self._counts() else ABSENT} {move}"

    def _move(self, move: Any, asked: Asked) -> str:
        places = _places(move, asked)
        if places[1:] and not _is_listed_twice(places, asked):
            raise GlueError(
                f"it is not clear which move {describe(move)} is. Let `search` return one of those "
                "that `moves` gives, or give a move fields that tell it from the others"
            )
        if places:
            return str(places[0])
        return "none" if move is None else f"illegal {describe(move)}"

    def _note_misfit(self, result: Any, asked: Asked) -> None:
        # No other `returns` would make an answer of `None`.
        if result is not None and not self.trial:
            self.misfit = self.misfit or (describe(result), describe(asked.moves[0]))


def _is_concurrency(frame: FrameType | None) -> bool:
    module = frame.f_globals.get("__name__", "") if frame else ""
    return any(f"{module}.".startswith(f"{name}.") for name in CONCURRENCY)


def _parts(shape: str, result: Any) -> dict[str, Any] | None:
    names = shape.split(", ")
    if len(names) == 1:
        return {shape: result}
    is_pair = isinstance(result, tuple | list) and len(result) == len(names)
    return dict(zip(names, result, strict=True)) if is_pair else None


def _fits(shape: str, result: Any, asked: Asked) -> bool:
    parts = _parts(shape, result)
    return (
        parts is not None
        and number_word(parts.get("value", 0)) is not None
        and ("move" not in parts or parts["move"] is None or bool(_places(parts["move"], asked)))
    )


def _places(move: Any, asked: Asked) -> list[int]:
    """The legal moves that it may be."""
    moves, own_moves, position, rules = asked
    places = places_among(move, own_moves)
    if places or (own_moves is not moves and (places := places_among(move, moves))):
        return places
    if move is None:
        return [0] if describe(moves).lower() == "['pass']" else []
    if rules.moves_are_boards and type(move) is type(moves[0]):
        # A board that has been searched may hold a cached score.
        return places_among(rules.show(move), list(map(rules.show, moves)))
    return places_by_fields(move, moves, rules.look(position)[1], rules.move_fields)


def _is_listed_twice(places: list[int], asked: Asked) -> bool:
    """Whether moves that look alike are one move. They may be cells, or have nothing to show."""
    alike = [asked.moves[place] for place in places]
    if is_frozen(alike[0]) or asked.rules.moves_are_boards:
        return True
    again = asked.rules.look(asked.position)[1]
    if len(set(map(id, again)).intersection(map(id, alike))) > 1:
        return False
    if places_among(alike[0], alike[1:]):
        return True
    by_fields = places_by_fields(alike[0], alike, again, asked.rules.move_fields)
    return len(alike) < len(asked.moves) and len(by_fields) in (0, len(alike))


def _is_like(move: Any, legal: Any) -> bool:
    move, legal = plain(move), plain(legal)
    if isinstance(move, tuple) and isinstance(legal, tuple):
        return len(move) == len(legal) and all(map(_is_like, move, legal))
    return type(move) is type(legal)
