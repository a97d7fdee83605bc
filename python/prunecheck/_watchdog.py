"""Stops code that does not return, from a second thread, on any system."""

import contextlib
import ctypes
import math
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from ._debugger import is_debugging
from ._errors import users_frames

T = TypeVar("T")

#: The seconds between two looks at the clock.
TICK = 0.05
#: Code that has not stopped after this many ticks is waiting for something, and needs a signal.
TICKS_BEFORE_SIGNAL = 6


class Late(BaseException):
    """The code was stopped. It is no `Exception`, so that the code does not catch it by chance."""


class Watchdog:
    """Watches the thread that enters it."""

    def __enter__(self) -> "Watchdog":
        self._watched = threading.get_ident()
        self._lock = threading.Lock()
        self._deadline = math.inf
        self._ticks_late = 0
        self._is_signalled = False
        self._place = ""
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        # PyCharm and VS Code pause every thread that does not say this.
        vars(self._thread).update(pydev_do_not_trace=True, is_pydev_daemon_thread=True)
        self._thread.start()
        # Only the main thread can take a signal. A job in the background starts with it ignored.
        is_main = threading.current_thread() is threading.main_thread()
        self._usual_handler = signal.getsignal(signal.SIGINT) if is_main else None
        if self._usual_handler is not None:
            signal.signal(signal.SIGINT, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()
        if self._usual_handler is not None:
            signal.signal(signal.SIGINT, self._usual_handler)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._is_signalled:
            self._is_signalled = False
            raise Late
        if callable(self._usual_handler):
            self._usual_handler(number, frame)
        elif self._usual_handler == signal.SIG_DFL:
            raise KeyboardInterrupt

    def run(self, seconds: float, work: Callable[..., T], *arguments: Any) -> T:
        """The result of some work. Once a debugger has paused it, it has no limit.

        Raises:
            Late: With the frames that were running, if it takes longer.
        """
        self._ticks_late = 0
        try:
            try:
                self._deadline = time.monotonic() + seconds
                result = work(*arguments)
                is_in_time = time.monotonic() <= self._deadline
            finally:
                self._disarm()
        except BaseException:
            # What was raised to stop the work may have landed in the call above.
            self._disarm()
            if not self._ticks_late:
                raise
        if self._ticks_late or not is_in_time:
            raise Late(self._place if self._ticks_late else "")
        return result

    def hurry(self, seconds: float) -> None:
        """Gives the work that is running at most `seconds` more."""
        with self._lock:
            self._deadline = min(self._deadline, time.monotonic() + seconds)

    def _disarm(self) -> None:
        with self._lock:
            self._deadline = math.inf
        if self._ticks_late:
            # An error may still be on its way, and this one takes its place. Taking it back would
            # leave Python 3.11 looping for ever under a profiler or a debugger.
            with contextlib.suppress(Late):
                self._raise_late()
                while True:
                    pass

    def _watch(self) -> None:
        while not self._done.wait(TICK):
            with self._lock:
                if not self._ticks_late and is_debugging(sys._current_frames()[self._watched]):
                    self._deadline = math.inf
                elif time.monotonic() > self._deadline:
                    self._stop()

    def _stop(self) -> None:
        """It is called on every tick, since a bare `except` swallows even this."""
        if not self._ticks_late:
            self._place = users_frames(
                traceback.extract_stack(sys._current_frames()[self._watched])
            )
        self._ticks_late += 1
        if self._ticks_late != TICKS_BEFORE_SIGNAL or self._usual_handler is None:
            self._raise_late()
            return
        self._is_signalled = True
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(self._watched, signal.SIGINT)

    def _raise_late(self) -> None:
        thread, error = ctypes.c_ulong(self._watched), ctypes.py_object(Late)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
