"""The code that the failing cases run, and how closely each line of it goes with failing."""

import contextlib
import itertools
import math
from collections import Counter
from types import CodeType

from .._respondent import Respondent
from .coverage import Line, Meter, Sample, tracing
from .edit import Edit
from .pool import Pool
from .source import Source
from .statements import edits

#: The random games that show which functions are the rules, and the most moves of each.
GAMES, LONGEST = 4, 60
#: This many failing cases besides the finding's are looked at closely.
SAMPLED = 6
#: A line in which the search hangs is as suspect as this many others together.
IN_THE_LOOP = 4


class Suspects:
    def __init__(self, pool: Pool, client: Respondent) -> None:
        self._pool, self._rules = pool, Sample()
        with tracing(self._rules):
            for game in range(GAMES):
                client.wander(game, LONGEST, scores=True)
        self._sample = Sample(familiar=self._rules)
        self._sources: list[Source] = []
        #: The search's own functions.
        self.functions: list[CodeType] = []
        #: The lines that the finding's case runs, and those that it hangs in.
        self.shown: set[Line] = set()
        self._loop: set[Line] = set()
        self._failing = self._passing = (0, Counter[Line]())

    def find(self, share: float) -> None:
        """Reads the files of the functions that run. The pool then runs them as they stand."""
        pool, sample = self._pool, self._sample
        found, *others = pool.cases
        pool.again(found, sample)
        self.shown, self._loop = sample.all_lines(), set(sample.latest if pool.hangs else ())
        failing = [case for case in others if case.marks.wrong and not pool.hangs]
        for case in sorted(failing, key=lambda case: case.seconds)[:SAMPLED]:
            if pool.spent() < share:
                pool.again(case, sample)
        self.functions = sample.apart_from(self._rules)
        for file in sorted({code.co_filename for code in self.functions}):
            codes = [code for code in self.functions if code.co_filename == file]
            space = sample.globals_of(file)
            with contextlib.suppress(SyntaxError):
                self._sources += [Source(file, codes, space)] if space else []
        pool.unedited = [change for source in self._sources for change in source.as_it_stands()]

    def edits(self, lines: set[Line] | None = None) -> list[Edit]:
        """To some lines, or else to all that the failing cases run."""
        shared = {name for code in self._rules.lines for name in code.co_names}
        ran, kinds = lines or self._sample.all_lines(), self._sample.kinds
        return [edit for source in self._sources for edit in edits(source, ran, kinds, shared)]

    def trace(self, share: float) -> None:
        """Notes the lines of some cases. That is several times slower, so the quickest go first."""
        cases = self._pool.cases
        for case in sorted(cases, key=lambda case: case.seconds / (1 + 3 * case.marks.wrong)):
            if case.lines is None and not case.is_large and self._pool.spent() < share:
                meter = Meter(self.functions, notes_lines=True)
                self._pool.again(case, meter)
                case.lines = meter.lines
        self._failing, self._passing = self._runs(is_wrong=True), self._runs(is_wrong=False)

    def suspicion(self, edit: Edit) -> float:
        """By Ochiai's measure, which is 1 for a line that all failing cases run and no other."""
        (wrong, failing), (_, passing) = self._failing, self._passing

        def of(line: Line) -> float:
            both = wrong * (failing[line] + passing[line])
            return failing[line] / math.sqrt(both or 1) + IN_THE_LOOP * (line in self._loop)

        return max(of((edit.source.file, line)) for line in edit.lines)

    def only_in_failing(self) -> tuple[list[Line], int, int]:
        """The lines, and how many failing and passing cases that rests on."""
        (wrong, failing), (right, passing) = self._failing, self._passing
        lines = [line for line, runs in failing.items() if runs == wrong and not passing[line]]
        return sorted(lines), wrong, right

    def _runs(self, *, is_wrong: bool) -> tuple[int, Counter[Line]]:
        """How many traced cases are wrong, or right, and how many of those run each line."""
        runs = [case.lines for case in self._pool.cases if bool(case.marks.wrong) == is_wrong]
        traced = list(filter(None, runs))
        return len(traced), Counter(itertools.chain(*traced))
