"""A deliberate feature is never blamed, hides no bug, and is checked once it is named."""

from programs import Case, coins, ends, take

ROW = (3, 9, 1, 2, 8, 4, 7, 6, 5, 6, 2, 9)

SEARCH = """
import math, time
from programs import ends, take

def lead(at):
    return at[1] * at[2]

def is_large(at, end):
    return at[0][-(end == "right")] >= 4

def large(at):
    return [end for end in ends(at) if is_large(at, end)]

def quiesce(at, alpha, beta, left):
    best = lead(at)
    for end in large(at) if left else []:
        if best >= beta:
            break
        best = max(best, -quiesce(take(at, end), -beta, -max(alpha, best), left - 1))
    return best

def search(at, depth, alpha=-math.inf, beta=math.inf):
    if depth == 0 or not at[0]:
        return quiesce(at, alpha, beta, NOISY)
    best = -math.inf
    for end in ends(at):
        best = max(best, -search(take(at, end), depth - COST, -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best

def late(at, depth):
    return search(at, depth + 2 * (len(at[0]) < 7))

def deepening(at, depth):
    for step in range(1, depth + 1):
        value = search(at, step)
        if step >= len(at[0]):
            break
    return value

def in_parts(at, depth):
    return parts(*at, depth)

def parts(row, lead, side, depth):
    after = [take((row, lead, side), end) for end in ends((row,)) if depth]
    return max((-parts(*at, depth - 1) for at in after), default=lead * side)

def timed(at):
    end, depth = time.monotonic() + 0.02, 0
    while depth < 3 or time.monotonic() < end:
        depth += 1
        value = search(at, depth)
    return value
"""

TABLE = """
import math

def steps(at):
    return [step for step in (1, 2, 3) if step <= at[0]]

def step(at, step):
    return at[0] - step, 0, -at[2]

def guess(at):
    return at[0] * at[0] % 11 - 5 if at[0] else -50

class Engine:
    def __init__(self):
        self.table = {}

    def search(self, at, depth, alpha=-math.inf, beta=math.inf):
        if depth == 0 or not at[0]:
            return guess(at)
        searched, least, most = self.table.get(at, (0, 0, 0))
        if searched == depth and (least >= beta or most <= alpha):
            return least if least >= beta else most
        best = -math.inf
        for one in steps(at):
            best = max(best, -self.search(step(at, one), depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        least, most = best if best > alpha else -math.inf, best if best < beta else math.inf
        self.table[at] = depth, least, most
        return best

def search(at, depth):
    return Engine().search(at, depth)
"""

RATED = """
from programs import ends, take

def rate(at, me):
    if not at[0]:
        return 100 * me * at[1]
    return me * at[1] + at[0][0]

def search(at, depth, me):
    if depth == 0 or not at[0]:
        return rate(at, me)
    return (max if at[2] == me else min)(search(take(at, end), depth - 1, me) for end in ends(at))

def choose(at, depth):
    return max(ends(at), key=lambda end: search(take(at, end), depth - 1, at[2]))
"""

QUIESCENCE = ("NOISY", "2", "COST", "1")
EXTENSION = ("NOISY", "0", "COST", "(not is_large(at, end))")
PLAIN = ("NOISY", "0", "COST", "1")
#: Each shows only at the end of a game, at the full depth, or in the pruning.
LAST_COIN = (
    "    best = -math.inf",
    "    if len(at[0]) == 1: return lead(at)\n    best = -math.inf",
)
FULL_DEPTH = (
    "        if best >= beta:\n            break\n    return",
    "        if best >= beta or depth == 4:\n            break\n    return",
)
UNTURNED = ("-beta, -max(alpha, best), left", "alpha, beta, left")
SOONER = (
    "    if depth == 0 or not at[0]:",
    "    if not at[0]: return lead(at) * (100 + depth)\n    if depth == 0:",
)
OPTIONS = {"depth": 4, "negamax": True}


def game(**changes):
    return coins(start=(ROW, 0, 1), **changes)


