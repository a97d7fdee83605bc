"""`check_player`, and the same laws within `check`."""

import dataclasses
import json
import math
import random
import time

from programs import EXAMPLES, Case, coins, example, take, value
from rows import Rows

from prunecheck import Mismatch, NoVerdict, check_player

FOUR = "connect-four"
SMALL_WIN = "9 if 4 in sums else -9\n    if all(board[-1]):\n        return 0"
QUICK = {"cases": 200, "fix_time": 0}


def lead(position):
    return "max" if position[1] > 0 else "min" if position[1] < 0 else None


def best_end(position):
    return max(("left", "right"), key=lambda end: position[2] * value(take(position, end)))


def either(test, if_so, if_not):
    return lambda position: (if_so if test(position) else if_not)(position)


class PlayerCase(Case):
    def plays(self, game, choose, says="", **options):
        passed = check_player(game, choose, **(QUICK | options))
        self.assertIn(says, str(passed))
        return passed

    def errs(self, game, choose, says="", verdict="wrong-move", **options):
        with self.assertRaises(Mismatch) as raised:
            check_player(game, choose, **(QUICK | options))
        self.assertEqual(raised.exception.verdict, verdict, raised.exception)
        self.assertIn(says, str(raised.exception))
        return raised.exception

    def is_unjudged(self, game, choose, says, **options):
        with self.assertRaises(NoVerdict) as raised:
            check_player(game, choose, **(QUICK | options))
        self.assertIn(says, str(raised.exception))


class RightPlayers(PlayerCase):
    def test_a_pass_counts_the_wins_and_the_blocks_at_each_depth(self):
        passed = self.plays(FOUR, Rows(FOUR, 4), "It took", depth=4)
        self.assertEqual((list(passed.wins), list(passed.blocks)), ([1, 3], [2, 4]))
        self.assertEqual(passed.earliest, 0)

    def test_one_that_sees_further_than_it_says_is_blamed_only_under_fastest(self):
        self.plays(FOUR, Rows(FOUR, 4), "lost a lost game sooner")
        self.errs(FOUR, Rows(FOUR, 4), verdict="slow-win", fastest=True)

    def test_every_position_of_tic_tac_toe_is_asked(self):
        t, asked = example("tictactoe"), set()

        def choose(position):
            asked.add(repr(position))
            return t.minimax(position.grid(None, "X", "O"))

        self.plays("tic-tac-toe", choose, "all 4,520 positions", cases=5000)
        self.assertEqual(len(asked), 4520)

    def test_other_boards_and_one_side(self):
        player = Rows("gomoku", shape=(5, 8, 4))

        def choose(position):
            self.assertFalse(position.first_to_move)
            return list(player(position))

        self.plays("gomoku", choose, size=(5, 8), in_a_row=4, side="second")

    def test_in_othello_the_moves_lead_to_the_grid_and_no_pass_is_asked_for(self):
        seen = []

        def choose(position):
            seen.append(position)

        self.is_unjudged("othello", choose, "no move in any", depth=4)
        for position in seen:
            discs = sum(map(sum, position.grid(0, 1, 1)))
            self.assertEqual(discs, 4 + len([move for move in position.moves if move]))
            self.assertEqual(position.first_to_move, len(position.moves) % 2 == 0)
        self.assertTrue(any(None in position.moves for position in seen))

    def test_a_game_of_ones_own_needs_no_score_and_its_copy_may_be_changed(self):
        def choose(position):
            self.assertEqual(position[2], 1)
            end = best_end(tuple(position))
            position.clear()
            return end

        start = [(3, 9, 1, 2, 8, 4, 7, 7, 5, 6, 2), 0, -1]
        game = coins(start=start, play=lambda *it: list(take(*it)), score=None, winner=lead)
        self.plays(game, choose, "stopped", depth=4, side="second")

    def test_one_wrong_move_that_never_comes_again_is_told_and_two_are_no_pass(self):
        def stalling(stalls):
            right, blind, asked = Rows(FOUR), Rows(FOUR, 1, lambda *_: True), set()

            def choose(position):
                is_new = repr(position) not in asked
                asked.add(repr(position))
                if is_new and stalls and (move := blind(position)) != right(position):
                    stalls.pop()
                    return move
                return right(position)

            return choose

        self.plays(FOUR, stalling([1]), "One move was wrong")
        self.is_unjudged(FOUR, stalling([1] * 20), "right when it was asked again", fastest=True)


