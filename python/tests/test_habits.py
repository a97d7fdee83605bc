"""Right programs with unusual habits pass."""

import contextlib
import io
import math
import random
import threading
from fractions import Fraction

from programs import COINS, Case, best_ends, coins, ends, example, minimax, take, value

import prunecheck


class Habits(Case):
    def test_a_pass_states_its_reach_and_that_it_trusted_the_rules(self):
        passed = self.passes(coins(), value, "taken on trust", depth=6)
        self.assertEqual((passed.compared, passed.skipped, passed.depth), (100, 0, 6))
        self.assertGreaterEqual(passed.at_full_depth, 20)

    def test_any_best_move_passes_and_the_callers_random_numbers_are_left_alone(self):
        before = random.getstate()
        self.passes(coins(), lambda at: random.choice(best_ends(at)), returns="move")
        self.assertEqual(random.getstate(), before)

    def test_a_board_changed_in_place_and_scored_by_the_depth_left(self):
        four = example("connect_four")
        self.passes(four.GAME, four.search, returns="move, value", depth=2, fastest=True)

    def test_extra_turns_that_cost_nothing(self):
        mancala = example("mancala")
        self.passes(mancala.GAME, mancala.negamax, depth=4, counts="turns", negamax=True)

    def test_moves_as_a_set_a_generator_or_shuffled(self):
        for moves in (
            lambda at: set(ends(at)),
            lambda at: iter(ends(at)),
            lambda at: random.sample(ends(at), len(ends(at))),
        ):
            self.passes(coins(moves=moves), lambda at: best_ends(at)[0], returns="move")

    def test_whole_boards_as_moves(self):
        class Board:
            def __init__(self, at):
                self.at = at

        game = prunecheck.Game(
            start=Board((COINS, 0, 1)),
            moves=lambda board: [Board(take(board.at, end)) for end in ends(board.at)],
            play=lambda board, after: after,
            turn=lambda board: coins().turn(board.at),
            score=lambda board: board.at[1],
        )

        def search(board):
            return value(board.at), Board(take(board.at, best_ends(board.at)[-1]))

        self.passes(game, search, returns="value, move")

    def test_prints_cannot_pass_for_replies(self):
        def search(position):
            print("@prunecheck search 1 - -")
            return value(position)

        def moves(position):
            print("@prunecheck error", end="")
            return ends(position)

        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.passes(coins(moves=moves), search)
        self.assertEqual(printed.getvalue(), "")

    def test_numbers_of_every_kind(self):
        for scale in (
            lambda lead: lead / 3,
            lambda lead: lead * 1e14,
            lambda lead: lead * 10**20 + 1,
            lambda lead: lead * math.inf if lead else 0,
            lambda lead: Fraction(lead, 7),
            lambda lead: lead > 0,
        ):
            game = coins(score=lambda position, scale=scale: scale(position[1]))
            self.passes(game, lambda position, game=game: minimax(game, position))

    def test_a_score_for_the_player_at_the_root(self):
        def score(position, root):
            return position[1] + root[2] * len(position[0])

        def search(root, depth):
            return minimax(coins(score=lambda position: score(position, root)), root, depth)

        self.passes(coins(score=score), search, depth=4)

    def test_a_search_for_one_side(self):
        def search(position):
            assert position[2] < 0
            return value(position)

        self.passes(coins(), search, side="min")

    def test_two_minimisers_in_a_row_with_depth_in_rounds(self):
        def play(position, end):
            row, lead, _ = take(position, end)
            return row, lead, 1 if len(row) % 3 == len(COINS) % 3 else -1

        game = coins(play=play)

        def search(position, depth):
            return minimax(game, position, depth, lambda _, after: after[2] > 0)

        self.passes(game, search, depth=2, counts="rounds", side="max")

    def test_loaded_dice(self):
        game = coins(
            turn=lambda at: "chance" if len(at[0]) % 3 == 0 else coins().turn(at),
            weight=lambda at, end: 2 if end == "left" else 1,
        )
        self.passes(game, lambda position, depth: minimax(game, position, depth), depth=5)

    def test_dice_that_are_rolled_before_the_search_stops(self):
        game = coins(turn=lambda at: "chance" if len(at[0]) % 3 == 0 else coins().turn(at))

        def search(position, depth):
            return minimax(game, position, depth, lambda _, after: game.turn(after) != "chance")

        self.passes(game, search, depth=3, counts="moves-with-rolls")
        self.declines(game, search, 'counts="moves-with-rolls"', depth=3, counts="decisions")

    def test_a_score_written_into_the_move(self):
        class Move:
            def __init__(self, end):
                self.end, self.score = end, 0

        game = coins(moves=lambda at: map(Move, ends(at)), play=lambda at, m: take(at, m.end))

        def scored(end):
            move = Move(end)
            move.score = 7
            return move

        self.passes(game, lambda at: scored(best_ends(at)[0]), returns="move")
        self.fails("wrong-move", game, lambda at: scored("middle"), "not legal", returns="move")

    def test_no_move_stands_for_a_forced_pass(self):
        game = coins(moves=lambda at: ["pass"] if len(at[0]) == 1 else ends(at))
        self.passes(game, lambda at: best_ends(at)[0] if at[0][1:] else None, returns="move")

    def test_a_pass_says_that_a_default_depth_was_not_checked(self):
        self.passes(coins(), lambda at, depth=2: value(at, depth), "`depth=2` checks that")

    def test_a_table_that_is_kept_between_calls(self):
        table = {}
        self.passes(coins(), lambda at: table.setdefault(at, value(at)), reset=table.clear)

    def test_a_check_off_the_main_thread(self):
        results = []
        thread = threading.Thread(target=lambda: results.append(self.passes(coins(), value)))
        thread.start()
        thread.join()
        self.assertEqual(results[0].compared, 100)

    def test_positions_are_freed(self):
        class Position:
            alive = most = made = 0

            def __init__(self, at):
                self.at = at
                Position.made += 1
                Position.alive += 1
                Position.most = max(Position.most, Position.alive)

            def __del__(self):
                Position.alive -= 1

        game = prunecheck.Game(
            start=Position((COINS, 0, 1)),
            moves=lambda position: ends(position.at),
            play=lambda position, end: Position(take(position.at, end)),
            turn=lambda position: coins().turn(position.at),
            score=lambda position: position.at[1],
            copy=lambda position: position,
        )
        self.passes(game, lambda position: value(position.at), cases=150)
        self.assertLess(Position.most, Position.made / 5)
