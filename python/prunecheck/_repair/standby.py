"""A copy of the user's process from before the search first ran, which does the search for a fix.

It has none of the wrong values that the check put into the search's tables. While it is busy, the
user's process only passes the engine's requests on.
"""

import contextlib
import functools
import gc
import importlib
import os
import signal
import sys
import warnings
from types import FunctionType

from .._errors import is_users
from .._respondent import Respondent
from .._streams import LOCK
from . import sandbox
from .bench import Bench, UnfitError, done
from .child import Channel, Child
from .strategy import Repair
from .wording import Advice

UNTRIED = "no edit is offered, since"
NO_SANDBOX = f"{UNTRIED} edited code runs only in a sandbox, and that needs Linux with seccomp."
LOST = f"{UNTRIED} edited code runs in a sandbox, and the game does not run there."


class Standby:
    """The user's side of it."""

    def __init__(self, client: Respondent) -> None:
        self._client = client
        self._child: Child | None = None
        #: What to say if there is no child.
        self._why_not = NO_SANDBOX
        self.is_busy = False

    def start(self) -> None:
        if not sandbox.is_available():
            return
        # The other threads end in the child. Without these references their objects would be
        # finalised there, before it is cut off, and might flush or remove a file.
        everything = gc.get_objects()
        with LOCK, warnings.catch_warnings(), contextlib.suppress(OSError, RuntimeError):
            # Python warns of a fork beside other threads. A child that is stuck costs only the fix.
            warnings.simplefilter("ignore")
            self._child = Child(functools.partial(_stand_by, self._client))
        del everything

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.reap()
            self._child = None

    def reply(self, verb: str, words: list[str], seconds: float) -> str:
        """Has the copy answer a request, within `seconds`."""
        message = None
        if self._child:
            self._child.send((verb, words, list(sys.modules) if verb == "repair" else []))
            message = self._child.receive() if self._child.is_ready(seconds) else None
            self._why_not = LOST
        if message is None:
            self.close()
            self.is_busy = verb not in ("repair", "marks")
            return f"error {self._why_not}" if self.is_busy else f"{verb} {done(self._why_not)}"
        reply, is_done = message
        self.is_busy = not is_done
        if is_done:
            self.close()
        return str(reply)


def _stand_by(client: Respondent, engine: Channel) -> None:
    """All that the copy does."""
    # Ctrl-C reaches the whole group, and the user's process then ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGSYS, lambda *_: os._exit(0))
    try:
        box = sandbox.Sandbox(keep=engine.files())
    except OSError:
        engine.send((f"repair {done(NO_SANDBOX)}", True))
        engine.receive()
        return
    _, request, modules = engine.receive()
    _prepare(modules)
    client.count_nodes("lost-pruning" in request)
    bench = Bench(client, engine, box)
    try:
        advice = Repair(bench, client, request).run()
    except UnfitError as why:
        advice = Advice(f"{UNTRIED} {why}")
    except Exception as error:
        advice = Advice(f"the search for a fix broke down, so please report this: {error!r}")
    bench.finish(done(*advice))


def _prepare(modules: list[str]) -> None:
    """Silences the process, and gives it the modules that were imported since it was made."""
    sys.settrace(None)
    sys.setprofile(None)
    sys.breakpointhook = lambda *_, **__: None
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = open(1, "w", errors="replace", closefd=False)  # noqa: SIM115
    warnings.simplefilter("ignore")
    for name in modules:
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    if logging := sys.modules.get("logging"):
        logging.disable()
    # A cache that was filled before the check would answer for an edit.
    for cache in gc.get_objects():
        if type(cache) is type(is_users):
            function = cache.__wrapped__
            if type(function) is FunctionType and is_users(function.__code__.co_filename):
                cache.cache_clear()
