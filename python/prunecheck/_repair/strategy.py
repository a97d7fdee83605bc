"""Screens the edits, chooses one, and holds that to positions that played no part in the choice.

Each step is the same on every machine. If the time runs out, no edit is offered.
"""

import itertools
from collections.abc import Iterator

from .._respondent import Respondent
from . import wording
from .bench import Bench
from .edit import Edit, Oddity
from .pool import CASES_A_TOUR, Case, OutOfTimeError, Pool, right_in, wrong_in
from .ranking import Ranking
from .suspects import Suspects
from .wording import Advice

#: The small and the large cases that an edit is chosen on, and the fresh ones that confirm it.
SMALL, LARGE, FRESH_SMALL, FRESH_LARGE = 14, 1, 26, 4
#: An edit to the pruning gets this many times the fresh small cases.
FRESH_FOR_PRUNING = 3
#: A rare fault seldom shows on a new position, so up to this many near the finding's are asked.
NEARBY, FRESH_NEARBY = 120, 30
#: Both the choice and the fresh cases must have this many answers that the edit mends. Many edits
#: change a player's moves by the way, so those need more.
WRONG_VALUES, WRONG_MOVES = 3, 10
#: An edit is screened on this many cases besides the finding's.
SCREENING = 4
#: Where no edit is enough, this many that help are each tried with a second one.
MOST_HALVES = 2
#: This many edits may fail on fresh cases, each on its own, before the search is given up.
MOST_CHOICES = 3


