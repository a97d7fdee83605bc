"""Sees which lines of the rules and of the search run. `remote/extras.rs` has the requests."""

import contextlib
import functools
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ._errors import calling, is_plumbing, is_users
from ._positions import Held
from ._rules import Rules

#: Watching makes code about three times as slow. So a call is watched for only this many steps.
STEPS = 500_000
#: The moves of a random game that shows which functions are the rules'.
WANDERED = 100
#: A pass names at most this many stretches of lines.
LISTED = 12


class Watcher:
    """Notes the lines that run in the functions that it `wants`."""

    def __init__(self, wants: Callable[[CodeType], bool]) -> None:
        self.lines: defaultdict[CodeType, set[int]] = defaultdict(set)
        self._wants = wants

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """A debugger, or a tool that measures coverage, is left alone. Nothing is noted then."""
        # A code object is slow to hash, so this goes by its `id`, and keeps it alive.
        known: dict[int, tuple[CodeType, Any]] = {}
        left = STEPS

        def on_lines(lines: set[int]) -> Any:
            def on_line(frame: FrameType, _event: str, _: Any) -> Any:
                nonlocal left
                left -= 1
                lines.add(frame.f_lineno)
                return on_line

            return on_line

        def on_call(frame: FrameType, _event: str, _: Any) -> Any:
            nonlocal left
            left, code = left - 1, frame.f_code
            if left < 0:
                sys.settrace(None)
            elif id(code) not in known:
                known[id(code)] = code, on_lines(self.lines[code]) if self._wants(code) else None
            return known[id(code)][1] if left >= 0 else None

        if sys.gettrace() is None:
            sys.settrace(on_call)
        try:
            yield
        finally:
            if sys.gettrace() is on_call:
                sys.settrace(None)

    def take(self) -> str:
        """The numbers of the lines that have run since this was last called."""
        numbers = {_number(code.co_filename, n) for code, ran in self.lines.items() for n in ran}
        for ran in self.lines.values():
            ran.clear()
        return " ".join(map(str, numbers))


class Lines:
    def __init__(self) -> None:
        # The rules may be those of a package, such as python-chess.
        self._rules = Watcher(lambda code: not is_plumbing(code.co_filename))
        self._search = Watcher(lambda code: is_users(code.co_filename) and code not in self._shared)
        #: The user's functions that the rules run too. The reference shares their bugs.
        self._shared: set[CodeType] = set()
        self._has_wandered = self._is_on = False

    def replay(self, held: Held, places: Iterable[int]) -> str:
        """The lines of each move of a game. The last has those of the final position too."""
        rules = held[2]
        position, _ = rules.positions.for_search(held)
        steps = []
        with self._rules.watching(), calling("play"):
            for place in places:
                after = rules.game.play(position, rules.look(position)[1][place])
                position = position if after is None else after
                steps.append(self._rules.take())
            rules.look(position)
        return "\t".join(steps) + " " + self._rules.take()

    def shared(self, rules: Rules) -> set[CodeType]:
        if not self._has_wandered:
            watcher = Watcher(lambda code: is_users(code.co_filename))
            with watcher.watching():
                rules.wander(0, WANDERED)
            self._shared.update(watcher.lines)
        self._has_wandered = True
        return self._shared

    def watch(self, rules: Rules) -> str:
        self.shared(rules)
        self._is_on = True
        return ""

    def around_search(self) -> contextlib.AbstractContextManager[None]:
        return self._search.watching() if self._is_on else contextlib.nullcontext()

    def watched(self) -> str:
        self._is_on = False
        return self._search.take()

    def unrun(self, ran: set[int]) -> str:
        """A sentence on the lines of the search's own functions that are not among these."""
        files: defaultdict[str, dict[int, bool]] = defaultdict(dict)
        for code in self._search.lines:
            for line in {line for _, _, line in code.co_lines() if line} - {code.co_firstlineno}:
                files[code.co_filename][line] = _number(code.co_filename, line) in ran
        unrun = {file: _stretches(lines) for file, lines in sorted(files.items())}
        places = [f"{Path(file).name} {_listed(spans)}" for file, spans in unrun.items() if spans]
        if not places:
            return "none" if files else ""
        return f"Some lines of the search were never seen to run: {'; '.join(places)}"


def _stretches(has_run: dict[int, bool]) -> list[list[int]]:
    """The lines that have not run. Blank lines and comments do not part them."""
    stretches: list[list[int]] = [[]]
    for line in sorted(has_run):
        if not has_run[line]:
            stretches[-1].append(line)
        elif stretches[-1]:
            stretches.append([])
    return [stretch for stretch in stretches if stretch]


def _listed(stretches: list[list[int]]) -> str:
    words = [f"{lines[0]}-{lines[-1]}" if lines[1:] else str(lines[0]) for lines in stretches]
    noun = "lines" if stretches[1:] or stretches[0][1:] else "line"
    return f"{noun} {', '.join(words[:LISTED])}" + " and more" * (len(words) > LISTED)


@functools.cache
def _number(file: str, line: int) -> int:
    """The same in every process."""
    return zlib.crc32(ascii((file, line)).encode())
