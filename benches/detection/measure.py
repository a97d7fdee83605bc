"""Plants every small edit in some right searches, and prints what a check catches and mends.

usage: python measure.py [--settled FILE] [--seeds N] [--every N] [PROGRAM]...

PROGRAM is the name of a file, such as `pig`. FILE keeps what the long run has settled, so that it
is run again only when it or a program has changed. With `--every 3`, only a third of the
checks look for a fix.
"""

import argparse
import contextlib
import hashlib
import inspect
import io
import json
import math
import multiprocessing
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from edits import Edit, edits
from fixes import UNMENDABLE, Referee, applied
from long_run import LongRun
from programs import PROGRAMS, Program

import prunecheck

T = TypeVar("T")
Grade = Literal["undoes", "equal", "wrong", "none"]

FIX_METHOD = (
    "For one edit in {every}, the check also looks for a fix. Its first fix is right if it undoes "
    "the edit, or is equal to that: it is right on 1,500 positions of a long run, with at most 1% "
    "more calls than the unedited program. Any other is wrong. The time is that of the search for "
    "a fix. The unmendable faults are model-written, and no small edit mends them."
)

#: What the processes of a pool work on. They inherit it, since a game cannot be pickled.
_work: Callable[[int], object]


class Run(NamedTuple):
    outcome: Literal["passed", "no verdict", "finding"]
    #: Until the finding is shown, if there is one.
    seconds: float
    #: Why there is no verdict.
    reason: str = ""
    fix: prunecheck.Fix | None = None
    fix_seconds: float = 0


class Terminal(io.StringIO):
    """Notes when a finding is shown."""

    shown_at = math.inf

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self.shown_at = min(self.shown_at, time.monotonic() if "\n" in text else math.inf)
        return len(text)


class Measured(NamedTuple):
    program: Program
    edits: int
    #: Each edit that changes an answer, with its check.
    planted: list[tuple[Edit, Run]]
    unedited: list[Run]
    #: Those findings that a fix was sought for, each with what its first fix does.
    fixes: list[tuple[Edit, Run, Grade]]
    unmendable: list[tuple[Edit, Run]]


def _do(number: int) -> object:
    return _work(number)


def each(work: Callable[[int], T], count: int) -> list[T]:
    """On all cores, and each in a process of its own."""
    global _work
    _work = work
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        return pool.map(_do, range(count), chunksize=1)  # type: ignore[arg-type]


def check(program: Program, text: str | None, seed: int, *, seeks_fix: bool = True) -> Run:
    begun, terminal = time.monotonic(), Terminal()
    try:
        with contextlib.redirect_stderr(terminal):
            program.check(text, seed, **{} if seeks_fix else {"fix_time": 0})
    except prunecheck.Mismatch as found:
        ended = time.monotonic()
        shown, fix = min(terminal.shown_at, ended), next(iter(found.fixes), None)
        return Run("finding", shown - begun, fix=fix, fix_seconds=ended - shown)
    except prunecheck.NoVerdict as why:
        return Run("no verdict", time.monotonic() - begun, str(why).splitlines()[0])
    return Run("passed", time.monotonic() - begun)


def changing(program: Program, tried: list[Edit], file: Path | None) -> list[Edit]:
    """The edits that change an answer in the long run."""
    settled = json.loads(file.read_text()) if file and file.exists() else {}
    method = f"{Path(inspect.getfile(LongRun)).read_text()}{program.options}{program.positions}"
    keys = [hashlib.sha256((method + edit.text).encode()).hexdigest() for edit in tried]
    if not settled.keys() >= set(keys):
        with program.loaded() as module:
            run = LongRun(program, module)
            assert not run.is_changed(None), f"the long run finds {program.path.name} wrong"
            results = each(lambda number: run.is_changed(tried[number].text), len(tried))
        settled |= dict(zip(keys, results, strict=True))
        if file:
            file.write_text(json.dumps(settled))
    return [edit for edit, key in zip(tried, keys, strict=True) if settled[key]]