class Repair:
    """One search for a fix."""

    def __init__(self, bench: Bench, client: Respondent, request: list[str]) -> None:
        seconds, self._verdict, self._culprit = request
        self._client = client
        self._pool = Pool(bench, float(seconds), hangs=self._verdict == "time-limit")
        self._enough = WRONG_VALUES if self._culprit == "search" else WRONG_MOVES
        #: The cases that edits are chosen on. The finding's is the first.
        self._small: list[Case] = []
        self._rest: list[Case] = []
        #: Those near the finding's that the search gets right.
        self._spare: list[Case] = []
        self._halves: list[Edit] = []
        self._tried = self._choices = 0

    def run(self) -> Advice:
        """Raises `UnfitError` if the search as it stands cannot run in a sandbox."""
        try:
            return self._search()
        except OutOfTimeError:
            return wording.UNSETTLED

    def _search(self) -> Advice:
        pool = self._pool
        self._small += pool.new("found", 1)
        pool.bench.require_like(self._verdict)
        if not wrong_in(self._small):
            return wording.RIGHT_AFRESH if self._culprit == "search" else wording.NOTHING
        self._small += pool.new("small", SMALL)
        self._small += self._failing(self._enough - wrong_in(self._small))
        self._suspects = Suspects(pool, self._client, self._small, self._culprit)
        self._ranking = Ranking(pool, self._suspects, self._small, self._rest)
        edits = self._suspects.edits()
        # The file may have been mended since it was imported.
        if not edits or pool.right(self._small[0], None):
            return wording.NOTHING

        survivors = self._screen([edit for edit in edits if edit.oddity < Oddity.OMISSION])
        # If the bug can be switched off, a rarer edit may do better than any of those.
        is_enough = not any(edit.drops for edit in survivors)
        advice = self._choose(survivors) if is_enough else None
        if advice and advice.fixes:
            return advice
        rarer = self._screen([edit for edit in edits if edit.oddity >= Oddity.OMISSION])
        if rarer or not is_enough:
            advice = self._choose(survivors + rarer)
        for pairs in self._pairs() if not advice and not pool.hangs else ():
            advice = advice or self._choose(self._screen(pairs))
        return advice or self._no_fix()

    def _failing(self, wanted: int) -> list[Case]:
        """Cases near the finding's, with so many wrong answers if they can be had."""
        failing: list[Case] = []
        for case in self._pool.new("found", NEARBY) if wanted > 0 else ():
            (failing if case.wrong else self._spare).append(case)
            if wrong_in(failing) >= wanted:
                break
        return failing

    def _screen(self, edits: list[Edit]) -> list[Edit]:
        """Those that are right on a few cases. The order of the cases only saves time."""
        pool, (found, *others) = self._pool, self._small
        if pool.hangs:
            # A hang is not shrunk, and most edits leave it hanging.
            found, *others = sorted(self._small, key=lambda case: (not case.wrong, case.patience))
        screen = sorted(others, key=lambda case: not case.wrong)[:SCREENING]
        survivors = []
        for edit in pool.in_turn(edits):
            stop = pool.first_wrong(edit, [found, *screen])
            if stop is None:
                survivors.append(edit)
            elif stop is not found:
                screen.sort(key=lambda case: case is not stop)
                self._halves.append(edit)
        self._tried += len(edits)
        return survivors

    def _pairs(self) -> Iterator[list[Edit]]:
        """Each edit that mends the finding and spoils nothing, with every common edit beside it."""
        right = [case for case in self._small if not case.wrong]
        halves = filter(_is_common, list(self._halves))
        harmless = (edit for edit in halves if not self._pool.first_wrong(edit, right))
        for half in itertools.islice(harmless, MOST_HALVES):
            # A second bug need not lie in what the finding's case runs.
            others = filter(_is_common, self._suspects.edits(anywhere=True))
            yield list(filter(None, map(half.joined, others)))

    def _choose(self, edits: list[Edit]) -> Advice | None:
        pool, ranking = self._pool, self._ranking
        while self._choices < MOST_CHOICES:
            pool.progress = wording.RANKING
            leaders = ranking.leaders(edits)
            if not leaders:
                return None
            self._rest += [] if self._rest else self._endings_and(LARGE)
            if best := ranking.best(leaders):
                pool.progress = wording.CONFIRMING
                fresh = self._fresh(prunes=any(edit.drops for edit in edits))
                if not (stop := pool.first_wrong(best[0], fresh)):
                    return self._advice(best, fresh)
                self._small.append(stop)
                ranking.wrong.add(best[0])
                self._choices += 1
        return None

    def _endings_and(self, large: int) -> list[Case]:
        return [*self._pool.new("ending", CASES_A_TOUR), *self._pool.new("large", large)]

    def _fresh(self, *, prunes: bool) -> list[Case]:
        """An edit to the pruning is the likeliest to be wrong only now and then."""
        small = FRESH_SMALL * (FRESH_FOR_PRUNING if prunes else 1)
        fresh = [*self._pool.new("small", small), *self._endings_and(FRESH_LARGE)]
        # Where the line that is wrong seldom runs, it runs near the finding.
        fresh += self._pool.new("found", FRESH_NEARBY if wrong_in(fresh) < FRESH_NEARBY else 0)
        return fresh + self._failing(self._enough - wrong_in(fresh))

    def _advice(self, edits: list[Edit], fresh: list[Case]) -> Advice:
        """On the best edit, which is right on every case."""
        best, *ties = edits
        if best.drops:
            return wording.switched_off(best)
        if unused := self._ranking.unused(best):
            return wording.fallen_back(best, unused)
        if not wrong_in(fresh) or wrong_in(self._small + self._rest + fresh) < 2 * self._enough:
            return wording.TOO_RARE
        second = next((edit for edit in ties if not self._pool.first_wrong(edit, fresh)), None)
        return wording.cured(best, second, fresh)

    def _no_fix(self) -> Advice:
        cases = self._small + self._spare
        if 0 < right_in(cases) < wording.ENOUGH_RIGHT:
            cases += self._pool.new("small", FRESH_SMALL)
        lines = self._suspects.only_in_failing(cases)
        return wording.uncured(self._tried, self._suspects.functions, lines, cases)


def _is_common(edit: Edit) -> bool:
    return edit.oddity <= Oddity.LIKELY and not edit.drops
