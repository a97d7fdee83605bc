"""A wrong search is shown an edit that makes it right, and is left as it was."""

import contextlib
import io
import sys
import unittest
from unittest import mock

from programs import Case, coins, value

from prunecheck._fork import sandbox

NEGAMAX = """
import math
from programs import ends, take

BIG = 1000

def negamax(position, alpha=-BIG, beta=BIG):
    if not position[0]:
        return position[1] * position[2]
    best = -math.inf
    for end in ends(position):
        value = -negamax(take(position, end), -beta, -alpha)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best

def search(position):
    return position[2] * negamax(position)
"""

AGENT = """
from programs import ends, take

class Agent:
    __slots__, calls = ("table", "choose"), 0
    def __init__(self):
        self.table = {}

    def search(self, position):
        def highest(position):
            return max(self.value(take(position, end)) for end in ends(position))

        def lowest(position):
            return min(self.value(take(position, end)) for end in ends(position))

        self.choose = {1: highest, -1: lowest}
        return self.value(position)

    def value(self, position):
        Agent.calls += 1
        if position not in self.table:
            choose = self.choose[position[2]]
            self.table[position] = choose(position) if position[0] else position[1]
        return self.table[position]

agent = Agent()

def search(position):
    return agent.search(position)
"""

RACE = """
def steps(at):
    return [step for step in range(1, 7) if step <= at[0]]

def step(at, step):
    return at[0] - step, (at[1] * 7 + step) % 101, -at[2]

def score(at):
    if not at[0]:
        return 200 * at[2]
    return at[1] - 50

def value(at, depth):
    values = [value(step(at, one), depth - 1) for one in steps(at) if depth]
    return (max if at[2] > 0 else min)(values, default=score(at))

def choose(at, depth):
    return max(steps(at), key=lambda one: value(step(at, one), depth - 1) * at[2])
"""

#: The fix is looked for in the time that it needs, so no test depends on the clock.
AMPLE = 600


