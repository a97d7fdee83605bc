"""What a finding and a pass say, and what the page draws."""

import dataclasses
import json
import math
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

from programs import EXAMPLES, USUAL, Case, coins, ends, example, take, value

import prunecheck

TIE = ("value > alpha", "value >= alpha")
EARLY = ("if alpha >= beta:", "if alpha >= beta - 3:")
LEAD = re.compile(
    r"(.) to move\. Your search played (.*), which (?:only )?(.*)\. But (\(.*\)) (.*)\.\n"
)
KEEPER = """
from programs import value
SEEN = {}
def search(position):
    return SEEN.setdefault(position[0], value(position))
"""


def noughts(t, **changes):
    usual = {
        "start": t.initial_state,
        "moves": t.actions,
        "play": t.result,
        "over": t.terminal,
        "score": t.utility,
        "turn": lambda board: "max" if t.player(board) == t.X else "min",
    }
    return prunecheck.Game(**(usual | changes))


def cells(found):
    """The marks of the board in a message, without the names of its rows and columns."""
    lines = str(found).split("\n\n")[1].splitlines()
    return [line.split()[1:] for line in lines[1:] if re.match(r" +\d+ ", line)]


def forks(fork):
    return [fork, *(below for child in fork["children"] for below in forks(child))]


class Findings(Case):
    def tree(self, verdict, game, search, **options):
        folder = self.folder()
        found = self.fails(verdict, game, search, save_to=folder, **options)
        [finding] = json.loads(next(folder.glob("*.json")).read_text())["findings"]
        return found, finding["scene"]["proof"]["root"]

    def test_what_is_said_of_each_move_is_true(self):
        right, t = example("tictactoe"), example("tictactoe", *TIE)

        def plies(board, side):
            """For a side: 10 less the moves to its win, that turned round for a loss, or 0."""
            if right.terminal(board):
                return 10 * right.utility(board) * side
            ends = [plies(right.result(board, move), side) for move in right.actions(board)]
            end = (max if (right.player(board) == right.X) == (side > 0) else min)(ends)
            return end - (end > 0) + (end < 0)

        def fate(board, move):
            end = plies(right.result(board, move), 1 if right.player(board) == right.X else -1)
            soon = "at once" if abs(end) == 10 else f"in {11 - abs(end)} moves"
            return "draws" if end == 0 else f"{'wins' if end > 0 else 'loses'} {soon}"

        said = set()
        for seed in range(8):
            found = self.fails("wrong-move", noughts(t), t.minimax, returns="move", seed=seed)
            lead = (
                r"(.) to move\. Your search played (.*), which (?:only )?(.*)\. But (\(.*\)) (.*)\."
            )
            mover, played, own, better, other = re.fullmatch(
                lead, str(found).split("\n")[0]
            ).groups()
            board, played, better = found.position, eval(played), eval(better)
            truth = right.player(board), fate(board, played), fate(board, better)
            self.assertEqual((mover, own, other), truth)
            signs = {played: "?", better: "!"}
            marks = [[signs.get((r, c), board[r][c] or ".") for c in range(3)] for r in range(3)]
            self.assertEqual(cells(found), marks)
            said |= {own.split()[0], other.split()[0]}
        self.assertEqual(said, {"wins", "draws", "loses"})

    def test_a_score_that_does_not_tell_a_draw_is_not_taken_for_a_win(self):
        t = example("tictactoe", *TIE)
        for loss, draw, win in [(0, 0.5, 1), (-10, -1, 10)]:
            scores = {-1: loss, 0: draw, 1: win}
            game = noughts(t, score=lambda board, scores=scores: scores[t.utility(board)])
            for seed in range(4):
                found = self.fails("wrong-move", game, t.minimax, returns="move", seed=seed)
                self.assertRegex(str(found), r"^. to move.*which is worth \S+\. But .* is worth")

    def test_the_sides_have_the_users_letters_where_o_begins(self):
        t = example("tictactoe", *TIE)
        swapped = {"X": "O", "O": "X", None: " "}
        flat = noughts(t, show=lambda board: [swapped[cell] for row in board for cell in row])
        found = self.fails("wrong-move", flat, t.minimax, returns="move", rules="tic-tac-toe")
        self.assertTrue(str(found).startswith(f"{swapped[t.player(found.position)]} to move"))
        drawn = [[mark if mark in "XO" else " " for mark in row] for row in cells(found)]
        self.assertEqual(drawn, [[swapped[cell] for cell in row] for row in found.position])

    def test_a_leaf_that_is_scored_with_no_call_is_not_said_to_be_cut_off(self):
        def search(position, depth):
            after = [take(position, end) for end in ends(position)]
            values = [search(one, depth - 1) if depth > 1 and one[0] else one[1] for one in after]
            return (max if position[2] > 0 else min)(values) + (len(position[0]) == 2)

        _, root = self.tree("wrong-answer", coins(), search, depth=3, inner=search)
        self.assertTrue(root["is_first_wrong"] and root["children"])
        self.assertNotIn("cut-off", [fork["call"] for fork in forks(root)])

    def test_the_message_keeps_to_what_matters_and_the_details_have_the_rest(self):
        t = example("tictactoe", *TIE)
        found = self.fails("wrong-move", noughts(t), t.minimax, returns="move")
        labels = re.findall(r"^  (\w+): ", str(found), re.MULTILINE)
        self.assertEqual(labels, ["verdict", "moves", "replay"])
        for words in ("after:", "best line:", "`reset`"):
            self.assertIn(words, found.details)

    def test_a_named_game_is_drawn_the_right_way_up_however_it_is_kept(self):
        four = example("connect_four", *EARLY)
        game = dataclasses.replace(four.GAME, show=lambda board: hash(str(board)))
        options = {"returns": "move, value", "depth": 2, "rules": "connect-four"}
        found = self.fails("wrong-bound", game, four.search, **options)
        drawn = [[mark.replace("!", ".") for mark in row] for row in cells(found)]
        self.assertEqual(drawn, [[".XO"[cell] for cell in row] for row in found.position[::-1]])
        self.assertRegex(str(found), r"^[XO] to move\. Under the window")

    def test_every_value_in_the_tree_is_true(self):
        def greedy(position):
            return "left" if position[0][0] >= position[0][-1] else "right"

        found, root = self.tree("wrong-move", coins(), greedy, returns="move")
        self.assertEqual([child["track"] for child in root["children"]], ["played", "best"])

        def hold(fork, position):
            self.assertEqual(fork["worth"], f"worth {value(position)}")
            for child in fork["children"]:
                hold(child, coins().play(position, eval(child["name"])))

        hold(root, found.position)
        self.assertGreater(len(forks(root)), 4)

    def test_the_tree_has_the_windows_the_cut_offs_and_the_first_wrong_node(self):
        four = example("connect_four", *EARLY)
        options = {"returns": "move, value", "depth": 3, "windows": False, "inner": four.search}
        _, root = self.tree("wrong-node", four.GAME, four.search, seed=2, **options)
        self.assertEqual(root["call"]["called"]["window"], "(-inf, inf)")
        [wrong] = [fork for fork in forks(root) if fork["is_first_wrong"]]
        self.assertNotEqual(wrong["worth"], f"worth {wrong['call']['called']['returned']}")
        calls = [child["call"] for child in wrong["children"]]
        self.assertTrue("cut-off" in calls and any("called" in call for call in calls), calls)

    def test_a_search_that_keeps_something_is_told_so_and_no_other(self):
        mine = self.planted(KEEPER)
        found = self.fails("wrong-answer", coins(), mine.search, fix_time=60)
        self.assertIn("look at what the search keeps between calls", str(found))
        wrong = self.fails("wrong-answer", coins(), lambda position: 1 + value(position))
        self.assertNotIn("keeps", str(wrong))

    def test_a_pass_is_three_lines_at_most_and_names_what_it_did_not_show(self):
        passed = self.passes(coins(), lambda position: value(position, math.inf))
        shown, unshown = str(passed).splitlines()
        self.assertIn("100 positions agree", shown)
        self.assertIn("The rules were taken on trust", unshown)
        self.assertIn("just before the end of a game", passed.details)


