"""What a check returns or raises."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True, repr=False)
class Passed:
    """What a check that passed has covered. It prints as a few sentences.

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
        message: All of this in words, with what is known of the rules.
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

    def __repr__(self) -> str:
        return self.message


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


class NoVerdict(Exception):
    """The check could not tell whether the search is right. The message says what to change."""

    __module__ = "prunecheck"
