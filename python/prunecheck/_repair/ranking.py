"""Tells a fix from an edit that only hides a bug, when both make the search right.

An edit hides a bug by switching something off, so the search then does more work, or leaves some of
its code unused. The best edit is therefore the one with the fewest nodes, and of those the one that
undoes the commonest slip. It is no fix if leaving a statement out does as well.
"""

from collections.abc import Iterable

from .coverage import Line, Meter
from .edit import Edit
from .pool import Case, Pool
from .suspects import Suspects

#: An edit is out of the race once it has this many times the leader's nodes, and this many more.
BEHIND, SLACK = 1.3, 30
#: A bug may be all that runs a rare line or two. It is not all that runs this many.
MANY_LINES = 3


class Race:
    """Counts the nodes of some edits, on cases that each must get right."""

    def __init__(self, pool: Pool, suspects: Suspects) -> None:
        self._pool, self._suspects = pool, suspects
        #: `None` is a wrong answer.
        self._nodes: dict[tuple[Edit, Case], int | None] = {}

    def run(self, edits: Iterable[Edit], cases: list[Case]) -> dict[Edit, int]:
        """Those that are right and not far behind, with their nodes. The best is the first."""
        finished: dict[Edit, list[int]] = {}
        for edit in edits:
            leader = min(finished.values(), key=lambda totals: totals[-1], default=None)
            totals = [0]
            for case in cases:
                nodes = self._count(edit, case)
                totals.append(totals[-1] + (nodes or 0))
                if nodes is None or (leader and totals[-1] > leader[len(totals) - 1] * BEHIND + SLACK):
                    break
            else:
                finished[edit] = totals
        order = sorted(finished, key=lambda edit: (finished[edit][-1], not edit.drops, edit.oddity))
        return {edit: finished[edit][-1] for edit in order}

    def _count(self, edit: Edit, case: Case) -> int | None:
        if (edit, case) not in self._nodes:
            meter = Meter(counted=self._suspects.nodes)
            is_right = self._pool.right(case, edit, meter)
            self._nodes[edit, case] = meter.nodes if is_right else None
        return self._nodes[edit, case]

    def is_wrong(self, edit: Edit) -> bool:
        return any(one is edit and nodes is None for (one, _), nodes in self._nodes.items())

    def unused(self, edit: Edit, before: list[Case], after: list[Case]) -> list[Line]:
        """The lines that the search ran in some cases, and with the edit runs in none."""
        lines_of, meter = self._suspects.lines_of, Meter(traced=self._suspects.functions)
        edited = {(edit.source.file, line) for line in edit.span}
        ran = {line for case in before for line in lines_of(case)} - edited
        for case in after:
            if ran <= meter.lines:
                break
            self._pool.right(case, edit, meter)
        unused = ran - meter.lines
        were_of_use = any(unused & lines_of(case) for case in before if not case.wrong)
        return sorted(unused) if were_of_use or len(unused) >= MANY_LINES else []
