"""Records each call of a search's recursive function, as the protocol's trace."""

import inspect
import math
from collections.abc import Callable, Sized
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ._errors import GlueError
from ._objects import describe, number_word
from ._profiling import Profiler, arguments, parameters
from ._respondent import escaped
from ._rules import ABSENT, Rules

WINDOWS = (("alpha", "beta"), ("a", "b"))
#: A function with no window may have these among its arguments, for a side or a sign.
SIDES = (-1, 0, 1, 2)


@dataclass
class Call:
    #: Its level, its depth and its window.
    words: list[str]
    text: str
    result: Any = None


class Inner:
    def __init__(self, function: Callable[..., Any], *, returns: str, has_depth: bool) -> None:
        self._function = inspect.unwrap(getattr(function, "__func__", function))
        if not hasattr(self._function, "__code__"):
            raise GlueError("`inner` must be a function or a method that is written in Python")
        names = parameters(self._function.__code__)
        self._depth = "depth" if "depth" in names else next((n for n in names if "depth" in n), "")
        if has_depth and not self._depth:
            raise GlueError("`inner` must have a parameter `depth`, for the depth that is left")
        self._window = next((pair for pair in WINDOWS if set(pair) <= set(names)), None)
        self._shape = returns.split(", ")
        self._calls: list[Call] = []
        self._fault = ""

    def recorder(self, root: Any, rules: Rules, most: int) -> Profiler:
        """Keeps the first calls of a search from this root."""
        calls: list[Call] = []
        stack: list[Call | None] = []
        self._calls, function = calls, self._function

        def record(frame: FrameType, event: str, result: Any) -> None:
            # An edit gives the function new code.
            if frame.f_code is not function.__code__:
                return
            if event == "call":
                call = self._call(frame, len(stack), root, rules) if len(calls) < most else None
                calls.extend(filter(None, [call]))
                stack.append(call)
            elif event == "return" and (call := stack.pop()):
                call.result = result

        return record

    def _call(self, frame: FrameType, level: int, root: Any, rules: Rules) -> Call | None:
        given = arguments(frame)
        depth = given.pop(self._depth, 0)
        window = [given.pop(name) for name in self._window or ()] or [-math.inf, math.inf]
        position = _take_position(given, root)
        words = [number_word(number) or "" for number in (level, depth, *window)]
        bounds = [one for one in given.values() if number_word(one) and one not in SIDES]
        if not all(words):
            self._fault = f"`inner` got the depth {describe(depth)} and the window {window}"
        elif bounds and not self._window:
            self._fault = "`inner` seems to have a window, whose ends must be `alpha` and `beta`"
        try:
            return Call(words, rules.show(position))
        except Exception as error:
            self._fault = f"no argument of `inner` could be shown as a position: {error}"
            return None

    def trace(self) -> str:
        if self._fault:
            raise GlueError(self._fault)
        place = self._place_of_value()

        def entry(call: Call) -> str:
            value = call.result[place] if _is_pair(call.result) else call.result
            return " ".join([*call.words, number_word(value) or ABSENT, escaped(call.text)])

        return "\t".join(map(entry, self._calls))

    def _place_of_value(self) -> int:
        """In a pair it is the part that is always a number, or else the one that `returns` says."""
        pairs = [call.result for call in self._calls if _is_pair(call.result)]
        places = [place for place in (0, 1) if all(number_word(pair[place]) for pair in pairs)]
        if len(places) == 1 or not pairs:
            return places[0]
        if len(self._shape) == 1:
            raise GlueError(
                f"it is not clear which part of {describe(pairs[0])} is `inner`'s value"
            )
        return self._shape.index("value")


def _is_pair(result: Any) -> bool:
    return isinstance(result, tuple | list) and len(result) == 2


def _take_position(given: dict[str, Any], root: Any) -> Any:
    """The first argument of the root's type, or else one for each part of a tuple. A search that is
    handed no position changes the one that it began with."""

    def take(like: Any) -> Any:
        name = next((name for name, value in given.items() if type(value) is type(like)), "")
        return given.pop(name, like)

    name = next((name for name, value in given.items() if _is_like(value, root)), "")
    return tuple(map(take, root)) if not name and type(root) is tuple else given.pop(name, root)


def _is_like(value: Any, root: Any) -> bool:
    """A board that is a tuple is not the pair of a board and a side."""
    if type(value) is tuple and type(root) is tuple:
        return 0 < len(value) == len(root) and isinstance(value[0], Sized) == isinstance(
            root[0], Sized
        )
    return type(value) is type(root)
