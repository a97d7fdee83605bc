"""What an edit is, and how likely a slip it undoes."""

import enum
from dataclasses import dataclass

from .source import Source, Splice


class Oddity(float, enum.Enum):
    """How seldom people make the slip that an edit undoes. The less odd edit goes first."""

    #: `>=` for `>`, `max` for `min`, `alpha` for `beta`.
    CLASSIC = 1.0
    COMMON = 1.5
    LIKELY = 2.0
    POSSIBLE = 2.5
    RARE = 3.0
    #: A variable that has nothing to do with the one that it replaces.
    FAR_FETCHED = 4.5
    #: Something was left out. There are many of these, so they are tried last.
    OMISSION = 5.0


@dataclass(frozen=True, eq=False)
class Edit:
    source: Source
    splices: tuple[Splice, ...]
    oddity: float
    #: What it takes out, such as "the cut-off", if that is all that it does.
    drops: str | None = None

    @property
    def lines(self) -> list[int]:
        """Where each of its parts starts."""
        return sorted({self.source.line_at(splice.start) for splice in self.splices})

    @property
    def span(self) -> set[int]:
        """Every line that it touches."""
        line_at = self.source.line_at
        ends = ((line_at(start), line_at(max(start, end - 1))) for start, end, _ in self.splices)
        return {line for first, last in ends for line in range(first, last + 1)}

    def joined(self, other: "Edit") -> "Edit | None":
        """Both at once, unless they overlap or lie in two files."""
        is_apart = all(
            one.end <= two.start or two.end <= one.start
            for one in self.splices
            for two in other.splices
        )
        if other.source is not self.source or not is_apart:
            return None
        drops = self.drops if self.drops == other.drops else None
        return Edit(self.source, self.splices + other.splices, self.oddity + other.oddity, drops)
