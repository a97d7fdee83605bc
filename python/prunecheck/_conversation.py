"""Carries the engine's requests to a client, under a clock, and leaves the process as it was."""

import contextlib
import io
import json
from typing import IO

from . import _luck
from ._eager import eagerly
from ._progress import Progress
from ._repair import Standby
from ._respondent import MARK, Respondent, escaped
from ._rules import WORDS_A_MOVE
from ._streams import diverted, nowhere
from ._twins import Twins
from ._watchdog import Late, Watchdog

#: The seconds for a request other than a search, and more for each move that it plays.
PATIENCE = 20.0
MOVE_TIME = 0.1


def converse(
    client: Respondent, requests: IO[str], replies: IO[str], *, is_quiet: bool, timeout: float = 0
) -> str | None:
    """Answers until the requests end, or until the verdict comes, which it returns.

    A long `timeout` gives the rules more time too.
    """
    with contextlib.ExitStack() as stack:
        progress = Progress()
        stack.callback(progress.show, "")
        stack.enter_context(_luck.borrowed())
        stack.enter_context(diverted("stdin", io.StringIO()))
        if is_quiet:
            stack.enter_context(diverted("stdout", stack.enter_context(nowhere())))
        watchdog = stack.enter_context(Watchdog())
        standby = stack.enter_context(contextlib.closing(Standby(client)))
        twins = stack.enter_context(contextlib.closing(Twins(client)))
        for request in eagerly(requests):
            if request.startswith("verdict "):
                progress.withdraw()
                return request.removeprefix("verdict ")
            verb, *words = request.split()
            if verb == "progress":
                progress.show(json.loads(request.removeprefix(verb)))
                continue
            seconds = _seconds(client, verb, words, timeout)
            if verb == "twin":
                reply = f"twin {twins.start()}"
            elif verb in ("repair", "marks") or standby.is_busy:
                reply = standby.reply(verb, words, seconds + PATIENCE)
            else:
                reply = _reply_in_time(client, watchdog, verb, words, seconds)
            replies.write(f"{MARK} {reply}\n")
            replies.flush()
            if verb == "hello" and client.wants_fixes:
                standby.start()
    return None


def _seconds(client: Respondent, verb: str, words: list[str], timeout: float) -> float:
    if verb == "search":
        return client.patience(words)
    return max(PATIENCE, timeout) + MOVE_TIME * len(words) / WORDS_A_MOVE


def _reply_in_time(
    client: Respondent, watchdog: Watchdog, verb: str, words: list[str], seconds: float
) -> str:
    try:
        return watchdog.run(seconds, client.reply, verb, words)
    except Late as late:
        what = (
            "it answered too late" if verb == "search" else f"the rules took over {seconds:.0f} s"
        )
        if place := str(late):
            what = "it was stopped at" if verb == "search" else f"{what}, and were stopped at"
        return "late " + escaped(f"{what}\n{place}")
