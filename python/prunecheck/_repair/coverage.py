"""Sees which of the user's functions and lines run."""

import contextlib
import functools
import inspect
import linecache
import numbers
import sys
import sysconfig
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .._errors import PACKAGE

#: A file, and the number of a line in it.
Line = tuple[str, int]
Tracer = Callable[[FrameType, str, Any], Any]

#: So many calls of a function show what kinds of value its variables hold.
SAMPLE_CALLS = 200
#: So many of the last lines of a call that hangs show its loop.
LATEST = 20


@functools.cache
def is_users(file: str) -> bool:
    """Whether it is neither Python's, nor installed, nor this package's."""
    path = Path(file)
    is_installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    is_ours = path.is_relative_to(sysconfig.get_path("stdlib")) or path.is_relative_to(PACKAGE)
    return not is_installed and not is_ours and bool(linecache.getlines(file))


def kind_of(value: Any) -> str:
    """One variable can stand for another only if both have held values of one kind."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return "number"
    return type(value).__name__


@contextlib.contextmanager
def tracing(tracer: Tracer | None) -> Iterator[None]:
    usual = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(usual)


class Sample:
    """A close look at what runs. Of each function in `familiar` it takes only the first calls."""

    def __init__(self, familiar: "Sample | None" = None) -> None:
        self.lines: defaultdict[CodeType, set[int]] = defaultdict(set)
        #: By file: the kinds of value that each variable has held, and the globals.
        self.kinds: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self.globals: dict[str, dict[str, Any]] = {}
        self.latest: deque[Line] = deque(maxlen=LATEST)
        self._familiar = familiar.lines if familiar else {}
        self._calls: Counter[CodeType] = Counter()

    def __call__(self, frame: FrameType, event: str, _: Any) -> "Tracer | None":
        code = frame.f_code
        if event == "call":
            self._calls[code] += 1
            is_known = code in self._familiar and self._calls[code] > SAMPLE_CALLS
            if is_known or not is_users(code.co_filename):
                return None
            self.globals[code.co_filename] = frame.f_globals
        elif event == "line":
            self.lines[code].add(frame.f_lineno)
            self.latest.append((code.co_filename, frame.f_lineno))
        elif self._calls[code] <= SAMPLE_CALLS:
            for name, value in frame.f_locals.items():
                self.kinds[code.co_filename, name].add(kind_of(value))
        return self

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
    """Counts the calls of the search's own functions, and perhaps notes the lines that they run."""

    def __init__(self, own: list[CodeType], *, notes_lines: bool) -> None:
        # An edited function has a new code object, and may start on another line.
        self._is_counted = {
            (code.co_filename, code.co_name): not code.co_name.startswith("<")
            and not code.co_flags & inspect.CO_GENERATOR
            for code in own
        }
        self._tracer = self._note if notes_lines else None
        self._case = ""
        #: The nodes of each case, by its name.
        self.counts: Counter[str] = Counter()
        self.lines: set[Line] = set()

    @property
    def nodes(self) -> int:
        return self.counts.total()

    def begin(self, case: str) -> None:
        """Starts the count of a case. One that is asked again is counted afresh."""
        self._case, self.counts[case] = case, 0

    def __call__(self, frame: FrameType, _event: str, _: Any) -> Tracer | None:
        is_counted = self._is_counted.get((frame.f_code.co_filename, frame.f_code.co_name))
        if is_counted is None:
            return None
        self.counts[self._case] += is_counted
        return self._tracer

    def _note(self, frame: FrameType, event: str, _: Any) -> Tracer | None:
        if event == "line":
            self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return self._tracer
