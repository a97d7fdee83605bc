"""The cases that edits are tried on. The clock has no say in which they are."""

import itertools
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .attempt import End, Setup
from .bench import Bench
from .coverage import Observer
from .edit import Edit
from .source import Change

#: `judge/mending.rs` has the sorts of case. Small ones grow with their number, up to this one.
SIZES = 160
#: The cases that hold one tour of whole games.
CASES_A_TOUR = 12
#: A call may take this long, and this many times as long as the search or the reference took.
LEAST_TIME, SLOWDOWN = 0.03, 10
#: The search as it stands may be slower than that. It gets this share of all the time, until it has
#: been late this often even so.
LONG_CALL, LONG_CHANCES = 0.05, 1
#: After that it gets this many times less than an edit, since it may be late on every case.
HASTE = 4
#: What a search that is known to hang gets.
HANGING_TIME = 0.3
#: This many edits show how long each takes.
PACE_KNOWN = 40

LOOKING = "looking for a fix"


class OutOfTimeError(Exception):
    """The user's limit has passed."""


@dataclass(eq=False)
class Case:
    """Some questions for the search, and how it did on them unedited."""

    name: str
    asked: int
    #: The most that one call may take.
    patience: float
    wrong: int = 0
    #: One that is only slow here is not known to be wrong, and is not run again.
    is_late: bool = False


class Pool:
    def __init__(self, bench: Bench, seconds: float, *, hangs: bool) -> None:
        self.bench, self.hangs = bench, hangs
        self._end = time.monotonic() + seconds
        self._long_call = HANGING_TIME if hangs else seconds * LONG_CALL
        self._long_chances = LONG_CHANCES
        #: The changes that run the files as they stand.
        self.unedited: list[Change] = []
        #: What someone who is waiting is told.
        self.progress = LOOKING
        self._numbers = {sort: itertools.count() for sort in ("found", "small", "ending", "large")}

    def new(self, sort: str, count: int) -> Iterator[Case]:
        """Up to so many cases that have not been met. The first that is found is the finding's."""
        for number in itertools.islice(self._numbers[sort], count):
            # The stride mixes the sizes.
            rounds, size = number // SIZES * SIZES, number * 13 % SIZES
            name, begun = f"{sort} {rounds + size if sort == 'small' else number}", time.monotonic()
            if asked := self._ask(f"draw {name}", Setup((), 0)):
                yield self._tried(Case(name, asked, _patience(time.monotonic() - begun)))

    def _tried(self, case: Case) -> Case:
        has_chance = self._long_chances > 0
        patience = max(case.patience, self._long_call) if has_chance else case.patience / HASTE
        right = self._ask(self._marking(case), Setup(self.unedited, patience))
        is_late = self.bench.end is End.LATE
        self._long_chances -= is_late
        case.is_late = is_late and not self.hangs
        case.wrong = 0 if case.is_late else 1 if is_late else case.asked - right
        if not is_late:
            case.patience = max(case.patience, _patience(self.bench.seconds))
        return case

    def right(self, case: Case, edit: Edit | None, observer: Observer | None = None) -> bool:
        """Whether the search gets all of a case right, with an edit or as it stands."""
        if edit and not edit.source.compiles(edit.splices):
            return False
        patience = case.patience * (observer.SLOWDOWN if observer else 1)
        setup = Setup(self.unedited, patience, edit, observer)
        return self._ask(self._marking(case), setup) == case.asked

    def first_wrong(self, edit: Edit, cases: Iterable[Case]) -> Case | None:
        return next((case for case in cases if not self.right(case, edit)), None)

    def in_turn(self, edits: list[Edit]) -> Iterator[Edit]:
        """Gives up as soon as it is plain that there is no time for them all."""
        begun = time.monotonic()
        for place, edit in enumerate(edits):
            now = time.monotonic()
            if place >= PACE_KNOWN and (now - begun) * (len(edits) / place - 1) > 1.25 * (
                self._end - now
            ):
                raise OutOfTimeError
            self.progress = f"{LOOKING}: {place // 20 * 20:,} of {len(edits):,} edits tried"
            yield edit

    def _marking(self, case: Case) -> str:
        return f"mark {case.name} {self.progress}"

    def _ask(self, step: str, setup: Setup) -> int:
        if time.monotonic() > self._end:
            raise OutOfTimeError
        return self.bench.ask(step, setup)


def _patience(seconds: float) -> float:
    return LEAST_TIME + SLOWDOWN * seconds


def wrong_in(cases: Iterable[Case]) -> int:
    return sum(case.wrong for case in cases)


def right_in(cases: Iterable[Case]) -> int:
    """The answers of those cases that it gets all right."""
    return sum(case.asked for case in cases if not case.wrong and not case.is_late)