class WrongPlayers(PlayerCase):
    def test_a_line_that_is_overlooked_is_named_and_the_finding_replays(self):
        player = Rows(FOUR, 2, lambda direction, cells, is_own: direction == "rising")
        found = self.errs(FOUR, player, "the win is on a rising diagonal")
        self.assertIn("on the rising diagonal from", str(found))
        self.assertLessEqual(len(found.position.moves), 14)
        again = self.errs(FOUR, player, replay=found.replay)
        self.assertEqual(again.position, found.position)
        self.plays(FOUR, Rows(FOUR), "right in 1 position", replay=found.replay)

    def test_faults_at_an_edge_in_the_opening_at_the_end_and_at_the_full_depth(self):
        right, careless = Rows(FOUR), Rows(FOUR, 1)
        for seed, (player, depth) in enumerate(
            [
                (Rows(FOUR, 2, lambda way, cells, _: way == "row" and cells[0][0] == 0), 2),
                (either(lambda it: len(it.moves) < 12, careless, right), 2),
                (either(lambda it: len(it.moves) > 37, careless, right), 2),
                (Rows(FOUR, 3), 4),
            ]
        ):
            self.errs(FOUR, player, depth=depth, seed=seed, cases=1000, budget=100_000)

    def test_a_fault_that_needs_the_turn_before_replays_with_it(self):
        right, kept = Rows(FOUR), {}

        def choose(position):
            stale = kept.get(tuple(position.moves[:-2]))
            is_open = stale is not None and not position.grid(0, 1, 1)[0][stale]
            kept[tuple(position.moves)] = stale if is_open else right(position)
            return kept[tuple(position.moves)]

        found = self.errs(FOUR, choose, "its turn before this one", reset=kept.clear)
        self.errs(FOUR, choose, reset=kept.clear, replay=found.replay)

    def test_a_random_player_is_asked_again(self):
        player = either(lambda _: random.random() < 0.3, Rows(FOUR, 1), Rows(FOUR))
        self.errs(FOUR, player, "Asked 20 times more, it failed in")

    def test_a_miss_that_is_not_proved_is_no_pass_and_no_finding(self):
        self.is_unjudged(FOUR, Rows(FOUR, 5), "may see further", budget=1)

    def test_an_illegal_move_an_error_and_a_hang(self):
        right = Rows(FOUR)
        is_full = either(lambda it: it.grid(0, 1, 1)[0][3], lambda _: 3, right)
        self.errs(FOUR, is_full, "3, which is a full column")
        self.errs(FOUR, either(lambda it: it.moves, right, lambda _: None), "start value")
        raises = either(lambda it: len(it.moves) > 30, lambda _: 1 / 0, right)
        self.errs(FOUR, raises, "ZeroDivisionError", verdict="runtime-error")
        hangs = either(lambda it: it.moves, right, lambda _: time.sleep(60))
        self.errs(FOUR, hangs, "was stopped at", verdict="time-limit", timeout=0.5)

    def test_a_game_of_ones_own_is_shrunk_and_saved(self):
        def greedy(position):
            return "left" if position[0][0] > position[0][-1] else "right"

        folder = self.folder()
        found = self.errs(coins(winner=lead), greedy, "Your player chose", depth=4, save_to=folder)
        self.assertNotEqual(greedy(found.position), best_end(found.position))
        saved = json.loads(next(folder.glob("*.json")).read_text())
        self.assertEqual(saved["outcome"], "failed")

    def test_an_edit_is_suggested(self):
        source = (EXAMPLES / "tictactoe.py").read_text()
        t = self.planted(source, "value > alpha", "value >= alpha")
        found = self.errs("tic-tac-toe", lambda it: t.minimax(it.grid(None, "X", "O")), fix_time=90)
        self.assertIn("+ if is_max and value > alpha", found.fixes[0].diff)


