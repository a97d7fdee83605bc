"""Settles whether a suggested fix undoes a planted edit, or is equal to that."""

import ast
import dataclasses
import functools
import itertools
import signal
from collections.abc import Callable
from typing import Any

from long_run import LongRun
from programs import Program

import prunecheck

#: A fix that is not the very undoing is asked about so many positions.
POSITIONS = 1500
#: It may make this many times the calls of the right program.
MOST_CALLS = 1.01

#: Faults that no small edit mends, by the program, the right text and the wrong one.
UNMENDABLE = [
    ("tictactoe", "for action in actions(board):", "for action in sorted(actions(board))[:3]:"),
    ("tictactoe", "return utility(board), None", "return sum(map(len, board)) % 2, None"),
    (
        "connect_four",
        "        drop(board, column)\n",
        "        if column == 6 and choice is not None:\n            continue\n"
        "        drop(board, column)\n",
    ),
    ("connect_four", "None, evaluate(board, depth)", "None, sum(line_sums(board))"),
    ("mancala", "if after.side == state.side:", "if after.side == state.side and pit % 2:"),
    ("mancala", "    best = -math.inf\n", "    best = lead(state) - len(pits(state))\n"),
    (
        "othello",
        "return -search((theirs, mine, -side), depth - 1, -beta, -alpha)",
        "return guess(mine, theirs)",
    ),
    ("mates", "        if move.promotion:\n", "        if move.uci()[-1] == 'q':\n"),
    ("dominoes", "return room(state)", "return len(places(state)) or -WIN"),
    ("pig", "return sum(values) / len(values)", "return sorted(values)[len(values) // 2]"),
]


def applied(text: str, fix: prunecheck.Fix) -> str:
    """The text with a diff made to it. The diff's lines have lost the margin that they share."""
    lines, at = text.splitlines(), max(fix.line - 2, 0)
    diff = [(line[:1] or " ", line[2:]) for line in fix.diff.splitlines()]
    margin = ""
    for sign, line in diff:
        if sign == "+":
            lines.insert(at, margin + line)
        else:
            at = next(n for n in range(at, len(lines) + 1) if _is_at(lines, n, line))
            margin = lines[at].removesuffix(line) if line else margin
            del lines[at : at + (sign == "-")]
        at += sign != "-"
    return "\n".join(lines) + "\n"


def _is_at(lines: list[str], place: int, line: str) -> bool:
    lines.extend([""] * (place + 1 - len(lines)))
    return lines[place].strip() == line.strip()


def _statements(text: str) -> list[str]:
    return [line for line in ast.unparse(ast.parse(text)).splitlines() if line.strip() != "pass"]


class Referee:
    def __init__(self, program: Program) -> None:
        self._program = program

    def undoes(self, text: str) -> bool:
        return _statements(text) == _statements(self._program.path.read_text())

    def is_equal(self, text: str) -> bool:
        """Whether it is right on the positions of a long run, and prunes as well."""
        calls = self._calls(text)
        return calls is not None and calls <= self._right_calls * MOST_CALLS

    @functools.cached_property
    def _run(self) -> LongRun:
        program = self._program
        with program.loaded() as module:
            positions = program.positions and POSITIONS
            return LongRun(dataclasses.replace(program, positions=positions), module)

    @functools.cached_property
    def _right_calls(self) -> int:
        return self._calls(None) or 0

    def _calls(self, text: str | None) -> int | None:
        """Its calls of its recursive function, unless it gets an answer wrong."""
        run, counter, name = self._run, itertools.count(), self._program.functions[-1]
        with self._program.loaded(text) as module:
            function: Callable[..., Any] = getattr(module, name)

            def counted(*arguments: Any, **named: Any) -> Any:
                next(counter)
                return function(*arguments, **named)

            setattr(module, name, counted)
            try:
                is_right = all(run._is_right(module, question) for question in run.questions)
            except Exception:
                return None
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return next(counter) if is_right else None
