"""What a child does: it answers one case, with one edit in force or none."""

import contextlib
import enum
import gc
import os
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import NamedTuple, NoReturn

from .._fork.child import Channel
from .._respondent import Respondent
from .._search import BadAnswer
from .coverage import Line, Observer, tracing
from .edit import Edit
from .source import Change

#: Edited code may recurse for ever. Under a higher limit that would take long, or crash.
DEEPEST_RECURSION = 2000


class Setup(NamedTuple):
    """What is in force during each call of the search. The rules always run as they are."""

    unedited: Sequence[Change]
    #: The most that one call may take.
    seconds: float
    edit: Edit | None = None
    observer: Observer | None = None


class End(enum.Enum):
    """How a call ended, with what that says of a search that did otherwise in the check."""

    ANSWERED = ""
    RAISED = "raises an error there"
    LATE = "gives no answer there within {seconds:.1f} s. It may wait for another thread or process"
    REFUSED = "uses an open file, writes one, or starts a program"
    CRASHED = "crashes there, as it does if it uses shared memory"


class Attempt:
    def __init__(self, client: Respondent, parent: Channel, setup: Setup) -> None:
        self._client, self._parent, self._setup = client, parent, setup
        self._end = End.ANSWERED
        self._stack: list[Line] = []

    def serve(self) -> None:
        # A collection would touch every inherited object, and so copy all their pages.
        gc.freeze()
        sys.setrecursionlimit(min(sys.getrecursionlimit(), DEEPEST_RECURSION))
        for alarm in (signal.SIGTERM, signal.SIGPROF):
            signal.signal(alarm, lambda _, frame: self._stop(End.LATE, frame))
        signal.signal(signal.SIGSYS, lambda _, frame: self._stop(End.REFUSED, frame))
        unedited, _, edit, _ = self._setup
        edited = edit.source.changes(edit.splices) if edit else []
        if edited is None:
            return
        self._changes = [*unedited, *edited]
        self._client.around = self._in_force
        while request := self._parent.receive():
            self._end = End.ANSWERED
            self._send(self._client.reply(*request), has_searched=request[0] == "search")

    @contextlib.contextmanager
    def _in_force(self) -> Iterator[None]:
        usual = [change.undoing() for change in self._changes]
        for change in self._changes:
            change.make()
        signal.setitimer(signal.ITIMER_PROF, self._setup.seconds)
        try:
            with tracing(self._setup.observer):
                yield
        except (Exception, SystemExit):
            # Nobody reads this error, and a traceback is slow to write.
            self._end, self._stack = End.RAISED, _lines(None)
            raise BadAnswer from None
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            for change in usual:
                change.make()

    def _stop(self, end: End, frame: FrameType | None) -> NoReturn:
        sys.settrace(None)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGPROF, signal.SIGSYS])
        sys.setrecursionlimit(2 * DEEPEST_RECURSION)
        self._end, self._stack = end, _lines(frame)
        self._send("", has_searched=True)
        os._exit(0)

    def _send(self, reply: str, *, has_searched: bool) -> None:
        observer = self._setup.observer if has_searched else None
        notes = observer and observer.notes()
        self._parent.send((self._end.name, reply, self._stack, notes))


def _lines(frame: FrameType | None) -> list[Line]:
    """The running lines, and then those of the error that is being handled. The inmost is last."""
    running = reversed(list(traceback.walk_stack(frame))) if frame else ()
    frames = [*running, *traceback.walk_tb(sys.exc_info()[2])]
    return [(frame.f_code.co_filename, line) for frame, line in frames]