class Conventions(PlayerCase):
    def test_another_way_to_write_a_move_is_named(self):
        four, noughts = Rows(FOUR), Rows("tic-tac-toe")
        for game, choose, says in [
            (FOUR, lambda it: four(it) + 1, "it counts from 1"),
            (FOUR, lambda it: str(four(it)), "as text"),
            (FOUR, lambda it: (four(it), -math.inf), "only the first part"),
            (FOUR, lambda it: None, "lack a `return`"),
            (FOUR, lambda it: "left", "the number of a column"),
            ("tic-tac-toe", lambda it: noughts(it)[::-1], "row and column swapped"),
            ("tic-tac-toe", lambda it: (cell := noughts(it))[0] * 3 + cell[1] + 1, "one number"),
        ]:
            self.is_unjudged(game, choose, says, depth=2)

    def test_a_board_that_is_upside_down(self):
        four = example("connect_four")

        def choose(position):
            return four.search(position.grid(0, 1, -1), 2, -math.inf, math.inf)[0]

        self.is_unjudged(FOUR, choose, "bottom row first")

    def test_too_little_is_no_pass(self):
        self.is_unjudged(FOUR, Rows(FOUR), "a pass needs 10", cases=5)
        self.is_unjudged(coins(winner=lead), lambda _: None, "lack a `return`")
        self.is_unjudged(coins(winner=lead), lambda _: ("left", 1), "a move of this game looks")
        self.is_unjudged(coins(), best_end, "`Game` must have a `winner`")
        self.is_unjudged(coins(winner=lambda _: "X"), best_end, "`winner` returned 'X'")
        with self.assertRaisesRegex(ValueError, "Othello needs"):
            check_player("othello", print, size=(7, 7))


class Searches(Case):
    """A search that is right by its score, where the score does not put a win first."""

    def test_the_score_is_blamed_where_the_winner_is_known(self):
        four = example("connect_four", "(WIN + depth) * (1 if 4 in sums else -1)", SMALL_WIN)
        options = {"returns": "move, value", "depth": 3}
        self.passes(four.GAME, four.search, **options)

        def winner(board):
            return {4: "max", -4: "min"}.get(max(four.line_sums(board), key=abs))

        for game, rules in [
            (four.GAME, FOUR),
            (dataclasses.replace(four.GAME, winner=winner), None),
        ]:
            known = options | {"rules": rules}
            found = self.fails("wrong-move", game, four.search, "the score is the cause", **known)
            self.assertEqual(len(found.position), 6)
            self.fails("wrong-move", game, four.search, replay=found.replay, **options)

    def test_a_right_score_passes_and_the_pass_says_so(self):
        four = example("connect_four")
        passed = self.passes(
            four.GAME, four.search, "It took", returns="move, value", depth=3, rules=FOUR
        )
        self.assertGreater(passed.blocks[2], 0)

    def test_a_wrong_answer_that_only_the_laws_meet_is_no_pass(self):
        def late_bug(wrong, times):
            """`winner` is not called until the search has passed."""
            errors = []

            def winner(position):
                errors[:] = errors or [iter([True] * times)]
                return lead(position)

            def search(position, depth):
                right = value(position, depth)
                return wrong(right, position) if errors and next(errors[0], False) else right

            return coins(winner=winner), search

        self.declines(*late_bug(lambda it, _: it + 1, 1), "one wrong answer", depth=2)
        self.fails("wrong-answer", *late_bug(lambda it, _: it + 1, 10**6), depth=2)
        self.declines(*late_bug(lambda it, at: it * at[2], 10**6), "negamax", depth=2)

    def test_a_pass_says_if_no_win_was_in_reach(self):
        endless = coins(moves=lambda _: ["left"], play=lambda it, _: (*it[:2], -it[2]), winner=lead)
        self.passes(endless, lambda _, depth: 0, "Too few wins", depth=2)

    def test_the_rules_of_another_board(self):
        four = example("connect_four", "WIDTH, HEIGHT = 7, 6", "WIDTH, HEIGHT = 5, 4")
        options = {"returns": "move, value", "depth": 2, "rules": FOUR}
        self.passes(four.GAME, four.search, "Connect Four on 4", size=(4, 5), **options)
        self.fails("rules-differ", four.GAME, four.search, "same `size`", **options)
