"""Shows how far a long check has got, in a terminal or a notebook."""

import math
import shutil
import sys
import time
from typing import Any

from ._display import display, is_notebook, is_terminal

#: The least seconds between two lines.
PAUSE = 0.5
#: A log gets only a finding whose fix is sought for this long, in case the run is then killed.
LONG_WAIT = 45.0


class Progress:
    def __init__(self) -> None:
        self._is_notebook = is_notebook()
        self._stream = sys.stdout if self._is_notebook else sys.stderr if is_terminal() else None
        self._columns = shutil.get_terminal_size().columns
        self._width, self._next = 0, 0.0
        #: A finding that is shown while a fix is sought: its rows, or its place in a notebook.
        self._rows = 0
        self._handle: Any = None
        self._unlogged = ""

    def show(self, line: str) -> None:
        """Writes over the last line. An empty one clears it, and a text of several lines stays."""
        if not self._stream:
            return self._log(line)
        if "\n" in line:
            self.show("")
            return self._hold(f"prunecheck: {line}")
        if time.monotonic() < self._next if line else not self._width:
            return None
        # A line that wraps cannot be written over.
        text = (line and f"prunecheck: {line}")[: None if self._is_notebook else self._columns - 1]
        self._stream.write(f"\r{text:{self._width}}" + "\r" * (not text))
        self._stream.flush()
        self._width, self._next = len(text), time.monotonic() + PAUSE
        return None

    def _log(self, line: str) -> None:
        if "\n" in line:
            self._unlogged, self._next = line, time.monotonic() + LONG_WAIT
        elif line and self._unlogged and time.monotonic() > self._next:
            print(f"prunecheck: {self._unlogged}\nprunecheck: {line}", file=sys.stderr, flush=True)
            self._unlogged = ""

    def _hold(self, text: str) -> None:
        if self._is_notebook:
            self._handle = display({"text/plain": text})
        else:
            print(text, file=self._stream, flush=True)
            self._rows += sum(math.ceil(len(it) / self._columns) or 1 for it in text.split("\n"))

    def withdraw(self) -> None:
        """Takes back the texts that stayed, since the verdict says them again."""
        self.show("")
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)
        elif self._rows:
            print(f"\x1b[{self._rows}A\x1b[J", end="", file=self._stream, flush=True)
