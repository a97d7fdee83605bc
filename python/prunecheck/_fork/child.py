"""A forked copy of this process, and the one channel to it."""

import contextlib
import marshal
import os
import select
import signal
from collections.abc import Callable
from multiprocessing.connection import Pipe
from typing import Any

#: In seconds. `poll` takes no more than about 24 days.
LONGEST_WAIT = 1e6


class Channel:
    """Carries what `marshal` can write. Unlike `pickle`, that runs no code when it is read."""

    def __init__(self, incoming: Any, outgoing: Any) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        # A connection's own `poll` makes a new selector each time, which is most of a round trip.
        self._poll = select.poll()
        self._poll.register(incoming, select.POLLIN)

    def files(self) -> list[int]:
        return [self._incoming.fileno(), self._outgoing.fileno()]

    def close(self) -> None:
        self._incoming.close()
        self._outgoing.close()

    def send(self, message: Any) -> None:
        """If the other side is gone, the next `receive` says so."""
        with contextlib.suppress(OSError):
            self._outgoing.send_bytes(marshal.dumps(message))

    def is_ready(self, seconds: float) -> bool:
        return bool(self._poll.poll(min(seconds, LONGEST_WAIT) * 1000))

    def receive(self) -> Any:
        """The next message, or `None` once the other side is gone."""
        try:
            return marshal.loads(self._incoming.recv_bytes())
        except (OSError, EOFError, ValueError, TypeError):
            return None


class Child(Channel):
    """It does some work with its end of the channel, and never returns to the caller's code."""

    def __init__(self, work: Callable[[Channel], object]) -> None:
        (from_child, to_parent), (from_parent, to_child) = Pipe(duplex=False), Pipe(duplex=False)
        super().__init__(from_child, to_child)
        with contextlib.closing(Channel(from_parent, to_parent)) as parent:
            self.pid = os.fork()
            if not self.pid:
                try:
                    self.close()
                    work(parent)
                finally:
                    os._exit(0)

    def signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def kill(self) -> None:
        """It does not wait. `reap` must follow."""
        self.signal(signal.SIGKILL)
        self.close()

    def reap(self) -> None:
        # A program that ignores SIGCHLD has none to wait for.
        with contextlib.suppress(ChildProcessError):
            os.waitpid(self.pid, 0)