class Undeclared(Case):
    def table(self, *changes):
        mine = self.planted(TABLE, *changes)
        heap = coins(
            start=(30, 0, 1),
            moves=mine.steps,
            play=mine.step,
            score=lambda at: mine.guess(at) * at[2],
        )
        return heap, mine

    def test_lines_that_are_followed_further(self):
        for feature in (QUIESCENCE, EXTENSION):
            self.declines(game(), self.planted(SEARCH, *feature).search, "`noisy=`", **OPTIONS)

    def test_they_hide_no_bug_at_the_end_of_a_game(self):
        for seed in range(3):
            search = self.planted(SEARCH, *QUIESCENCE, *LAST_COIN).search
            self.fails("wrong-answer", game(), search, seed=seed, windows=False, **OPTIONS)

    def test_a_search_that_stays_within_its_depth_has_no_such_excuse(self):
        search = self.planted(
            SEARCH, *PLAIN, "best = lead(at)", "best = lead(at) + (at[1] == 3)"
        ).search
        self.fails("wrong-answer", game(), search, windows=False, **OPTIONS)

    def test_nor_has_one_that_never_stops(self):
        search = self.planted(SEARCH, *PLAIN, "depth == 0 or ", "").search
        self.fails("wrong-answer", game(), search, windows=False, **OPTIONS)

    def test_a_search_that_is_deeper_late_in_the_game(self):
        search = self.planted(SEARCH, *PLAIN).late
        self.declines(game(), search, "add `extra_depth=(0, 2)`", **OPTIONS)
        self.passes(game(), search, extra_depth=(0, 2), **OPTIONS)

    def test_a_clock(self):
        options = {"depth": 3, "negamax": True, "cases": 40}
        self.declines(game(), self.planted(SEARCH, *PLAIN).timed, "run on a clock", **options)
        self.fails(
            "wrong-answer", game(), self.planted(SEARCH, *PLAIN, *LAST_COIN).timed, **options
        )

    def test_an_end_that_is_seen_only_with_depth_left(self):
        late = (
            "    if depth == 0 or not at[0]:",
            "    if depth and not at[0]: return 100 * lead(at)\n    if depth == 0:",
        )
        scored = game(score=lambda at: at[1] * (1 if at[0] else 100))
        self.declines(
            scored,
            self.planted(SEARCH, *PLAIN, *late).search,
            "only where depth is left",
            **OPTIONS,
        )

    def test_a_search_that_stops_deepening_at_a_win(self):
        scored = game(score=lambda at, depth: at[1] * (1 if at[0] else 100 + depth))
        mine = self.planted(SEARCH, *PLAIN, *SOONER)
        self.declines(scored, mine.deepening, "to stop once it sees a win", **OPTIONS)
        flat = self.planted(SEARCH, *PLAIN, *SOONER, "100 + depth", "100").search
        self.fails("wrong-answer", scored, flat, windows=False, **OPTIONS)

    def test_the_distance_of_a_win_is_not_blamed_where_something_else_differs_too(self):
        sooner = ("return guess(at)", "return guess(at) - min(depth, 1)")
        heap, mine = self.table("-50", "-1000", *sooner)
        self.declines(heap, mine.search, "One cause is a convention", **OPTIONS)
        heap, mine = self.table(*sooner)
        self.fails("wrong-answer", heap, mine.search, **OPTIONS)

    def test_inner_calls_whose_position_is_in_parts_or_out_of_sight(self):
        mine = self.planted(SEARCH, *PLAIN)
        self.passes(game(), mine.in_parts, "traced inner nodes", inner=mine.parts, **OPTIONS)

        def hidden(state, depth):
            return mine.search(tuple(state), depth)

        def search(at, depth):
            return hidden([*at], depth)

        self.declines(game(), search, "the same position", inner=hidden, **OPTIONS)

    def test_deeper_entries(self):
        deeper = ("searched == depth", "searched >= depth", "in steps(at)", "in steps(at)[::-1]")
        heap, mine = self.table(*deeper)
        self.declines(heap, mine.search, "trusts deeper entries", depth=6, negamax=True)
        heap, mine = self.table(*deeper, "best if best < beta else math.inf", "best")
        self.fails("wrong-answer", heap, mine.search, depth=6, negamax=True, cases=400)

    def test_a_rating_for_the_side_at_the_root(self):
        mine = self.planted(RATED)
        rated = game(score=lambda at: mine.rate(at, 1))
        self.declines(rated, mine.choose, "a parameter `root`", depth=3, returns="move")
        rated = game(score=lambda at, root: mine.rate(at, root[2]) * root[2])
        self.passes(rated, mine.choose, depth=3, returns="move")

    def test_inner_calls_show_a_bug_that_the_answers_hide(self):
        heap, mine = self.table()
        self.passes(heap, mine.search, "traced inner nodes", inner=mine.Engine.search, **OPTIONS)
        self.declines(heap, mine.search, "never called", inner=lambda at, depth: 0, **OPTIONS)
        for seed in range(3):
            heap, mine = self.table(
                "best if best < beta else math.inf",
                "best",
                "Engine().search(at, depth)",
                "[Engine().search(at, depth), right(at, depth)][1]",
            )
            mine.right = self.table()[1].search
            self.fails(
                "wrong-node",
                heap,
                mine.search,
                "returned without searching",
                inner=mine.Engine.search,
                seed=seed,
                depth=6,
                negamax=True,
            )