def measure(program: Program, seeds: int, every: int, settled: Path | None) -> Measured:
    tried = edits(program.path.read_text(), program.functions)
    wrong = changing(program, tried, settled)
    print(f"{program.path.name}: {len(wrong)} of {len(tried)} change an answer", file=sys.stderr)
    runs = each(lambda n: check(program, wrong[n].text, n, seeks_fix=not n % every), len(wrong))
    unedited = each(lambda seed: check(program, None, seed), seeds)
    planted, referee, text = (
        [*zip(wrong, runs, strict=True)],
        Referee(program),
        program.path.read_text(),
    )
    faults = [
        Edit(text.replace(old, new), f"- {old.strip()}\n+ {new.strip()}")
        for name, old, new in UNMENDABLE
        if name == program.path.stem
    ]
    unmended = each(lambda number: check(program, faults[number].text, number), len(faults))
    fixes = [
        (edit, run, _graded(referee, edit, run))
        for edit, run in planted[::every]
        if run.outcome == "finding"
    ]
    for edit, _, grade in fixes:
        if grade == "none":
            print(f"no fix, on seed {wrong.index(edit)}:\n{edit.change}", file=sys.stderr)
    return Measured(
        program, len(tried), planted, unedited, fixes, [*zip(faults, unmended, strict=True)]
    )


def _graded(referee: Referee, edit: Edit, run: Run) -> Grade:
    if not run.fix:
        return "none"
    fixed = applied(edit.text, run.fix)
    return "undoes" if referee.undoes(fixed) else "equal" if referee.is_equal(fixed) else "wrong"


def fix_row(name: str, parts: list[Measured]) -> str:
    caught = [run for part in parts for _, run, _ in part.fixes]
    grades = Counter(grade for part in parts for *_, grade in part.fixes)
    right, wrong = grades["undoes"] + grades["equal"], grades["wrong"]
    faults = [run for part in parts for _, run in part.unmendable if run.outcome == "finding"]
    cells = [
        name,
        len(caught),
        f"{right} ({right / len(caught):.1%})",
        grades["equal"],
        f"{wrong} ({wrong / len(caught):.1%})",
        grades["none"],
        f"{statistics.median(run.fix_seconds for run in caught):.1f} s",
        f"{sum(not run.fix for run in faults)} of {len(faults)}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def table(columns: str, row: Callable[[str, list[Measured]], str], parts: list[Measured]) -> None:
    print(f"| Program | {columns} |")
    print("|---" + "|--:" * (columns.count("|") + 1) + "|")
    for one in parts:
        print(row(one.program.name, [one]))
    print(row("All", parts))


def report_fixes(measured: list[Measured], every: int) -> None:
    print(f"\n## Fixes\n\n{FIX_METHOD.format(every=every)}\n")
    grades = "right | of those, only equal | wrong | no fix"
    table(f"findings | {grades} | median | unmendable: no fix", fix_row, measured)
    for one in measured:
        wrong = [(edit, run) for edit, run, grade in one.fixes if grade == "wrong"]
        for edit, run in wrong + one.unmendable:
            if run.fix:
                print(
                    f"\nIn `{one.program.path.name}` the first edit got the second as a wrong fix."
                )
                print(f"\n```diff\n{edit.change}\n```\n\n```diff\n{run.fix.diff}\n```")


def row(name: str, parts: list[Measured]) -> str:
    runs = [run for part in parts for _, run in part.planted]
    caught = [run.seconds for run in runs if run.outcome == "finding"]
    unedited = [run for part in parts for run in part.unedited]
    cells = [
        name,
        sum(part.edits for part in parts),
        len(runs),
        f"{len(caught)} ({len(caught) / len(runs):.1%})",
        f"{statistics.median(caught):.1f} s",
        sum(run.outcome == "no verdict" for run in runs),
        sum(run.outcome == "passed" for run in runs),
        f"{sum(run.outcome == 'passed' for run in unedited)} of {len(unedited)}",
        f"{statistics.median(run.seconds for run in unedited):.1f} s" if unedited else "",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def report(measured: list[Measured], every: int) -> None:
    planted = "edits | change an answer | findings | median | no verdict | false passes"
    table(f"{planted} | unedited: passes | median", row, measured)
    report_fixes(measured, every)
    print("\n## Survivors\n\nThese edits change an answer, and got no finding.")
    survivors = [
        f"\n`{one.program.path.name}`, seed {seed}: {run.reason or run.outcome}"
        f"\n\n```diff\n{edit.change}\n```"
        for one in measured
        for seed, (edit, run) in enumerate(one.planted)
        if run.outcome != "finding"
    ]
    print("\n".join(survivors) or "\nThere are none.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--settled", type=Path)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("names", nargs="*")
    given = parser.parse_args()
    chosen = [one for one in PROGRAMS if not given.names or one.path.stem in given.names]
    report(
        [measure(program, given.seeds, given.every, given.settled) for program in chosen],
        given.every,
    )
