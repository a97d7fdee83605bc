"""Sees which of the user's functions and lines run."""

import contextlib
import gc
import itertools
import numbers
import sys
import threading
import traceback
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FrameType, FunctionType
from typing import Any

from .._errors import is_users

#: A file, and the number of a line in it.
Line = tuple[str, int]
Tracer = Callable[[FrameType, str, Any], Any]

#: This many calls of a function show what kinds of value its variables hold.
SAMPLE_CALLS = 200
#: This many show the kinds of their fields, of which an object has at most so many.
FIELD_CALLS, MOST_FIELDS = 10, 40
#: A function is recursive if it is running this near to a call of itself.
NEAR_FRAMES = 6
#: This many of the last lines of a call that hangs show its loop.
LATEST = 20


def functions_in(file: str) -> list[FunctionType]:
    """All that are alive, nested ones too."""
    functions = (one for one in gc.get_objects() if type(one) is FunctionType)
    return [function for function in functions if function.__code__.co_filename == file]


def kind_of(value: Any) -> str:
    """One variable can stand for another only if both have held values of one kind."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return "number"
    return type(value).__name__


def kinds_of(value: Any) -> set[str]:
    """A variable that has only ever been 1 or -1 is a sign, and lacks the kind "size"."""
    kind = kind_of(value)
    return {kind, "size"} if kind == "number" and value not in (1, -1) else {kind}


def _fields(values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        names = getattr(type(value), "_fields", None) or getattr(type(value), "__slots__", ())
        with contextlib.suppress(Exception):
            for field in [*names, *getattr(value, "__dict__", ())][:MOST_FIELDS]:
                yield f"{name}.{field}", getattr(value, field)


@contextlib.contextmanager
def tracing(tracer: Tracer | None) -> Iterator[None]:
    """For a sandbox, where there is no other tracer to put back."""
    threading.settrace(tracer)
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(None)


class Sample:
    """A close look at what runs. Of each function in `familiar` it takes only the first calls."""

    SLOWDOWN = 4

    def __init__(self, familiar: "Sample | None" = None) -> None:
        self.lines: defaultdict[CodeType, set[int]] = defaultdict(set)
        self.recursive: set[CodeType] = set()
        #: By file: the kinds of value that each `variable`, `variable.field` and `function()` has
        #: had, and the `id` of the globals.
        self.kinds: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._globals: dict[str, int] = {}
        self.latest: deque[Line] = deque(maxlen=LATEST)
        self._familiar = familiar.lines if familiar else {}
        self._calls: Counter[CodeType] = Counter()

    def __call__(self, frame: FrameType, event: str, result: Any) -> "Tracer | None":
        code = frame.f_code
        if event == "call":
            self._calls[code] += 1
            is_known = code in self._familiar and self._calls[code] > SAMPLE_CALLS
            if is_known or not is_users(code.co_filename):
                return None
            self._globals[code.co_filename] = id(frame.f_globals)
            if code not in self.recursive and frame.f_back:
                above = itertools.islice(traceback.walk_stack(frame.f_back), NEAR_FRAMES)
                self.recursive.update(code for caller, _ in above if caller.f_code is code)
        elif event == "line":
            self.lines[code].add(frame.f_lineno)
            self.latest.append((code.co_filename, frame.f_lineno))
        # A call that recurses for ever has no end, so its arguments are noted at its start too.
        if event != "line" and self._calls[code] <= SAMPLE_CALLS:
            self._note_kinds(frame, {f"{code.co_name}()": result} if event == "return" else {})
        return self

    def _note_kinds(self, frame: FrameType, returned: dict[str, Any]) -> None:
        values = dict(frame.f_locals)
        if self._calls[frame.f_code] <= FIELD_CALLS:
            values |= dict(_fields(values))
        for name, value in (values | returned).items():
            self.kinds[frame.f_code.co_filename, name].update(kinds_of(value))

    def notes(self) -> Any:
        """What it has seen, in types that `marshal` writes. A child process sends them back."""
        lines, kinds, calls = dict(self.lines), dict(self.kinds), dict(self._calls)
        return lines, kinds, self._globals, calls, list(self.latest), self.recursive

    def take(self, notes: Any) -> None:
        lines, kinds, self._globals, calls, latest, self.recursive = notes
        self.lines.update(lines)
        self.kinds.update(kinds)
        self._calls = Counter(calls)
        self.latest.extend(latest)

    def globals_of(self, file: str) -> dict[str, Any] | None:
        """A file may have been loaded twice, or only by the child that ran it."""
        spaces = [function.__globals__ for function in functions_in(file)]
        return max(spaces, key=lambda space: id(space) == self._globals[file], default=None)

    def all_lines(self) -> set[Line]:
        return {(code.co_filename, line) for code, lines in self.lines.items() for line in lines}

    def apart_from(self, rules: "Sample") -> list[CodeType]:
        """The functions that are the search's own.

        The reference plays by the rules too, so an edit to them would change the true values. But
        a `score` may call the search for the value of a leaf, and then runs only a little of it.
        """
        return [
            code
            for code, lines in self.lines.items()
            if 2 * len(lines & rules.lines.get(code, set())) <= len(lines)
            and not (code in rules.lines and code.co_name not in code.co_names)
        ]


class Meter:
    """Counts the calls of some functions, and notes the lines that some others run."""

    SLOWDOWN = 2

    def __init__(self, counted: Iterable[CodeType] = (), traced: Iterable[CodeType] = ()) -> None:
        # An edited function has a new code object.
        self._counted = {(code.co_filename, code.co_name) for code in counted}
        self._traced = {(code.co_filename, code.co_name) for code in traced}
        self.nodes = 0
        self.lines: set[Line] = set()

    def notes(self) -> Any:
        return self.nodes, self.lines

    def take(self, notes: Any) -> None:
        self.nodes, self.lines = notes

    def __call__(self, frame: FrameType, _event: str, _: Any) -> Tracer | None:
        name = frame.f_code.co_filename, frame.f_code.co_name
        self.nodes += name in self._counted
        return self._note if name in self._traced else None

    def _note(self, frame: FrameType, event: str, _: Any) -> Tracer | None:
        if event == "line":
            self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return self._note


Observer = Sample | Meter
