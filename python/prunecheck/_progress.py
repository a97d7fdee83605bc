"""Shows how far a long check has got, in a terminal or a notebook. A log gets nothing."""

import shutil
import sys
import time

#: The least seconds between two lines.
PAUSE = 0.5


class Progress:
    def __init__(self) -> None:
        is_notebook = any(
            kind.__module__ == "ipykernel.iostream" for kind in type(sys.stdout).mro()
        )
        is_terminal = getattr(sys.stderr, "isatty", bool)()
        self._stream = sys.stdout if is_notebook else sys.stderr if is_terminal else None
        # A line that wraps cannot be written over.
        self._room = None if is_notebook else shutil.get_terminal_size().columns - 1
        self._width, self._next = 0, 0.0

    def show(self, line: str) -> None:
        """Writes over the last line. An empty one clears it, and a text of several lines stays."""
        if self._stream and "\n" in line:
            self.show("")
            print(f"prunecheck: {line}", file=self._stream, flush=True)
            return
        if not self._stream or (time.monotonic() < self._next if line else not self._width):
            return
        text = (line and f"prunecheck: {line}")[: self._room]
        self._stream.write(f"\r{text:{self._width}}" + "\r" * (not text))
        self._stream.flush()
        self._width, self._next = len(text), time.monotonic() + PAUSE