@unittest.skipUnless(sandbox.is_available(), "no edit is tried on this system")
class Fixes(Case):
    def found(self, module, verdict="wrong-answer", **options):
        game = coins(start=((3, 9, 1, 2, 8, 4, 7), 0, 1))
        return self.fails(verdict, game, module.search, **({"fix_time": AMPLE} | options))

    def assert_mends(self, old, new, source=NEGAMAX):
        found = self.found(self.planted(source, old, new))
        mended = [line for line in found.fixes[0].diff.splitlines() if line.startswith("+")]
        self.assertIn(old.strip(), "\n".join(mended), found)
        line = source[: source.index(old)].count("\n") + 1
        self.assertEqual((found.fixes[0].file, found.fixes[0].line), (str(self.file), line))
        self.assertRegex(
            str(found), rf"mine.py line {line} makes it right on all \d+ fresh positions"
        )

    def test_a_bound_that_is_not_negated(self):
        self.assert_mends("-beta, -alpha)", "-beta, alpha)")

    def test_a_return_that_is_indented_too_far(self):
        self.assert_mends("    return best", "        return best")

    def test_a_default_and_a_global(self):
        self.assert_mends("beta=BIG", "beta=-BIG")
        module = self.planted(NEGAMAX, "BIG = 1000", "BIG = 2  # é\nKEPT = {}\nKEPT[0] = BIG")
        found = self.found(module)
        self.assertEqual((module.BIG, module.KEPT), (2, {0: 2}))
        self.assertIn("+ BIG = math.inf  # é", found.fixes[0].diff)

    def test_two_bugs_at_once(self):
        module = self.planted(AGENT, "else position[1]", "else position[1] + 1", "min(", "max(")
        self.assertIn("lines 14 and 23", str(self.found(module, reset=module.agent.table.clear)))

    def test_a_nested_function_with_a_table_that_stays_as_it_was(self):
        module = self.planted(AGENT, "return min(", "return max(")
        before = module.Agent.search.__code__, self.file.read_bytes(), sys.getrecursionlimit()
        found = self.found(module)
        self.assertEqual([fix.line for fix in found.fixes][:1], [14], found)
        after = module.Agent.search.__code__, self.file.read_bytes(), sys.getrecursionlimit()
        self.assertEqual(before, after)
        untouched = self.planted(AGENT, "return min(", "return max(")
        self.found(untouched, fix_time=0)
        self.assertLess(module.Agent.calls, 2 * untouched.Agent.calls)
        unedited = module.Agent()
        for position, kept in module.agent.table.items():
            self.assertEqual(unedited.search(position), kept)

    def test_where_only_switching_off_helps_that_is_said(self):
        cut = "if str(position).count('7'):\n            break\n        if alpha >= beta:"
        found = self.found(self.planted(NEGAMAX, "if alpha >= beta:", cut))
        self.assertIn("it is right without the cut-off on mine.py line 15", str(found))
        self.assertEqual(found.fixes, [])

    def test_an_edit_that_makes_it_fall_back_is_no_fix(self):
        quick = (
            "    if len(position[0]) < 3:\n        return sum(position[0]) * 7 % 5\n    best = -"
        )
        found = self.found(self.planted(NEGAMAX, "    best = -", quick))
        self.assertEqual(found.fixes, [], found)
        self.assertRegex(str(found), "mine.py line 1[01], so look there")

    def test_an_edit_that_leaves_lines_unused_is_shown_as_a_doubt(self):
        shortcut = """def guess(position):
    total = sum(position[0])
    share = total * 7 % 5
    return share

def negamax("""
        call = "value = -[negamax, guess][len(position[0]) == 3](take(position, end))"
        old = "value = -negamax(take(position, end), -beta, -alpha)"
        found = self.found(self.planted(NEGAMAX, "def negamax(", shortcut, old, call))
        self.assertEqual(found.fixes, [], found)
        self.assertRegex(str(found), "line 17 makes it right, but it then skips mine.py lines 8")

    def test_what_was_left_out_is_put_back(self):
        found = self.found(
            self.planted(
                NEGAMAX, "        best = max(best, value)\n", "", "alpha, value)", "alpha, best)"
            )
        )
        self.assertIn("+ best = max(best, value)", found.fixes[0].diff)

    def test_a_field_in_place_of_a_parameter(self):
        changes = (
            "self.table = {}",
            "self.table, self.position = {}, ((), 0, 1)",
            "else position[1]",
            "else self.position[1]",
        )
        module = self.planted(AGENT.replace('"choose")', '"choose", "position")'), *changes)
        self.assertIn(
            "else position[1]", self.found(module, reset=module.agent.table.clear).fixes[0].diff
        )

    def test_a_wrong_inner_call(self):
        module = self.planted(NEGAMAX, "-beta, -alpha)", "-beta, alpha)")
        # Its answer is right whatever `negamax` does, and it has no source to edit.
        names = {"negamax": module.negamax, "value": value}
        module.search = eval("lambda at: [negamax(at), value(at)][1]", names)
        found = self.found(module, "wrong-node", inner=module.negamax)
        self.assertIn("+ value = -negamax(take(position, end), -beta, -alpha)", found.fixes[0].diff)

    def test_a_score_that_does_not_put_a_win_first(self):
        mine = self.planted(RACE)
        game = coins(
            start=(21, 0, 1),
            moves=mine.steps,
            play=mine.step,
            score=mine.score,
            winner=lambda at: "min" if at[2] > 0 else "max",
        )
        found = self.fails(
            "wrong-move",
            game,
            mine.choose,
            "the score is the cause",
            returns="move",
            depth=2,
            fix_time=AMPLE,
        )
        self.assertEqual([fix.line for fix in found.fixes], [10], found)

    def test_with_too_little_time_no_edit_is_offered(self):
        found = self.found(self.planted(NEGAMAX, "-beta, -alpha", "-beta, alpha"), fix_time=0.001)
        self.assertEqual((found.fixes, "there was no time" in str(found)), ([], True))

    def test_a_terminal_is_shown_the_finding_first(self):
        terminal = io.StringIO()
        terminal.isatty = lambda: True
        with contextlib.redirect_stderr(terminal):
            found = self.found(self.planted(NEGAMAX, "-beta, -alpha", "-beta, alpha"), fix_time=1)
        shown, rows = terminal.getvalue().split("\x1b[")[:2]
        self.assertRegex(shown, f"(?s)Your search.*{found.replay}.*looking for a fix")
        # The error says it again, so it is rubbed out.
        self.assertGreaterEqual(int(rows.removesuffix("A")), shown.count("\n"))

    def test_a_log_is_shown_the_finding_only_if_the_fix_takes_long(self):
        mine = self.planted(NEGAMAX, "-beta, -alpha", "-beta, alpha")
        for wait, is_shown in [(0, True), (99, False)]:
            with (
                mock.patch("prunecheck._progress.LONG_WAIT", wait),
                contextlib.redirect_stderr(io.StringIO()) as log,
            ):
                self.found(mine, fix_time=2)
            self.assertEqual("Your search" in log.getvalue(), is_shown)

    def test_without_an_edit_the_lines_of_the_failing_calls_are_given(self):
        nine = "str(position).startswith('((9')"
        odd = (
            f"    if {nine}:\n        return 77\n    return str({nine}).count('T') + position[2] *"
        )
        found = self.found(self.planted(NEGAMAX, "    return position[2] *", odd))
        self.assertEqual(found.fixes, [], found)
        self.assertIn("mine.py line 21: return 77", str(found))

    def test_a_lambda_that_shares_its_line_does_not_hide_the_rest_of_the_file(self):
        source = NEGAMAX + "try: search = lambda at, usual=search: usual(at)\nfinally: pass\n"
        self.assert_mends("-beta, -alpha)", "-beta, alpha)", source)

    def test_a_search_that_hangs(self):
        module = self.planted(
            NEGAMAX, "    best = -", "    while len(position[0]) == 2: pass\n    best = -"
        )
        found = self.found(module, "time-limit", timeout=0.2)
        self.assertIn("right without the loop on mine.py line 10", str(found))

    def test_it_can_be_switched_off(self):
        found = self.found(self.planted(NEGAMAX, "-beta, -alpha", "-beta, alpha"), fix_time=0)
        self.assertEqual((found.fixes, "fix:" in str(found)), ([], False))
