"""Screens the edits, ranks those that survive, and confirms the best, within the time."""

import time
from collections.abc import Iterable

from .._respondent import Respondent
from .._results import Fix
from . import wording
from .bench import Bench
from .coverage import Meter
from .edit import Edit
from .pool import FOUND, PLENTY_WRONG, Pool
from .ranking import Ranked, beats, cost, rivals
from .suspects import Suspects
from .wording import Cure

#: The shares of the time by which each stage ends. The best edit is confirmed even in overtime.
SURVEYED, TRACED, SCREENED, RANKED, WIDENED = 0.1, 0.17, 0.6, 0.7, 0.82
PLAYED_OFF, OVERTIME = 1.2, 1.5
#: An edit is screened on this many cases, those that the search gets wrong first.
SCREENING_CASES = 6
#: An edit that only takes a line out is screened as early as one that is this much less odd, since
#: the others are measured against it.
HEAD_START = 2.1
#: Where no edit is enough, this many that help are each tried with a second one.
MOST_HALVES = 3
#: Nodes are counted on cases that together take about this long. To ask one takes some time too.
RANKING_TIME, ASKING_TIME = 0.15, 0.005
#: A suspect line counts for so little. It rests on a few cases, and the nodes are exact.
SUSPECT_LINE = 0.05
#: On little evidence, an edit must prune this much more than the search does without some line.
CLEARLY_MORE = 1.05
#: An edit is confirmed on this many large cases, on at least this many positions, and at most on
#: about this many new ones.
LARGE_CASES, FEWEST_POSITIONS, FRESH_POSITIONS = 2, 10, 300
MOST_FIXES = 3
#: A player's edit must mend this many wrong moves.
WRONG_MOVES = 20


