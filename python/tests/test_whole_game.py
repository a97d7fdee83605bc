"""A pass has seen the whole game, and says what it saw."""

import contextlib
import io
import sys
from unittest import mock

from programs import Case, coins, value

import prunecheck
from prunecheck._progress import Progress

#: A position is a hash and the moves played. The search plays its moves by itself.
STIRRED = """
import prunecheck

def stir(at, move):
    return (at[0] * 6364136223846793005 + move * 1442695040888963407) % 2**64

def play(at, move):
    number = stir(at, move)
    if (number >> 20) % RARE == 0:
        number ^= 255 << 56
    return number, at[1] + 1

def moves(at):
    return [1, 2] if at[1] < 60 else []

def score(at):
    return (at[0] >> 56) - 128

def search(at, depth):
    if depth == 0 or not moves(at):
        return score(at)
    values = []
    for move in moves(at):
        after = play(at, move)
        values.append(search(after, depth - 1))
    return min(values) if at[1] % 2 else max(values)

RARE = 500
GAME = prunecheck.Game(start=(1, 0), moves=moves, play=play, score=score,
                       turn=lambda at: "min" if at[1] % 2 else "max")
"""


class RareMoves(Case):
    def asked(self, mine, seeds, **options):
        """Each position and depth that the search is given, by seed."""
        asked = []

        def search(at, depth):
            asked[-1].append((at, depth))
            return mine.search(at, depth)

        for seed in range(seeds):
            asked.append([])
            self.passes(mine.GAME, search, seed=seed, **options)
        return asked

    def test_a_rare_line_of_the_rules_is_asked_about(self):
        mine = self.planted(STIRRED)
        asked = {at for some in self.asked(mine, 6, depth=2) for at, _ in some}
        rare = [at for at in asked for move in (1, 2) if (mine.stir(at, move) >> 20) % 500 == 0]
        # Chance alone gives about two.
        self.assertGreater(len(rare), 7)
        mine = self.planted(STIRRED, "after = play(at, move)", "after = stir(at, move), at[1] + 1")
        for seed in range(3):
            self.fails("wrong-answer", mine.GAME, mine.search, depth=2, seed=seed, cases=600)

    def test_a_rare_line_of_the_search_is_followed_down_to_the_root(self):
        rare = "    if depth == 1 and at[0] >> 20 & 511 == 0:\n        values.reverse()\n"
        mine = self.planted(STIRRED, "    return min(", rare + "    return min(")
        asked = self.asked(mine, 5, depth=8, cases=400)
        # By chance, one seed in twenty would have it.
        reached = [
            any(at[0] >> 20 & 511 == 0 for at, depth in some if depth == 1) for some in asked
        ]
        self.assertGreaterEqual(sum(reached), 3)


class WhatAPassSays(Case):
    def test_it_counts_the_endings(self):
        passed = self.passes(coins(), value, "longest of these games had 10 moves", depth=10)
        self.assertEqual(passed.longest, 10)
        self.assertGreater(min(passed.endings["max"], passed.endings["min"]), 0)
        never = self.passes(coins(score=lambda _: 1), lambda _: 1, "never met a win for min or")
        self.assertEqual((never.endings["min"], never.endings["draw"]), (0, 0))

    def test_it_lists_the_lines_of_the_search_that_never_ran(self):
        dead = "    if depth < 0:\n        # No.\n        print(at)\n        return 0\n"
        late = "    if at[1] == 59:\n        values.reverse()\n"
        deep = "    if depth == 9:\n        values.sort()\n"
        rules = "    if move > 2:\n        raise ValueError\n    number = stir"
        mine = self.planted(STIRRED, "    return min(", dead + late + deep + "    return min(")
        self.passes(mine.GAME, mine.search, "never seen to run: mine.py lines 28-29.", depth=9)
        mine = self.planted(STIRRED, "    number = stir", rules)
        self.passes(mine.GAME, mine.search, "Every line of the search ran", depth=3)

    def test_another_tracer_is_left_alone(self):
        mine, calls = self.planted(STIRRED), []

        def tracer(frame, event, argument):
            calls.append(frame.f_code.co_name)

        self.addCleanup(sys.settrace, sys.gettrace())
        sys.settrace(tracer)
        passed = self.passes(mine.GAME, mine.search, depth=1)
        self.assertIs(sys.gettrace(), tracer)
        self.assertGreaterEqual(calls.count("search"), 2 * passed.compared)
        self.assertNotIn("of the search", str(passed))


class Linked:
    def __init__(self, parent=None, move=0):
        self.parent, self.left = parent, parent.left - 1 if parent else 400
        self.total = parent.total * 3 % 17 - move if parent else 5


def linked_game(**changes):
    usual = {
        "start": Linked,
        "moves": lambda at: [1, 2] if at.left else [],
        "play": Linked,
        "turn": lambda at: "max",
        "score": lambda at: at.total,
        "show": lambda at: f"{at.left} {at.total}",
    }
    return prunecheck.Game(**(usual | changes))


class LongGames(Case):
    def test_positions_that_are_too_deep_to_copy_are_played_again(self):
        passed = self.passes(linked_game(), lambda at: Linked(at, 1).total, depth=1, cases=30)
        self.assertEqual(passed.longest, 400)

    def test_a_game_that_cannot_be_copied_is_not_played_again_for_each_move(self):
        plays = []

        def start():
            left = 1500

            def position(move=0):
                nonlocal left
                left -= move
                return left

            return position

        game = linked_game(
            start=start,
            moves=lambda at: [1] * min(at(), 1),
            play=lambda at, move: plays.append(at(move)),
            score=lambda at: at() + 1,
            show=lambda at: at(),
        )
        self.assertEqual(self.passes(game, lambda at: at(), depth=1, cases=30).longest, 1500)
        self.assertLess(len(plays), 1500**2 / 10)


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Waiting(Case):
    def shown(self, stream):
        with contextlib.redirect_stderr(stream), mock.patch("prunecheck._progress.PAUSE", 0):
            progress = Progress()
            for line in ("12 positions agree", "99 do", ""):
                progress.show(line)
        return stream.getvalue()

    def test_a_terminal_has_one_line_that_is_cleared_and_a_log_has_none(self):
        lines = ["", "prunecheck: 12 positions agree", "prunecheck: 99 do".ljust(30), " " * 17, ""]
        self.assertEqual(self.shown(Terminal()).split("\r"), lines)
        self.assertEqual(self.shown(io.StringIO()), "")
