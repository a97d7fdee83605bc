"""Has the engine put a case to the search, which answers in a child that is then thrown away."""

import dataclasses
import json
import signal
import time
from collections.abc import Sequence
from pathlib import Path

from .._errors import is_users
from .._fork.child import Channel, Child
from .._fork.sandbox import Sandbox
from .._respondent import Respondent
from .._results import Fix
from .attempt import Attempt, End, Setup
from .coverage import Line

#: The seconds that a late child gets to say where it was, and those for a request to the rules.
GRACE, PATIENCE = 0.1, 5.0
#: A call is limited by the processor's time, which a busy machine does not use up. One that waits
#: is stopped after this many seconds more.
WAITING = 1.0


class UnfitError(Exception):
    """The search as it stands cannot run in a sandbox. The message says why."""


class Bench:
    def __init__(self, client: Respondent, engine: Channel, sandbox: Sandbox) -> None:
        self._client, self._engine, self._sandbox = client, engine, sandbox
        #: The request that is yet to be answered.
        self._verb = "repair"
        self._child: Child | None = None
        #: The last child is reaped only when the next has ended, which saves waiting for it.
        self._dying: Child | None = None
        self._setup = Setup((), 0)
        #: How the latest case went wrong, if it did, and the user's line that was running then.
        self.end, self._place = End.ANSWERED, ""
        #: The longest call of that case.
        self.seconds = 0.0

    def ask(self, step: str, setup: Setup) -> int:
        """Answers the engine's requests about a case, until it gives its count.

        Raises:
            UnfitError: If the search needs more than a sandbox has, with no edit.
        """
        self._setup, self.end, self.seconds = setup, End.ANSWERED, 0.0
        reply = f"{self._verb} {step}"
        while True:
            self._engine.send((reply, False))
            self._verb, words, _ = self._engine.receive()
            if self._verb == "marks":
                break
            if self._verb == "search" and not self._child:
                self._child = Child(self._serve)
            if self._child:
                reply = self._pass_on(self._child, words)
            else:
                reply = self._client.reply(self._verb, words)
        self._end_child()
        if not setup.edit and self.end in (End.REFUSED, End.CRASHED):
            raise self._unfit()
        return int(words[0])

    def require_like(self, verdict: str) -> None:
        """Fails if the latest case ended in a way that the finding did not."""
        usual = {"time-limit": End.LATE, "runtime-error": End.RAISED}.get(verdict)
        if self.end not in (End.ANSWERED, usual):
            raise self._unfit()

    def finish(self, step: str) -> None:
        self._end_child()
        self._reap()
        # After an error of our own, the engine may still be in the middle of a case.
        while self._verb not in ("repair", "marks"):
            self._engine.send(("error", False))
            self._verb, *_ = self._engine.receive()
        self._engine.send((f"{self._verb} {step}", True))

    def _unfit(self) -> UnfitError:
        deed = self.end.value.format(seconds=self._setup.seconds)
        return UnfitError(f"edited code runs in a sandbox, and the search {deed}{self._place}.")

    def _pass_on(self, child: Child, words: list[str]) -> str:
        is_search, begun = self._verb == "search", time.monotonic()
        child.send((self._verb, words))
        seconds = (
            min(self._setup.seconds + WAITING, self._client.patience(words))
            if is_search
            else PATIENCE
        )
        is_late = not child.is_ready(seconds)
        if is_late:
            child.signal(signal.SIGTERM)
        message = child.receive() if child.is_ready(GRACE) else None
        name, reply, stack, notes = message or (End.CRASHED.name, "", [], None)
        self.seconds = max(self.seconds, (time.monotonic() - begun) * is_search)
        if notes is not None and self._setup.observer:
            self._setup.observer.take(notes)
        end = End.LATE if is_late and name != End.REFUSED.name else End[name]
        if end is not End.ANSWERED:
            self.end, self._place = end, _place(stack)
        if end in (End.ANSWERED, End.RAISED):
            return str(reply)
        self._end_child()
        # The engine asks no more of a case after this.
        return "late" if is_search else "error"

    def _end_child(self) -> None:
        if self._child:
            self._child.kill()
            self._reap()
            self._child, self._dying = None, self._child

    def _reap(self) -> None:
        if self._dying:
            self._dying.reap()
            self._dying = None

    def _serve(self, parent: Channel) -> None:
        self._engine.close()
        self._sandbox.seal()
        Attempt(self._client, parent, self._setup).serve()


def _place(stack: list[Line]) -> str:
    """The inmost of the user's lines."""
    theirs = (f" ({Path(file).name} line {line})" for file, line in stack[::-1] if is_users(file))
    return next(theirs, "")


def done(text: str, fixes: Sequence[Fix] = ()) -> str:
    """The last step, which gives the engine the finding's fix."""
    return "done " + json.dumps({"text": text, "edits": list(map(dataclasses.asdict, fixes))})