class Terminals(Case):
    SCRIPT = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})\n"
        "from test_findings import *\n"
        "t = example('tictactoe', *TIE)\n"
        "def check():\n"
        f"    prunecheck.check(noughts(t), t.minimax, returns='move', **{USUAL})\n"
        "try:\n"
        "    check()\n"
        "except prunecheck.Mismatch as found:\n"
        "    assert '\\x1b' not in str(found)\n"
        "check()\n"
    )

    def printed(self, **variables):
        environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
        reader, terminal = pty.openpty()
        command = [sys.executable, "-B", "-c", self.SCRIPT]
        subprocess.run(command, stderr=terminal, env=environment | variables, check=False)
        text = os.read(reader, 1 << 16).decode()
        os.close(reader)
        os.close(terminal)
        self.assertIn("Your search played", text)
        return text.partition("Mismatch")[2]

    def test_an_uncaught_finding_has_colour_unless_that_is_not_wanted(self):
        self.assertIn("\x1b[31m?", self.printed())
        self.assertNotIn("\x1b", self.printed(NO_COLOR="1"))


class Tutorial(Case):
    def test_it_leads_to_the_mended_line(self):
        page = (EXAMPLES.parents[1] / "docs/tutorial.md").read_text(encoding="utf-8")
        script = page.split("```python\n")[1].split("```")[0]
        old, new = re.findall(r"^ +[-+] (.*)", page, re.MULTILINE)
        source, folder = (EXAMPLES / "no_block.py").read_text(), self.folder()

        def printed(source):
            (folder / "no_block.py").write_text(source)
            command = [sys.executable, "-B", "-c", script]
            ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            return ran.stdout + ran.stderr

        self.assertIn(f"+ {new}", printed(source))
        self.assertIn("The player is right", printed(source.replace(old, new)))