class Declared(Case):
    def noisy(self, *changes):
        mine = self.planted(SEARCH, *QUIESCENCE, *changes)
        return game(noisy=mine.large), mine.search

    def test_quiescence(self):
        self.passes(*self.noisy(), noisy_depth=2, **OPTIONS)
        self.declines(*self.noisy(), "add `noisy_depth=2`", **OPTIONS)
        self.declines(*self.noisy(), "past its depth", noisy_depth=0, **OPTIONS)
        for seed in range(3):
            for bug in (UNTURNED, FULL_DEPTH):
                self.fails(
                    "wrong-answer",
                    *self.noisy(*bug),
                    noisy_depth=2,
                    windows=False,
                    seed=seed,
                    **OPTIONS,
                )

    def test_a_side_that_may_not_take_the_score(self):
        forced = (
            "best = lead(at)",
            "best = -math.inf if left and len(at[0]) % 3 == 1 else lead(at)",
        )
        every = ("in large(at) if left", "in (large, ends)[best < -999](at) if left")
        mine = self.planted(SEARCH, *QUIESCENCE, *forced, *every)
        described = game(noisy=mine.large, forced=lambda at: len(at[0]) % 3 == 1)
        self.passes(described, mine.search, noisy_depth=2, **OPTIONS)
        self.fails(
            "wrong-answer", described, self.noisy()[1], noisy_depth=2, windows=False, **OPTIONS
        )

    def test_free_moves(self):
        mine = self.planted(SEARCH, *EXTENSION)
        self.passes(game(free=mine.is_large), mine.search, **OPTIONS)
        wrong = self.planted(SEARCH, *EXTENSION, *FULL_DEPTH).search
        self.fails("wrong-answer", game(free=mine.is_large), wrong, windows=False, **OPTIONS)

    def test_a_range_of_depths_hides_no_bug(self):
        search = self.planted(SEARCH, *PLAIN, *FULL_DEPTH).late
        self.fails(
            "wrong-answer", game(), search, "at each of the others", extra_depth=(0, 2), **OPTIONS
        )

    def test_the_search_scores_the_leaves(self):
        self.passes(game(score=None), self.noisy()[1], "leaves were taken on trust", **OPTIONS)
        self.declines(game(score=None), self.noisy()[1], "add `negamax=True`", depth=4)
        for seed in range(3):
            self.fails(
                "wrong-answer",
                game(score=None),
                self.noisy(*FULL_DEPTH)[1],
                windows=False,
                seed=seed,
                **OPTIONS,
            )

    def test_it_scores_a_finished_game_with_the_depth_left_unless_it_plays_on(self):
        mine = self.planted(SEARCH, *QUIESCENCE, *SOONER)
        self.passes(game(score=None), mine.search, **OPTIONS)
        short = game(score=None, over=lambda at: len(at[0]) < 3)
        self.fails(
            "wrong-answer", short, self.planted(SEARCH, *PLAIN).search, windows=False, **OPTIONS
        )

    def test_what_cannot_be_checked_is_named(self):
        unscored, search = game(score=None), self.noisy()[1]
        self.declines(unscored, lambda at, depth: ends(at)[0], "no value", returns="move", depth=2)
        self.declines(unscored, lambda at: 0, "no parameter `depth`", depth=2)
        self.declines(unscored, lambda at, depth: 1 / depth, "ZeroDivisionError", depth=2)
        self.declines(unscored, search, "`nodes` needs", nodes=take, depth=2)
        self.declines(game(noisy=lambda at: ["middle"]), search, "`noisy` gave 'middle'", depth=2)
        self.declines(game(free=lambda at, end: 1 / 0), search, "`free` raised", depth=2)
        for options in ({"noisy_depth": 1}, {"extra_depth": (2, 0)}):
            with self.assertRaises(ValueError):
                self.passes(game(), search, depth=2, **options)
