"""Says which of two edits is the likelier fix, when both make the search right."""

import math
import statistics
from collections.abc import Mapping
from typing import NamedTuple

from .edit import Edit

#: Twice the nodes count against an edit as much as this oddity does.
TWICE_THE_NODES = 6.0
#: An edit is a rival of the best if its score is this close: a third more nodes on another line,
#: and 3% more on the same line, where less hangs on the result.
CLOSE, TIED = 2.5, 0.25


class Ranked(NamedTuple):
    edit: Edit
    #: Lower is better.
    score: float
    #: Its nodes, over those of the search as it stands.
    growth: float


def cost(edit: Edit, work: float) -> float:
    """An edit that only hides a bug mostly does so by pruning less, so work counts against it."""
    return edit.oddity + TWICE_THE_NODES * math.log2(work or 1e-9)


def rivals(ranked: list[Ranked]) -> list[Ranked]:
    """The best edit, the best on another line and the next on its own, if either of those is close.
    An edit that only takes a line out prunes less by its nature, so it is no rival."""
    if not ranked or ranked[0].edit.drops:
        return []
    best, *others = [one for one in ranked if not one.edit.drops]
    line = best.edit.lines
    apart = [one for one in others if one.edit.lines != line and one.score < best.score + CLOSE]
    beside = [one for one in others if one.edit.lines == line and one.score < best.score + TIED]
    return [best, *apart[:1], *beside[:1]] if apart or beside else []


def beats(edit: Edit, nodes: Mapping[str, int], best: Edit, bests: Mapping[str, int]) -> bool:
    """Whether an edit prunes enough more than the best so far, by their nodes on each case.

    Each case on which they differ has an equal say, so that one large case cannot decide alone.
    """
    ratios = [
        (nodes[case] or 1) / (bests[case] or 1) for case in nodes if nodes[case] != bests[case]
    ]
    ratio = statistics.geometric_mean(ratios or [1])
    return ratio < 1 and cost(edit, ratio) < cost(best, 1)
