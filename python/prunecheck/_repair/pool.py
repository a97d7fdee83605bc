"""The cases that edits are tried on, and the time that there is for it."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass

from .attempt import End, Setup
from .bench import Bench, Marks
from .coverage import Line, Meter, Observer
from .edit import Edit
from .source import Change

#: Cases have the names that `remote/repair.rs` reads.
FOUND = "found 0"
#: The most cases near the finding's, and fresh ones. The fresh ones grow with their number.
NEARBY, SMALL = 400, 160
#: Positions near the finding's are asked until this many answers are wrong.
PLENTY_WRONG = 8
#: The shares of the time for a small case, and for one call of the search as it stands.
SMALL_CASE, SMALL_CALL, LARGE_CALL = 0.02, 0.03, 0.3
#: A call of edited code may take this long, and this many times as long as its case first took.
LEAST_TIME, SLOWDOWN = 0.04, 15


@dataclass(eq=False)
class Case:
    """Some questions for the search, and how it did on them unedited."""

    name: str
    marks: Marks
    #: The processor's time, with the reference's: a search that prunes too much is no yardstick.
    seconds: float
    #: What it runs, once that has been traced.
    lines: set[Line] | None = None

    @property
    def is_large(self) -> bool:
        return self.name.startswith("large")


class Pool:
    def __init__(self, bench: Bench, seconds: float, *, hangs: bool) -> None:
        self.bench, self.hangs = bench, hangs
        self._seconds, self._begun = seconds, time.monotonic()
        #: The finding's own case is the first.
        self.cases: list[Case] = []
        #: The changes that run the files as they stand.
        self.unedited: list[Change] = []
        # The stride mixes the sizes, whenever the time ends.
        self._fresh = (f"small {number * 13 % SMALL}" for number in range(SMALL))
        self._nearby = (f"found {number}" for number in range(1, NEARBY))
        self._is_nearbys_turn = itertools.cycle([True, True, True, False])

    def spent(self) -> float:
        """The share of the time that is gone."""
        return (time.monotonic() - self._begun) / self._seconds

    def marks(self) -> Marks:
        marks = [case.marks for case in self.cases]
        return Marks(sum(one.asked for one in marks), sum(one.wrong for one in marks))

    def add(self, name: str) -> None:
        """Asks the search as it stands about a new case."""
        seconds = self._seconds * (1 if name.startswith("large") else SMALL_CASE)
        marks = self.bench.ask(f"{name} {seconds}", Setup(self.unedited, self._patience(name)))
        # One that is only slow here is not known to be wrong.
        if marks.asked and (self.hangs or self.bench.end is not End.LATE):
            self.cases.append(Case(name, marks, self.bench.seconds))

    def grow(self) -> bool:
        """Adds a small case, if one is left. A rare fault seldom shows on a fresh position, so most
        are then near the finding's."""
        is_near = self.marks().wrong < PLENTY_WRONG and next(self._is_nearbys_turn)
        name = (next(self._nearby, None) if is_near else None) or next(self._fresh, None)
        if name:
            self.add(name)
        return bool(name)

    def again(self, case: Case, observer: Observer | None = None) -> Marks:
        """Asks the search as it stands."""
        setup = Setup(self.unedited, self._patience(case.name), observer=observer)
        return self.bench.ask(f"{case.name} -", setup)

    def first_wrong(
        self, edit: Edit, cases: Iterable[Case], meter: Meter | None = None
    ) -> Case | None:
        if not edit.source.compiles(edit.splices):
            return self.cases[0]
        for case in cases:
            if meter:
                meter.begin(case.name)
            setup = Setup(self.unedited, LEAST_TIME + SLOWDOWN * case.seconds, edit, meter)
            marks = self.bench.ask(f"{case.name} -", setup)
            if marks != (case.marks.asked, 0):
                return case
        return None

    def _patience(self, name: str) -> float:
        is_long = name.startswith("large") or (name == FOUND and not self.hangs)
        return self._seconds * (LARGE_CALL if is_long else SMALL_CALL)
