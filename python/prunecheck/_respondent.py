"""What answers the engine's requests, for a search or for a player."""

import contextlib
from collections.abc import Callable
from typing import Any

from ._debugger import is_quitting
from ._errors import CallbackError, GlueError
from ._search import BadAnswer

VERSION = 1
MARK = "@prunecheck"


class SearchError(Exception):
    """The search raised an error."""


class Respondent:
    def __init__(self) -> None:
        #: What answers each request, given its other words.
        self.verbs: dict[str, Callable[[list[str]], str]] = {}
        #: What is entered around each call of the user's search.
        self.around: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext
        self.wants_fixes = True

    def reply(self, verb: str, words: list[str]) -> str:
        try:
            return f"{verb} {self.verbs[verb](words)}"
        except (CallbackError, SearchError) as error:
            if error.__context__ and is_quitting(error.__context__):
                raise error.__context__ from None
            return "raised " + escaped(str(error))
        except BadAnswer as result:
            return "bad " + escaped(str(result))
        except GlueError as error:
            return "error " + escaped(str(error))

    def position(self, name: str) -> Any:
        """The position of a finding, by what the verdict calls it."""
        raise NotImplementedError

    def patience(self, search: list[str]) -> float:
        """The seconds that a request to search allows."""
        return float(search[-1])

    def wander(self, seed: int, longest: int, *, scores: bool) -> None:
        """Runs the user's rules, if it has any. No edit is tried on what runs here."""

    def count_nodes(self, is_wanted: bool) -> None:
        """Switches the counting of nodes, if it has any."""


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", " ")
