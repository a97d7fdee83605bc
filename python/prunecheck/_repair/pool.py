"""The cases that edits are tried on, and the time that there is for it."""

import itertools
import math
import time
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .bench import Bench, Marks
from .coverage import Line, Meter, Tracer
from .edit import Edit
from .source import Change

T = TypeVar("T")
#: Work that yields a case for the engine to ask, as `remote/repair.rs` reads it, and is sent marks.
Asking = Generator[str, Marks, T]

FOUND = "found 0"
#: The most cases near the finding's, and fresh ones. The fresh ones grow with their number.
NEARBY, SMALL = 400, 160
#: Positions near the finding's are asked until so many answers are wrong.
PLENTY_WRONG = 8
#: The shares of the time for a small case, and for one call of the search as it stands.
SMALL_CASE, SMALL_CALL, LARGE_CALL = 0.02, 0.03, 0.3
#: A call of edited code may take this long, and so many times as long as its case first took.
LEAST_TIME, SLOWDOWN = 0.04, 10
#: A call that was late is tried once more, with so many times that limit.
SECOND_CHANCE = 3


@dataclass(eq=False)
class Case:
    """Some questions for the search, and how it did on them unedited."""

    name: str
    marks: Marks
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

    def add(self, name: str) -> Asking[None]:
        """Asks the search as it stands about a new case."""
        limit, begun = self._patience(name), time.monotonic()
        seconds = self._seconds * (1 if name.startswith("large") else SMALL_CASE)
        marks = yield from self._ask(f"{name} {seconds}", self.unedited, None, limit)
        was_late = self.bench.was_late
        # One that is only slow here is not known to be wrong.
        if marks.asked and (self.hangs or not was_late):
            taken = time.monotonic() - begun - (limit if was_late else 0)
            self.cases.append(Case(name, marks, max(taken, 0)))

    def grow(self) -> Asking[bool]:
        """Adds a small case, if one is left. A rare fault seldom shows on a fresh position, so most
        are then near the finding's."""
        is_near = self.marks().wrong < PLENTY_WRONG and next(self._is_nearbys_turn)
        name = (next(self._nearby, None) if is_near else None) or next(self._fresh, None)
        if name:
            yield from self.add(name)
        return bool(name)

    def again(self, case: Case, tracer: Tracer | None = None) -> Asking[Marks]:
        """Asks the search as it stands."""
        return self._ask(f"{case.name} -", self.unedited, tracer, self._patience(case.name))

    def first_wrong(
        self, edit: Edit, cases: Iterable[Case], meter: Meter | None = None
    ) -> Asking[Case | None]:
        changes = edit.source.changes(edit.splices)
        if changes is None:
            return self.cases[0]

        def ask(case: Case, limit: float) -> Asking[Marks]:
            if meter:
                meter.begin(case.name)
            return self._ask(f"{case.name} -", self.unedited + changes, meter, limit)

        for case in cases:
            limit = LEAST_TIME + SLOWDOWN * case.seconds
            marks = yield from ask(case, limit)
            # Edits that loop seldom get past the finding's case, so the machine may have stalled.
            if self.bench.was_late and case is not self.cases[0]:
                marks = yield from ask(case, SECOND_CHANCE * limit)
            if marks != (case.marks.asked, 0):
                return case
        return None

    def _patience(self, name: str) -> float:
        if name == FOUND and not self.hangs:
            return math.inf
        return self._seconds * (LARGE_CALL if name.startswith("large") else SMALL_CALL)

    def _ask(
        self, request: str, changes: Sequence[Change], tracer: Tracer | None, limit: float
    ) -> Asking[Marks]:
        bench = self.bench
        bench.changes, bench.tracer, bench.seconds, bench.was_late = changes, tracer, limit, False
        marks = yield request
        bench.memory.restore()
        return marks
