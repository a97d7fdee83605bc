"""Says what a search for a fix has found, and on what evidence."""

import difflib
import linecache
import textwrap
from collections.abc import Sequence
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from .._results import Fix
from .coverage import Line
from .edit import Edit
from .pool import LOOKING, Case, right_in, wrong_in

#: With fewer answers, a line might run in the failing cases alone by chance.
ENOUGH_WRONG, ENOUGH_RIGHT = 3, 20
MOST_LINES = 6

RANKING = f"{LOOKING}: comparing the edits that work"
CONFIRMING = f"{LOOKING}: trying the best edit on fresh positions"


class Advice(NamedTuple):
    text: str
    fixes: Sequence[Fix] = ()


NOTHING = Advice("")
UNSETTLED = Advice(
    "there was no time to try every edit. A longer `fix_time=` or `--fix-time` may find one."
)
RIGHT_AFRESH = Advice(
    "a new process gets this case right, so look at what the search keeps between calls. "
    "A `reset=` that clears it finds the calls that matter."
)
TOO_RARE = Advice("no edit is offered, since the bug shows too seldom to tell a fix from luck.")


def cured(edit: Edit, second: Edit | None, fresh: list[Case]) -> Advice:
    asked = sum(case.asked for case in fresh)
    evidence = f"on all {asked:,} fresh positions, of which it got {wrong_in(fresh):,} wrong before"
    lines = [f"changing {_place(edit)} makes it right {evidence}:", _diff(edit)]
    if second:
        lines += [f"Changing {_place(second)} instead does just the same:", _diff(second)]
    edits = filter(None, [edit, second])
    fixes = [Fix(file=one.source.file, line=one.lines[0], diff=_diff(one)) for one in edits]
    return Advice("\n".join(lines), fixes)


def switched_off(edit: Edit) -> Advice:
    dropped = f"{edit.drops}{'s' * (len(edit.lines) > 1)} on {_place(edit)}"
    return Advice(f"no fix was found, but it is right without {dropped}, so look there.")


def fallen_back(edit: Edit, unused: list[Line]) -> Advice:
    file = unused[0][0]
    lines = [line for own, line in unused if own == file]
    place = _lines(file, lines) if len(lines) <= MOST_LINES else _span(file, lines)
    return Advice(
        f"changing {_place(edit)} makes it right, but it then skips {place}. "
        f"So this may only hide a bug there:\n{_diff(edit)}"
    )


def uncured(tried: int, functions: list[CodeType], lines: list[Line], cases: list[Case]) -> Advice:
    names = sorted({f"`{code.co_name}`" for code in functions if not code.co_name.startswith("<")})
    text = f"none of {tried:,} small edits to {_and(names or ['the search'])} makes it right."
    wrong = sum(bool(case.wrong) for case in cases)
    right = len(cases) - wrong
    if (
        0 < len(lines) <= MOST_LINES
        and wrong_in(cases) >= ENOUGH_WRONG
        and right_in(cases) >= ENOUGH_RIGHT
    ):
        text += f"\nThese run in all {wrong} failing cases, and in none of {right} others:"
        for file, line in lines:
            text += f"\n{_lines(file, [line])}: {linecache.getline(file, line).strip()}"
    return Advice(text)


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _lines(file: str, lines: list[int]) -> str:
    return f"{Path(file).name} line{'s' * (len(lines) > 1)} {_and(list(map(str, lines)))}"


def _span(file: str, lines: list[int]) -> str:
    return f"{len(lines)} lines of {Path(file).name}, from {lines[0]} to {lines[-1]}"


def _place(edit: Edit) -> str:
    return _lines(edit.source.file, edit.lines)


def _diff(edit: Edit) -> str:
    before, after = edit.source.text, edit.source.edited(edit.splices)
    # A line that is only added needs its neighbours, to show where it goes.
    context = int(after.count("\n") > before.count("\n"))
    lines = [*difflib.unified_diff(before.split("\n"), after.split("\n"), n=context, lineterm="")]
    changed = [line for line in lines[2:] if not line.startswith("@@")]
    texts = textwrap.dedent("\n".join(line[1:].expandtabs(4) for line in changed)).split("\n")
    return "\n".join(
        f"{line[0]} {text}".rstrip() for line, text in zip(changed, texts, strict=True)
    )
