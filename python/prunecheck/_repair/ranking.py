"""Tells a fix from an edit that only hides a bug, when both make the search right.

An edit hides a bug by switching something off. The search then has no fewer nodes than it has with
a statement left out, or it leaves some of its lines unused. Of the other edits, those with about
the fewest nodes are left, and of those the one that undoes the commonest slip.
"""

import itertools
from collections.abc import Iterable

from .coverage import Line, Meter
from .edit import Edit, Oddity
from .pool import Case, Pool
from .suspects import Suspects

#: An edit is out once it has this many times the leader's nodes. Before the last case, it takes
#: this many times as many, and this many more.
BEHIND, FAR_BEHIND, SLACK = 1.3, 3, 100
#: This many of the edits that lead on the small cases are counted on the others too.
FINALISTS = 4
#: An edit that prunes a little more than a likelier one may do so by being wrong now and then.
ABOUT_AS_MANY = 1.05
#: A bug may be all that runs a rare line or two. It is not all that runs this many.
MANY_LINES = 3
#: The lines of the finalists are compared on this many cases.
SAMPLED = 8


class Ranking:
    """`small` has the cases that every edit is counted on, and `rest` those for the finalists."""

    def __init__(self, pool: Pool, suspects: Suspects, small: list[Case], rest: list[Case]) -> None:
        self._pool, self._suspects, self._small, self._rest = pool, suspects, small, rest
        self._nodes: dict[tuple[Edit, Case], int] = {}
        self._lines: dict[Edit, set[Line]] = {}
        self._unused: dict[Edit, list[Line]] = {}
        #: The edits that have been found wrong.
        self.wrong: set[Edit] = set()

    def leaders(self, edits: Iterable[Edit]) -> list[Edit]:
        """Those that are right on the small cases and not far behind, the fewest nodes first."""
        finished: dict[Edit, list[int]] = {}
        for edit in edits:
            leader = min(finished.values(), key=lambda totals: totals[-1], default=None)
            totals: list[int] = []
            for total in itertools.accumulate(self._count(edit, case) for case in self._small):
                most = leader and min(leader[len(totals)] * FAR_BEHIND, leader[-1] * BEHIND) + SLACK
                if edit in self.wrong or (most and total > most):
                    break
                totals.append(total)
            else:
                finished[edit] = totals
        fewest = min((totals[-1] for totals in finished.values()), default=0)
        close = [edit for edit, totals in finished.items() if totals[-1] <= fewest * BEHIND]
        return sorted(close, key=lambda edit: (finished[edit][-1], edit.oddity))

    def best(self, leaders: list[Edit]) -> list[Edit]:
        """The best, and any on other lines that it ties with. It may only switch something off.

        There is none if a finalist is wrong, since that may have kept a right edit out.
        """
        drop = next((edit for edit in leaders if edit.drops), None)
        sound = [edit for edit in leaders if not edit.drops]
        likeliest = sorted(sound, key=lambda edit: edit.oddity)
        finalists = [
            *itertools.islice((edit for edit in sound if not self.unused(edit)), FINALISTS),
            *itertools.islice(
                (edit for edit in likeliest if not self.unused(edit)), FINALISTS // 2
            ),
        ]
        counted = [*filter(None, [drop]), *finalists] or leaders[:1]
        nodes = {edit: self._total(edit) for edit in counted}
        if self.wrong & nodes.keys():
            return []
        mending = [
            edit for edit in finalists if not drop or nodes[edit] * _lead(edit) < nodes[drop]
        ]
        if not mending:
            return counted[:1]
        # What a technique saves may not show at this size, and then to leave it unused is quickest.
        lines = {edit: len(self._lines_with(edit)) for edit in mending}
        whole = [edit for edit in lines if lines[edit] > max(lines.values()) - MANY_LINES]
        fewest = min(nodes[edit] for edit in whole)
        close = (edit for edit in whole if nodes[edit] <= fewest * ABOUT_AS_MANY)
        best = min(close, key=lambda edit: (edit.oddity, nodes[edit]))
        ties = (one for one in whole if (nodes[one], one.oddity) == (nodes[best], best.oddity))
        return [best, *(edit for edit in ties if edit.lines != best.lines)]

    def _total(self, edit: Edit) -> int:
        return sum(self._count(edit, case) for case in self._small + self._rest)

    def _count(self, edit: Edit, case: Case) -> int:
        if (edit, case) not in self._nodes and edit not in self.wrong:
            meter = Meter(counted=self._suspects.nodes)
            if not self._pool.right(case, edit, meter):
                self.wrong.add(edit)
            self._nodes[edit, case] = meter.nodes
        return self._nodes.get((edit, case), 0)

    def _lines_with(self, edit: Edit) -> set[Line]:
        """Those that run on the first few cases."""
        if edit not in self._lines:
            meter = Meter(traced=self._suspects.functions)
            for case in self._small[:SAMPLED]:
                self._pool.right(case, edit, meter)
            self._lines[edit] = meter.lines
        return self._lines[edit]

    def unused(self, edit: Edit) -> list[Line]:
        """The lines that the search ran as it stood, and with the edit runs in no case."""
        if edit not in self._unused:
            lines_of, meter = self._suspects.lines_of, Meter(traced=self._suspects.functions)
            edited = {(edit.source.file, line) for line in edit.span}
            ran = {line for case in self._small for line in lines_of(case)} - edited
            meter.lines = self._lines_with(edit)
            for case in self._small[SAMPLED:] + self._rest:
                if not ran <= meter.lines:
                    self._pool.right(case, edit, meter)
            unused = ran - meter.lines
            were_of_use = any(unused & lines_of(case) for case in self._small if not case.wrong)
            self._unused[edit] = sorted(unused) if were_of_use or len(unused) >= MANY_LINES else []
        return self._unused[edit]


def _lead(edit: Edit) -> float:
    """Of the many edits that add something, one may prune a little by chance."""
    return ABOUT_AS_MANY**2 if edit.oddity >= Oddity.OMISSION else 1
