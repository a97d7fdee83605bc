"""Runs a script one statement at a time, and notes those that cannot be run."""

import ast
import contextlib
import io
import itertools
import math
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType

from .._errors import summary
from .._streams import diverted, nowhere
from .._watchdog import Late, Watchdog
from .files import SparedError, spare_files
from .imports import Imports
from .main_loop import GUARD, MainLoops, guarded

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
#: The seconds for a statement that may be a main loop although it does not look like one.
PATIENCE = 10
#: The same once it has found that there is no input.
AFTER_READING = 2

_numbers = itertools.count(1)


class Script:
    def __init__(self, path: Path, mock: Iterable[str]) -> None:
        self._file = path.absolute()
        self._tree = ast.parse(self._file.read_bytes(), str(self._file))
        # `pickle` finds a class by its module's name, and two scripts may have the same.
        self.module = ModuleType(f"{self._file.stem.replace('.', '_')}_loaded_{next(_numbers)}")
        mock = set(mock)
        self._imports = Imports(self._file, self.module, mock)
        self._space = vars(self.module)
        self._space.update(__file__=str(self._file), __builtins__=self._imports.builtins)
        self._loops = MainLoops(self._tree, self._space, mock)
        #: The parts that may be a main loop, each with whether it lies in a `try`.
        self._suspects: list[tuple[ast.stmt, bool]] = []
        self._left_out: dict[ast.stmt, str] = {}
        #: Whether the game has been left out, and whether the running statement has read input.
        self._is_past_game = self._has_read = False
        self._watchdog = Watchdog()

    def run(self, *, excuses_ending: bool) -> None:
        """`excuses_ending` if an error after the last definition is no reason to fail."""
        body = self._tree.body
        last = max((n for n, line in enumerate(body) if isinstance(line, DEFINITIONS)), default=-1)
        sys.modules[self.module.__name__] = self.module
        self._imports.builtins[GUARD] = self._is_left_out
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._imports.in_force())
            # A script may put streams of its own around the ones that it is lent.
            stack.callback(vars(sys).update, stdin=sys.stdin, stdout=sys.stdout, argv=sys.argv)
            sys.argv = [str(self._file)]
            nothing = _NoInput(self._on_reading)
            stack.callback(setattr, nothing, "on_reading", lambda: None)
            stack.enter_context(diverted("stdin", io.TextIOWrapper(nothing)))
            stack.enter_context(diverted("stdout", stack.enter_context(nowhere())))
            stack.callback(spare_files, False)
            stack.enter_context(self._watchdog)
            for place, line in enumerate(body):
                is_ending = place > last
                if is_ending:
                    spare_files(True)
                seconds = PATIENCE if is_ending or isinstance(line, ast.While) else math.inf
                self._try(line, seconds, excuses=is_ending and excuses_ending)

    def _try(self, line: ast.stmt, seconds: float, *, excuses: bool) -> None:
        self._has_read = False
        try:
            self._watchdog.run(seconds, self._run, line)
        except (Exception, SystemExit, Late) as error:
            if self._has_read:
                self._leave_out(line, "reads input", is_game=not isinstance(line, ast.Assign))
            elif isinstance(error, Late):
                self._leave_out(line, f"still running after {PATIENCE} s", is_game=True)
            elif isinstance(error, SystemExit):
                self._leave_out(line, "ends the program")
            elif isinstance(error, SparedError):
                self._leave_out(line, "would change a file")
            elif (
                self._left_out
                or self._loops.uses_stand_in(line)
                or (excuses and not _is_import(line))
            ):
                self._leave_out(line, summary(error))
            else:
                raise

    def notes(self) -> tuple[str, ...]:
        """What was left out, if anything was."""
        parts = [f"{_lines(line)} ({why})" for line, why in self._left_out.items()]
        parts = list(dict.fromkeys(parts))
        return (f"{self._file.name} was run without {', '.join(parts)}",) if parts else ()

    def _run(self, line: ast.stmt) -> None:
        # Run one by one, the statements would lose the effect of `from __future__ import …`.
        futures = [one for one in self._tree.body if getattr(one, "module", "") == "__future__"]
        tree = ast.Module([*futures, guarded(line, self._add_suspect, in_try=False)], [])
        exec(compile(tree, str(self._file), "exec", dont_inherit=True), self._space)
        self._imports.refresh_builtins()

    def _add_suspect(self, line: ast.stmt, in_try: bool) -> int:
        self._suspects.append((line, in_try))
        return len(self._suspects) - 1

    def _is_left_out(self, number: int) -> bool:
        line, in_try = self._suspects[number]
        is_assignment = isinstance(line, ast.Assign)
        if not is_assignment and self._loops.is_one(line, may_raise=in_try):
            self._leave_out(line, "the main loop", is_game=True)
        elif self._loops.keeps_asking(line):
            self._leave_out(line, "reads input", is_game=not is_assignment)
        elif self._is_past_game and self._loops.may_save(line):
            self._leave_out(line, "may save the game")
        return line in self._left_out

    def _on_reading(self) -> None:
        self._has_read = True
        self._watchdog.hurry(AFTER_READING)
        spare_files(True)

    def _leave_out(self, line: ast.stmt, why: str, *, is_game: bool = False) -> None:
        self._left_out[line] = why
        self._is_past_game |= is_game
        spare_files(True)


class _NoInput(io.BytesIO):
    def __init__(self, on_reading: Callable[[], None]) -> None:
        self.on_reading = on_reading

    def read(self, size: int | None = -1) -> bytes:
        self.on_reading()
        return b""

    read1 = readline = read


def _is_import(line: ast.stmt) -> bool:
    return isinstance(line, ast.Import | ast.ImportFrom)


def _lines(line: ast.stmt) -> str:
    first, last = line.lineno, line.end_lineno
    return f"line {first}" if first == last else f"lines {first} to {last}"
