"""Races this checkout against a release: python benches/cost/race.py FOLDER

Both must have been built with `cargo build --release`. It prints the tables of `reports/speed.md`.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3
HARDEST = 5
Rows = Iterator[list[str]]


@dataclass
class Version:
    root: Path

    @property
    def command(self) -> str:
        return str(self.root / "target/release/prunecheck")

    def run(self, line: str, cases: str = "") -> str:
        words = [self.command, *line.split()]
        return subprocess.check_output(words, input=cases, text=True, stderr=subprocess.DEVNULL)

    def script(self, name: str, *words: str) -> list[float]:
        """The numbers that one of the scripts here prints."""
        paths = {"PRUNECHECK": self.command, "PYTHONPATH": str(self.root / "python")}
        # An installed package has its bytecode.
        environment = os.environ | paths | {"PYTHONDONTWRITEBYTECODE": ""}
        printed = subprocess.check_output([sys.executable, HERE / name, *words], env=environment)
        return list(map(float, printed.split()))


def seconds(work: Callable[[], object]) -> float:
    begun = time.perf_counter()
    work()
    return time.perf_counter() - begun


def race(*runs: Callable[[], object]) -> list[str]:
    """The first one's time, and each other's speed over the one before it. They take turns."""
    times = list(zip(*([seconds(run) for run in runs] for _ in range(ROUNDS)), strict=True))
    cells = [f"{statistics.median(times[0]):.2f} s"]
    for before, after in pairwise(times):
        ratios = sorted(one / other for one, other in zip(before, after, strict=True))
        cells.append(f"{statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})")
    return cells


def each_case(file: str) -> Iterator[str]:
    """Of a file of Three Kingdom Chess."""
    numbers = list(map(int, file.split()))
    start = 0
    while numbers[start]:
        soldiers = start + 3 + numbers[start] * numbers[start + 1]
        end = soldiers + 4 + 5 * numbers[soldiers]
        yield " ".join(map(str, numbers[start:end])) + "\n0 0 0\n"
        start = end


def longer(case: str) -> str:
    rows, columns, turns, rest = case.split(" ", 3)
    return f"{rows} {columns} {int(turns) + 4} {rest}"


def solvers(release: Version, now: Version) -> Rows:
    kingdom, four, luck = "three-kingdom", "connect-four", random.Random(1)
    hard = now.run(f"gen {kingdom} --seed 1 --profile hard --cases 2000")
    by_time = sorted(
        each_case(hard), key=lambda case: seconds(partial(now.run, f"solve {kingdom} -j1", case))
    )
    openings = ["".join(luck.choices("1234567", k=6)) for _ in range(8)]
    works = {
        "Three Kingdom Chess: 2,000 of the profile `hard`": (kingdom, [hard]),
        "The five hardest of those, each alone": (kingdom, by_time[-HARDEST:]),
        "The same five, with four more turns": (kingdom, list(map(longer, by_time[-HARDEST:]))),
        "Three Kingdom Chess: 100,000 light cases": (
            kingdom,
            [now.run(f"gen {kingdom} --seed 1 --cases 100000")],
        ),
        "Connect Four: 2,000 of the profile `hard`": (
            four,
            [now.run(f"gen {four} --seed 1 --profile hard --cases 2000")],
        ),
        "Connect Four: 8 random openings of six moves": (four, ["\n".join(openings)]),
        "Connect Four: the empty board": (four, ["0"]),
    }
    for name, (game, files) in works.items():
        yield [name, *solving(release, now, game, files)]


def solving(release: Version, now: Version, game: str, files: list[str]) -> list[str]:
    answers = set()

    def solve(version: Version, jobs: int) -> None:
        answers.add("".join(version.run(f"solve {game} -j{jobs}", file) for file in files))

    cells = race(partial(solve, release, 1), partial(solve, now, 1), partial(solve, now, 2))
    assert len(answers) == 1, f"the answers differ in {game}"
    return cells


def checks(release: Version, now: Version) -> Rows:
    def cells(version: Version, check: str) -> list[str]:
        whole, inside, searches, passed = version.script("checks.py", check)
        outcome = "" if passed else ", no verdict"
        return [f"{searches:,.0f} in {whole:.1f} s{outcome}", f"{whole / inside:.2f}x"]

    for name, check in [
        ("Chess on python-chess, depth 3", "chess"),
        ("Connect Four, depth 5", "four"),
        ("The same with `rules=`", "four-with-rules"),
    ]:
        yield [name, *cells(release, check), *cells(now, check)]


def small_checks(release: Version, now: Version, out: str) -> Rows:
    line = f"check {HERE.parents[1] / 'examples/python/tictactoe.py'} --seed 1 --out {out}"
    files = [f"{seconds(partial(version.run, line)):.1f} s" for version in (release, now)]
    yield ["A CS50 file: `examples/python/tictactoe.py`", *files]
    starts = [
        statistics.median(version.script("start.py")[0] for _ in range(2 * ROUNDS + 1))
        for version in (release, now)
    ]
    yield ["From `import prunecheck` to the first search", *(f"{time:.2f} s" for time in starts)]


def players(now: Version, out: str) -> Rows:
    for name, check in [("Gomoku, 15 by 15", "gomoku-player"), ("chess, depth 4", "chess-player")]:
        whole, inside, moves, _ = now.script("checks.py", check)
        yield [
            f"`check_player`: {name}",
            f"{inside / moves * 1000:.0f} ms",
            f"{1 - inside / whole:.0%}",
        ]
    words = ["uci", "--seed", "1", "--out", out, "--", "/usr/games/stockfish"]
    with subprocess.Popen([now.command, *words], stdout=subprocess.DEVNULL) as run:
        os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
        # Its own processor time, as user and as system, and then its children's.
        ticks = list(map(int, Path(f"/proc/{run.pid}/stat").read_text().split()[13:17]))
    yield ["`uci`: Stockfish, by processor time", "", f"{sum(ticks[:2]) / sum(ticks):.0%}"]


def show(header: list[str], rows: Rows) -> None:
    for cells in [header, ["---", *["--:"] * len(header[1:])], *rows]:
        print(f"| {' | '.join(cells)} |")
    print()


if __name__ == "__main__":
    pair = Version(Path(sys.argv[1]).resolve()), Version(HERE.parents[1].resolve())
    with tempfile.TemporaryDirectory() as scratch:
        header = ["`solve`", "The release, one thread", "Now, one thread", "Two threads over one"]
        show(header, solvers(*pair))
        header = ["`check`", "The release's searches", "Over the floor", "Now", "Over the floor"]
        show(header, checks(*pair))
        show(["", "The release", "Now"], small_checks(*pair, scratch))
        show(["", "A move takes", "Our share"], players(pair[1], scratch))
