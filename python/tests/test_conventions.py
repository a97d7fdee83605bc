"""A convention or a mistake in the glue gets no verdict, and a message that says what to change."""

import random

from programs import Case, best_ends, coins, ends, example, minimax, take, value

import prunecheck
from prunecheck import _callings
from prunecheck._search import Calling, Search


class Conventions(Case):
    def test_extra_turns_that_cost_nothing(self):
        mancala = example("mancala")
        self.declines(mancala.GAME, mancala.negamax, 'counts="turns"', depth=4, negamax=True)

    def test_a_score_that_makes_all_moves_equal_excuses_nothing(self):
        def nim(score):
            return coins(
                start=(10, 0, 1),
                moves=lambda at: range(1, min(at[0], 3) + 1),
                play=lambda at, stones: (at[0] - stones, 0, -at[2]),
                score=score,
            )

        self.declines(nim(lambda at: -1), lambda at: 1, "as good as any other", returns="move")
        self.fails("wrong-move", nim(lambda at: -at[2]), lambda at: 1, returns="move")

    def test_rounds(self):
        def search(position, depth):
            return value(position, 2 * depth)

        self.declines(coins(), search, 'counts="rounds"', depth=3, side="max")

    def test_a_depth_that_is_off_by_one(self):
        for extra in (1, -1):

            def search(position, depth, extra=extra):
                return value(position, depth + extra)

            self.declines(coins(), search, f"extra_depth={extra}", depth=4)
            self.passes(coins(), search, depth=4, extra_depth=extra)

    def test_a_depth_that_counts_up(self):
        self.declines(coins(), lambda at, depth: value(at) + depth, "counts up from 0")
        self.declines(coins(), lambda at, depth=0: value(at, 3 - depth), "counts up", depth=3)

    def test_trying_a_depth_that_counts_up_hides_no_finding(self):
        def search(position, depth, alpha, beta):
            return value(position) + (len(position[0]) == 1 and depth > 0) + (len(position[0]) == 5)

        found = self.fails("wrong-answer", coins(), search, windows=True)
        self.fails("wrong-answer", coins(), search, replay=found.replay)

    def test_a_search_for_one_side_fails_with_a_note(self):
        def search(position):
            return max(ends(position), key=lambda end: value(take(position, end)))

        self.fails("wrong-move", coins(), search, 'add `side="max"`', returns="move")

    def test_the_other_view_of_the_value(self):
        self.declines(coins(), lambda at: value(at) * at[2], "add `negamax=True`")
        self.declines(coins(), value, "drop `negamax=True`", negamax=True)

    def test_a_swapped_pair(self):
        def search(position):
            return value(position), best_ends(position)[0]

        self.declines(coins(), search, 'returns="value, move"', returns="move, value")

    def test_a_swapped_pair_of_integers(self):
        mancala = example("mancala")
        game = mancala.GAME

        def search(state, depth):
            values = {
                pit: minimax(game, mancala.sow(state, pit), depth - 1) for pit in game.moves(state)
            }
            return max(values.items(), key=lambda item: item[1] * state.side)

        self.declines(game, search, 'returns="move, value"', returns="value, move", depth=3)

    def test_a_convention_does_not_excuse_a_bug(self):
        def search(position, depth):
            return value(position, depth + 1) + (len(position[0]) == 7)

        self.fails("wrong-answer", coins(), search, depth=4)


class Glue(Case):
    def test_each_mistake_names_its_callback(self):
        for mistake, says in [
            ({"turn": lambda position: position[2]}, "`turn` returned 1"),
            ({"score": lambda position: None}, "`score` returned None"),
            ({"score": lambda position: float("nan")}, "`score` is NaN"),
            ({"score": lambda position, player: 0}, "`score` is called as score(position)"),
            ({"moves": lambda position: None}, "`moves` raised TypeError"),
            ({"play": lambda position, end: None}, "`play` returned None"),
            ({"play": lambda position, end: True}, "`play` returned True"),
            ({"over": 3}, "`over` must be a function"),
            ({"start": lambda: None}, "`start` gave None"),
            ({"turn": lambda position: "chance", "weight": lambda position, end: 0}, "`weight`"),
        ]:
            with self.subTest(says):
                self.declines(coins(**mistake), value, says)

    def test_a_search_with_a_parameter_that_is_not_given(self):
        self.declines(coins(), lambda position, maximising: 0, "`search` is called as")

    def test_a_move_where_a_value_was_declared(self):
        self.declines(coins(), lambda position: best_ends(position)[0], 'returns="move"')

    def test_rules_that_raise_deep_in_the_game(self):
        def play(position, end):
            return take(position, end) if len(position[0]) > 2 else position[9]

        with self.assertRaises((prunecheck.Mismatch, prunecheck.NoVerdict)) as raised:
            prunecheck.check(coins(play=play), value)
        self.assertIn("`play` raised IndexError", str(raised.exception))

    def test_a_random_score_is_not_laid_at_the_door_of_the_search(self):
        game = coins(score=lambda position: position[1] + random.random())
        self.declines(game, lambda position: minimax(game, position), "must not be random")

    def test_a_game_with_nothing_to_ask_is_no_pass(self):
        self.declines(coins(over=lambda position: True), value, "`over` is true at the start")
        self.declines(coins(turn=lambda position: "max"), value, "no verdict", side="min")

    def test_a_depth_that_the_reference_cannot_afford_is_no_pass(self):
        self.declines(coins(), value, "budget", depth=8, budget=10)

    def test_a_counter_that_is_never_called_is_no_pass(self):
        self.declines(coins(), value, "`nodes`", nodes=lambda: ends(None))

    def test_bad_options_are_errors(self):
        for options in ({"returns": "both"}, {"depth": 0}, {"rules": "go"}, {"cases": -1}):
            with self.assertRaises(ValueError):
                prunecheck.check(coins(), value, **options)


class Callings(Case):
    def test_a_way_to_call_keeps_its_number_when_others_stop_fitting(self):
        search = Search(value, returns="value", has_depth=False, nodes=None, reset=None)
        offered = _callings.offers(search).split("\t")
        numbers = [int(number) for number in offered[::4]]
        meant = [_callings.numbered(search)[number] for number in numbers]
        self.assertIn(Calling("move"), meant)
        search.fitting = [shape for shape in search.fitting if shape != "move"]
        self.assertEqual([_callings.numbered(search)[number] for number in numbers], meant)
