"""What a check returns or raises."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._display import display, is_notebook, wants_colour


@dataclass(frozen=True, kw_only=True, repr=False)
class Passed:
    """What a check that passed has covered. It prints as two or three lines.

    Attributes:
        compared: The positions held against the reference. Never zero.
        skipped: The positions too large for the reference.
        depth: The greatest depth that was compared, if the check has a depth.
        at_full_depth: How many were compared at the depth that the check was given.
        earliest: The fewest moves from a start to a compared position.
        slow_wins: How often the move chosen won, but another would have won sooner.
        endings: How many were just before the end of a game, by its result: "max", "min" or "draw".
            The result is the sign of the last score.
        longest: The moves of the longest of those games.
        wins: How many wins it took, by the moves that it takes to see each.
        blocks: The same for the losses that it stopped.
        message: What was shown, and the most useful thing that was not.
        details: All that was and was not shown, in words.
    """

    compared: int
    skipped: int
    depth: int | None
    at_full_depth: int
    earliest: int
    slow_wins: int
    endings: Mapping[str, int] = field(default_factory=dict, hash=False)
    longest: int = 0
    wins: Mapping[int, int] = field(default_factory=dict, hash=False)
    blocks: Mapping[int, int] = field(default_factory=dict, hash=False)
    message: str
    details: str = ""
    _html: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str | None:
        return self._html or None


@dataclass(frozen=True, kw_only=True)
class Fix:
    """A small edit that makes the search right on every position tried.

    Attributes:
        file: The path of your file.
        line: The first line that it changes.
        diff: The lines that it takes out, after `-`, and those that it puts in, after `+`.
    """

    file: str
    line: int
    diff: str = ""


class Mismatch(AssertionError):
    """The search, or the rules, are wrong. The message says where and how.

    Attributes:
        verdict: What is wrong, such as "wrong-move".
        position: The shrunk position, as your own object or as a `Position`.
        replay: What to give `check` as `replay=`, if one position shows the fault.
        fixes: Edits that make the search right, the best first. It may be empty.
        details: The message, with all else that is known of the finding.
    """

    __module__ = "prunecheck"

    def __init__(
        self, message: str, verdict: str = "", position: Any = None, replay: str | None = None
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.position = position
        self.replay = replay
        self.fixes: list[Fix] = []
        self.details: str = message
        self._coloured = self._html = ""
        self._is_displayed = False

    def __str__(self) -> str:
        # Only the interpreter's own report gets colour, so none reaches a log or a comparison.
        is_uncaught = getattr(sys, "last_value", None) is self
        return (self._coloured if is_uncaught and wants_colour() else "") or super().__str__()

    def _repr_html_(self) -> str | None:
        return self._html or None

    def _add_note(self, text: str) -> None:
        line = f"\n  note:      {text}"
        super().__init__(self.args[0] + line)
        self.details += line
        self._coloured += line if self._coloured else ""
        self._html += f"<p>Note: {text}.</p>" if self._html else ""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        if not (self._html and is_notebook()):
            return [f"Mismatch: {self}"]
        # IPython asks again, for its history.
        if not self._is_displayed:
            display({"text/html": self._html, "text/plain": str(self)})
        self._is_displayed = True
        return [f"Mismatch: {self.verdict}"]


class NoVerdict(Exception):
    """The check could not tell whether the search is right. The message says what to change."""

    __module__ = "prunecheck"

    def _render_traceback_(self) -> list[str]:
        return [f"NoVerdict: {self}"]
