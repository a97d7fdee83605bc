"""Plants every small edit in some right searches, and prints what a default check catches.

usage: python measure.py [--settled FILE] [--seeds N] [PROGRAM]...

PROGRAM is the name of a file, such as `pig`. FILE keeps what the long run has settled, so that it
is run again only when it or a program has changed.
"""

import argparse
import hashlib
import inspect
import json
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from edits import Edit, edits
from long_run import LongRun
from programs import PROGRAMS, Program

import prunecheck

T = TypeVar("T")

#: What the processes of a pool work on. They inherit it, since a game cannot be pickled.
_work: Callable[[int], object]


class Run(NamedTuple):
    outcome: Literal["passed", "no verdict", "finding"]
    seconds: float
    #: Why there is no verdict.
    reason: str = ""


class Measured(NamedTuple):
    program: Program
    edits: int
    #: Each edit that changes an answer, with its check.
    planted: list[tuple[Edit, Run]]
    unedited: list[Run]


def _do(number: int) -> object:
    return _work(number)


def each(work: Callable[[int], T], count: int) -> list[T]:
    """On all cores, and each in a process of its own."""
    global _work
    _work = work
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        return pool.map(_do, range(count), chunksize=1)  # type: ignore[arg-type]


def check(program: Program, text: str | None, seed: int) -> Run:
    begun = time.monotonic()
    try:
        program.check(text, seed)
    except prunecheck.Mismatch:
        return Run("finding", time.monotonic() - begun)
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


def measure(program: Program, seeds: int, settled: Path | None) -> Measured:
    tried = edits(program.path.read_text(), program.functions)
    wrong = changing(program, tried, settled)
    print(f"{program.path.name}: {len(wrong)} of {len(tried)} change an answer", file=sys.stderr)
    runs = each(lambda number: check(program, wrong[number].text, seed=number), len(wrong))
    unedited = each(lambda seed: check(program, None, seed), seeds)
    return Measured(program, len(tried), list(zip(wrong, runs, strict=True)), unedited)


def row(name: str, measured: Iterable[Measured]) -> str:
    parts = list(measured)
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


def report(measured: list[Measured]) -> None:
    planted = "edits | change an answer | findings | median | no verdict | false passes"
    print(f"| Program | {planted} | unedited: passes | median |")
    print("|---" + "|--:" * 8 + "|")
    for one in measured:
        print(row(one.program.name, [one]))
    print(row("All", measured))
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
    parser.add_argument("names", nargs="*")
    given = parser.parse_args()
    chosen = [one for one in PROGRAMS if not given.names or one.path.stem in given.names]
    report([measure(program, given.seeds, given.settled) for program in chosen])
