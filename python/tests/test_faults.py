"""Wrong searches are caught, and each finding replays."""

import contextlib
import json
import math
import random
import signal
import tempfile
import time
from pathlib import Path

from programs import COINS, Case, best_ends, coins, ends, example, minimax, take, value

import prunecheck

SMALL_TREES = {"returns": "move", "cases": 300, "budget": 3000}


class Faults(Case):
    def test_a_finding_is_shrunk_and_tells_the_whole_story(self):
        t = example("tictactoe", "value > alpha", "value >= alpha")
        found = self.fails("wrong-move", prunecheck.presets.cs50(t), t.minimax, returns="move")
        self.assertIsInstance(found, AssertionError)
        self.assertLessEqual(len(t.actions(found.position)), 5)
        for field in ("position:", "after:", "moves:", "best line:", f'replay="{found.replay}"'):
            self.assertIn(field, found.details)

        def worth(move):
            return t.search(t.result(found.position, move), -math.inf, math.inf)[0]

        chosen = t.minimax(found.position)
        self.assertLess(worth(chosen), max(map(worth, t.actions(found.position))))

    def test_a_random_choice_replays(self):
        def search(position):
            return random.choice(ends(position) if random.random() < 0.3 else best_ends(position))

        found = self.fails("wrong-move", coins(), search, returns="move")
        for _ in range(3):
            again = self.fails("wrong-move", coins(), search, returns="move", replay=found.replay)
            self.assertEqual(again.position, found.position)

    def test_a_bug_at_the_full_depth_alone(self):
        self.fails(
            "wrong-answer", coins(), lambda at, depth: value(at, depth) + depth // 9, depth=9
        )

    def test_a_bug_at_the_start_alone(self):
        found = self.fails("wrong-answer", coins(), lambda at: value(at) + (at[0] == COINS))
        self.assertEqual(found.position, (COINS, 0, 1))

    def test_a_board_that_is_paired_with_its_turn_is_shown_in_rows(self):
        t = example("tictactoe")
        game = prunecheck.Game(
            start=(t.initial_state(), "X"),
            moves=lambda at: t.actions(at[0]),
            play=lambda at, cell: (t.result(at[0], cell), "XO"[at[1] == "X"]),
            over=lambda at: t.terminal(at[0]),
            turn=lambda at: "max" if at[1] == "X" else "min",
            score=lambda at: t.utility(at[0]),
        )
        found = self.fails("wrong-answer", game, lambda at: 7)
        self.assertRegex(str(found), r"(\n +\d( [XO.!]){3}){3}\n +in full: <board> '[XO]'\n")

    def test_a_table_that_ignores_depth_shows_on_the_second_call(self):
        table = {}

        def search(position, depth):
            return table.setdefault(position, value(position, depth))

        options = {"depth": 5, "reset": table.clear}
        found = self.fails("wrong-answer", coins(), search, **options)
        self.assertEqual(len(found.replay.split()), 2)
        self.fails("wrong-answer", coins(), search, replay=found.replay, **options)

    def test_a_bound_that_is_wrong_under_a_narrow_window_alone(self):
        def search(position, alpha, beta):
            return beta if value(position) <= alpha else value(position)

        self.fails("wrong-bound", coins(), search)
        self.passes(coins(), search, windows=False)

    def test_a_default_window_that_is_too_narrow(self):
        def search(position, alpha=-3, beta=3):
            return max(alpha, min(beta, value(position)))

        self.fails("wrong-answer", coins(), search)

    def test_a_large_integer_that_is_off_by_one(self):
        game = coins(score=lambda position: position[1] * 10**20)
        for seed in range(5):
            self.fails("wrong-answer", game, lambda at: minimax(game, at) + 1, seed=seed)

    def test_dice_whose_weights_are_ignored(self):
        fair = coins(turn=lambda at: "chance" if len(at[0]) % 3 == 0 else coins().turn(at))
        loaded = coins(turn=fair.turn, weight=lambda at, end: 2 if end == "left" else 1)
        self.fails("wrong-answer", loaded, lambda position: minimax(fair, position))

    def test_an_illegal_move_and_no_move(self):
        for wrong in ("middle", None):

            def search(position, wrong=wrong):
                return wrong if len(position[0]) == 4 else best_ends(position)[0]

            self.fails("wrong-move", coins(), search, returns="move")

    def test_a_search_that_never_returns_its_answer(self):
        for returns in ("value", "move, value", "value, move"):
            self.fails("bad-output", coins(), lambda position: None, returns=returns)

    def test_a_slow_win_is_a_note_unless_it_is_asked_about(self):
        t = example("tictactoe")
        game = prunecheck.presets.cs50(t)
        self.assertGreater(self.passes(game, t.minimax, **SMALL_TREES).slow_wins, 0)
        self.fails("slow-win", game, t.minimax, fastest=True, **SMALL_TREES)

    def test_lost_pruning_fails_or_is_a_note_if_the_counts_are_too_few(self):
        t = example("tictactoe")
        game = prunecheck.presets.cs50(t)
        passed = self.passes(game, t.minimax, nodes=t.result, **SMALL_TREES)
        self.assertNotIn("pruning", str(passed))

        t = example("tictactoe", "alpha >= beta", "alpha > 2")
        game, options = prunecheck.presets.cs50(t), SMALL_TREES | {"nodes": t.result}
        self.fails("lost-pruning", game, t.minimax, **options)
        self.passes(game, t.minimax, "too few to tell", **(options | {"cases": 60}))

    def test_a_root_that_goes_on_after_an_infinite_win_has_lost_no_pruning(self):
        def score(at):
            return math.copysign(math.inf, at[1]) if not at[0] and at[1] else 0

        def play(at, end):
            return take(at, end)

        def search(at, alpha=-math.inf, beta=math.inf):
            best = -math.inf
            for end in ends(at):
                best = max(best, -below(play(at, end), -beta, -max(alpha, best)))
            return best

        def below(at, alpha, beta):
            best = -math.inf if at[0] else at[2] * score(at)
            for end in ends(at):
                best = max(best, -below(play(at, end), -beta, -max(alpha, best)))
                if best >= beta:
                    break
            return best

        options = {"negamax": True, "nodes": play, "windows": False, "cases": 300}
        self.assertNotIn("pruning", str(self.passes(coins(score=score), search, **options)))

    def test_a_move_that_is_not_undone(self):
        four = example(
            "connect_four",
            "        lift(board, column)",
            "        depth > 1 and lift(board, column)",
        )
        with self.assertRaises(prunecheck.Mismatch) as raised:
            prunecheck.check(four.GAME, four.search, returns="move, value", depth=2, fix_time=0)
        self.assertEqual(raised.exception.verdict, "position-changed")

    def test_an_error_shows_the_users_frames_alone(self):
        def search(position):
            return value(position) + 0 // (len(position[0]) - 3)

        found = self.fails("runtime-error", coins(), search, "ZeroDivisionError")
        self.assertIn("test_faults.py", str(found))
        self.assertNotIn("_search.py", str(found))
        self.assertEqual(len(found.position[0]), 3)

    def test_an_exit_a_prompt_and_endless_recursion_are_errors(self):
        def forever(position):
            return forever(position)

        for search, error in (
            (lambda position: __import__("sys").exit(), "SystemExit"),
            (lambda position: input(), "EOFError"),
            (forever, "RecursionError"),
        ):
            self.fails("runtime-error", coins(), search, error)

    def test_a_search_that_never_returns_is_stopped_at_its_line(self):
        def spin():
            while True:
                pass

        def swallow():
            for _ in range(3):
                with contextlib.suppress(BaseException):
                    spin()

        for hang, name in ((spin, "spin"), (swallow, "spin"), (lambda: time.sleep(999), "lambda")):

            def search(position, hang=hang):
                return hang() if len(position[0]) == 1 else value(position)

            found = self.fails("time-limit", coins(), search, name, timeout=0.2)
            self.assertEqual(len(found.position[0]), 1)

    def test_a_wait_is_ended_where_interrupts_are_ignored_and_they_stay_so(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        self.fails("time-limit", coins(), lambda position: time.sleep(999), timeout=0.1)
        self.assertEqual(signal.getsignal(signal.SIGINT), signal.SIG_IGN)

    def test_an_interrupt_ends_the_check(self):
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, usual)
        with self.assertRaises(KeyboardInterrupt):
            prunecheck.check(coins(), lambda position: signal.raise_signal(signal.SIGINT))

    def test_a_profiler_still_works_after_a_hang(self):
        def search(position):
            while True:
                pass

        self.fails("time-limit", coins(), search, timeout=0.1)
        self.passes(coins(), value, nodes=ends, depth=1, cases=30, timeout=5)

    def test_a_saved_page_steps_through_the_line_and_keeps_text_as_text(self):
        game = coins(show=lambda position: f"<b>{position[0]}\x1b[2J")

        def search(position):
            return value(take(position, "left"))

        with tempfile.TemporaryDirectory() as folder:
            found = self.fails("wrong-answer", game, search, "<b>", save_to=folder)
            [report], [page] = Path(folder).glob("*.json"), Path(folder).glob("*.html")
            [finding] = json.loads(report.read_text(encoding="utf-8"))["findings"]
            self.assertEqual(len(finding["frames"]), len(found.position[0]) + 1)
            self.assertIn("&lt;b&gt;", page.read_text(encoding="utf-8"))
        self.assertNotIn("\x1b", str(found))