class Repair:
    """One search for a fix. `run` gives the text for the finding, and leaves the `fixes`."""

    def __init__(self, bench: Bench, client: Respondent, seconds: float, verdict: str) -> None:
        self.pool = Pool(bench, seconds, hangs=verdict == "time-limit")
        self.suspects = Suspects(self.pool, client)
        self._verdict = verdict
        self._fewest_wrong = WRONG_MOVES if client.is_player else 0
        self.fixes: list[Fix] = []
        self.tried = 0
        #: Whether an edit that had not failed was left for lack of time.
        self.is_unsettled = False

    def run(self) -> str:
        """Raises `UnfitError` if the search as it stands cannot run in a sandbox."""
        pool, suspects = self.pool, self.suspects
        pool.add(FOUND)
        pool.bench.require_like(self._verdict)
        if not pool.marks().wrong:
            return ""
        while pool.spent() < SURVEYED and pool.grow():
            pass
        suspects.find(TRACED)
        candidates = suspects.edits(suspects.shown)
        # The file may have been mended since it was imported.
        if not candidates or not pool.again(pool.cases[0]).wrong:
            return ""
        suspects.trace(TRACED)

        candidates.sort(key=lambda edit: self._prior(edit) - HEAD_START * bool(edit.drops))
        survivors, halves = self._screen(candidates)
        tried = self.tried
        # A second bug need not lie in what the shrunk case runs.
        others = sorted(suspects.edits(), key=self._prior) if halves and not survivors else []
        for half in halves:
            if not survivors:
                survivors, _ = self._screen(filter(None, map(half.joined, others)))
        if survivors and (cures := self._confirm(self._rank(survivors))):
            self.fixes = list(map(wording.fix, cures))
            return wording.cured(cures, len(candidates) - tried)

        suspects.trace(WIDENED)
        none = wording.uncured(tried, len(candidates), suspects.functions)
        lines = [
            wording.UNSETTLED if self.is_unsettled else none,
            wording.suspects(*suspects.only_in_failing()),
        ]
        return "\n".join(filter(None, lines))

    def _prior(self, edit: Edit) -> float:
        return edit.oddity - self.suspects.suspicion(edit)

    def _screen(self, candidates: Iterable[Edit]) -> tuple[dict[Edit, float], list[Edit]]:
        """The edits that are right on some cases, each with the seconds that it took. Then those
        that are right on the first, and spoil nothing."""
        pool = self.pool
        found, *others = pool.cases
        others.sort(key=lambda case: (not case.marks.wrong, case.seconds))
        right = [case for case in others if not case.marks.wrong][: 4 * SCREENING_CASES]
        screen = others[:SCREENING_CASES]
        survivors: dict[Edit, float] = {}
        halves: list[Edit] = []
        for edit in candidates:
            # While there is nothing to rank, the time for that goes to more edits.
            if pool.spent() > (SCREENED if survivors or halves else RANKED):
                break
            self.tried, begun = self.tried + 1, time.monotonic()
            stop = pool.first_wrong(edit, [found, *screen])
            if stop is None:
                survivors[edit] = time.monotonic() - begun
            elif stop is not found:
                # A case that stops one edit is likely to stop the next.
                screen.sort(key=lambda case: case is not stop)
                is_wanted = len(halves) < MOST_HALVES and not edit.drops and stop.marks.wrong
                if is_wanted and not pool.first_wrong(edit, right):
                    halves.append(edit)
        return survivors, halves

    def _rank(self, survivors: dict[Edit, float]) -> list[Ranked]:
        """The best first, by their nodes on a few cases."""
        pool, left = self.pool, RANKING_TIME
        cases = pool.cases[:1]
        for case in sorted(pool.cases[1:], key=lambda case: -case.seconds):
            if case.seconds + ASKING_TIME <= left:
                cases.append(case)
                left -= case.seconds + ASKING_TIME

        def score(edit: Edit, work: float) -> float:
            return cost(edit, work) - SUSPECT_LINE * self.suspects.suspicion(edit)

        # Counting is slow, so the time that an edit took helps to say which to count first. It is
        # noisy, and counts for less than nodes do.
        order = sorted(survivors, key=lambda edit: score(edit, survivors[edit] ** (1 / 3)))
        # The best edit that takes a line out goes second. It exposes those that only disable one.
        if drop := next((edit for edit in order[1:] if edit.drops), None):
            order.insert(1, order.pop(order.index(drop)))
        nodes: dict[Edit, int] = {}
        for edit in order:
            if nodes and pool.spent() > (RANKED if len(nodes) > MOST_FIXES else WIDENED):
                self.is_unsettled = True
                break
            meter = Meter(self.suspects.functions, notes_lines=False)
            if stop := pool.first_wrong(edit, cases, meter):
                cases.sort(key=lambda case: case is not stop)
            else:
                nodes[edit] = max(meter.nodes, 1)
        usual = Meter(self.suspects.functions, notes_lines=False)
        for case in cases if nodes and not pool.hangs else []:
            pool.again(case, usual)

        def place(edit: Edit) -> tuple[float, bool]:
            """One that prunes no more than the search does without some line only switches that
            off, and goes after the edit that says so."""
            most = nodes[edit] * (1 if pool.marks().wrong >= PLENTY_WRONG else CLEARLY_MORE)
            drops = [score(one, nodes[one]) for one in nodes if one.drops and nodes[one] <= most]
            return max(score(edit, nodes[edit]), min(drops, default=0)), not edit.drops

        ranked = sorted(nodes, key=place)
        return [
            Ranked(edit, place(edit)[0], nodes[edit] / (usual.nodes or nodes[ranked[0]]))
            for edit in ranked
        ]

    def _widen(self) -> None:
        """Adds cases that no edit has met: large ones, and then small ones."""
        pool = self.pool
        for number in range(LARGE_CASES):
            if not number or pool.spent() < SCREENED:
                pool.add(f"large {number}")
        # Each is asked again of the best edit, and that must fit in too.
        enough, share = pool.marks().asked + FRESH_POSITIONS, (pool.spent() + WIDENED) / 2
        plenty = max(PLENTY_WRONG, self._fewest_wrong)
        while (marks := pool.marks()).asked < enough or marks.wrong < plenty:
            is_late = pool.spent() > (share if marks.asked >= FEWEST_POSITIONS else 1)
            if is_late or not pool.grow():
                break

    def _play_off(self, ranked: list[Ranked]) -> tuple[list[Ranked], set[Edit]]:
        """A few cases may favour an edit by chance, as when one side moves in all of them. So a
        close result is settled on every case. Gives the new order, and the edits found right."""
        meters: dict[Ranked, Meter] = {}
        for rival in rivals(ranked):
            if self.pool.spent() < PLAYED_OFF:
                meter = Meter(self.suspects.functions, notes_lines=False)
                if self.pool.first_wrong(rival.edit, self.pool.cases, meter):
                    ranked = [other for other in ranked if other is not rival]
                else:
                    meters[rival] = meter
        winner = None
        for rival, meter in meters.items():
            if not winner or beats(rival.edit, meter.counts, winner.edit, meters[winner].counts):
                winner = rival
        return sorted(ranked, key=lambda one: one is not winner), {one.edit for one in meters}

    def _confirm(self, ranked: list[Ranked]) -> list[Cure]:
        pool = self.pool
        if ranked:
            self._widen()
        cases, marks = list(pool.cases), pool.marks()
        if marks.asked < FEWEST_POSITIONS or marks.wrong < self._fewest_wrong:
            self.is_unsettled |= bool(ranked)
            return []
        ranked, right = self._play_off(ranked)
        cures: list[Cure] = []
        for edit, _, growth in ranked:
            if len(cures) == MOST_FIXES or any(cure.covers(edit, growth) for cure in cures):
                continue
            if edit not in right and pool.spent() > (WIDENED if cures else OVERTIME):
                self.is_unsettled = True
            elif edit not in right and (stop := pool.first_wrong(edit, cases)):
                cases.sort(key=lambda case: case is not stop)
            else:
                cures.append(Cure(edit, growth, marks, sum(case.is_large for case in cases)))
        return cures
