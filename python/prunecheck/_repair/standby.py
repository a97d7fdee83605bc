"""A copy of the user's process from before the search first ran, which does the search for a fix.

It has none of the wrong values that the check put into the search's tables. While it is busy, the
user's process only passes the engine's requests on.
"""

import contextlib
import functools
import gc
import importlib
import sys
from types import FunctionType

from .._errors import is_users
from .._fork import copy_of_process, shut_in, silence
from .._fork.child import Channel, Child
from .._respondent import Respondent
from .bench import Bench, UnfitError, done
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
        self._child = copy_of_process(functools.partial(_stand_by, self._client))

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
    try:
        box = shut_in(engine)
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
    silence()
    for name in modules:
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    # One of those may be `logging`.
    silence()
    # A cache that was filled before the check would answer for an edit.
    for cache in gc.get_objects():
        if type(cache) is type(is_users):
            function = cache.__wrapped__
            if type(function) is FunctionType and is_users(function.__code__.co_filename):
                cache.cache_clear()
