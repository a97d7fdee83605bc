"""The code that the failing cases run, and the edits to it."""

import contextlib
import functools
import inspect
from collections import Counter

from .._respondent import Respondent
from .attempt import End
from .coverage import Line, Meter, Sample, tracing
from .edit import Edit
from .pool import Case, Pool
from .scope import Facts
from .source import Source
from .statements import edits

#: The random games that show which functions are the rules, and the most moves of each.
GAMES, LONGEST = 4, 60
#: This many failing cases besides the finding's are looked at closely.
SAMPLED = 4
#: A search that hangs within so few lines is edited only there.
TIGHT_LOOP = 5


class Suspects:
    """Reads the files of the functions that run. The pool then runs them as they stand."""

    def __init__(self, pool: Pool, client: Respondent, cases: list[Case], culprit: str) -> None:
        self._pool, self._rules = pool, _played(client, scores=culprit != "score")
        self._sample = sample = Sample(familiar=self._rules)
        found, *others = cases
        pool.right(found, None, sample)
        self._raises = pool.bench.end is End.RAISED
        #: The lines that the finding's case runs.
        self._shown = sample.all_lines()
        if pool.hangs and len({*sample.latest}) <= TIGHT_LOOP:
            self._shown = {*sample.latest}
        for case in [case for case in others if case.wrong and not pool.hangs][:SAMPLED]:
            pool.right(case, None, sample)
        #: The functions that may be edited.
        self.functions = own = sample.apart_from(self._rules)
        named = [code for code in own if not code.co_name.startswith("<")]
        plain = [code for code in named if not code.co_flags & inspect.CO_GENERATOR]
        #: Those whose calls are its nodes.
        self.nodes = [code for code in plain if code in sample.recursive] or plain
        if culprit == "score":
            self.functions = [code for code in own if code in _played(client, scores=True).lines]
        self._sources: list[Source] = []
        for file in sorted({code.co_filename for code in self.functions}):
            codes = [code for code in self.functions if code.co_filename == file]
            space = sample.globals_of(file)
            with contextlib.suppress(SyntaxError):
                self._sources += [Source(file, codes, space)] if space else []
        pool.unedited = [change for source in self._sources for change in source.as_it_stands()]
        self._lines: dict[Case, set[Line]] = {}

    def edits(self, *, anywhere: bool = False) -> list[Edit]:
        """To what the finding's case runs, or else to what any failing case does."""
        shared = {name for code in self._rules.lines for name in code.co_names}
        ran = self._sample.all_lines() if anywhere else self._shown
        kinds = {**self._rules.kinds, **self._sample.kinds}
        facts = Facts(kinds, shared, self._raises)
        found = [edit for source in self._sources for edit in edits(source, ran, facts)]
        return sorted(found, key=lambda edit: edit.oddity)

    def lines_of(self, case: Case) -> set[Line]:
        """What it runs, unedited."""
        if case not in self._lines:
            meter = Meter(traced=self.functions)
            if not case.is_late and not (case.wrong and self._pool.hangs):
                self._pool.right(case, None, meter)
            self._lines[case] = meter.lines
        return self._lines[case]

    def only_in_failing(self, cases: list[Case]) -> list[Line]:
        """The lines that every failing case runs, and no other."""
        runs = Counter(line for case in cases if case.wrong for line in self.lines_of(case))
        failing = sum(bool(case.wrong) for case in cases)
        passing = {line for case in cases if not case.wrong for line in self.lines_of(case)}
        return sorted(line for line in runs.keys() - passing if runs[line] == failing)


@functools.cache
def _played(client: Respondent, *, scores: bool) -> Sample:
    """What the rules run."""
    sample = Sample()
    with tracing(sample):
        for game in range(GAMES):
            client.wander(game, LONGEST, scores=scores)
    return sample
