"""Copies of the user's process that play the rules for the reference, on cores of their own."""

import functools
import os
import sys

from ._fork import copy_of_process, shut_in, silence
from ._fork.child import Channel, Child
from ._respondent import MARK, Respondent


class Twins:
    """The user's side of them. The engine talks to each one directly, and kills it when done."""

    def __init__(self, client: Respondent) -> None:
        self._client = client
        self._children: list[Child] = []

    def start(self) -> str:
        """Gives its process id, the path to read it at and the path to write to, or nothing."""
        # A debugger, or a tool that measures coverage, must see every call of the rules.
        child = None if sys.gettrace() else copy_of_process(functools.partial(_serve, self._client))
        if not child:
            return ""
        self._children.append(child)
        paths = [f"/proc/{os.getpid()}/fd/{file}" for file in child.files()]
        return "\t".join([str(child.pid), *paths])

    def close(self) -> None:
        for child in self._children:
            child.kill()
            child.reap()


def _serve(client: Respondent, engine: Channel) -> None:
    """All that a twin does."""
    shut_in(engine)
    silence()
    incoming, outgoing = engine.files()
    with (
        open(incoming, encoding="utf-8") as requests,
        open(outgoing, "w", encoding="utf-8", errors="replace") as replies,
    ):
        for request in requests:
            verb, *words = request.split()
            replies.write(f"{MARK} {client.reply(verb, words)}\n")
            replies.flush()
