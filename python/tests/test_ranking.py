"""Of two edits that work, the likelier fix goes first, even if a few cases favour the other."""

import unittest
from typing import NamedTuple

from prunecheck._repair.coverage import Meter
from prunecheck._repair.ranking import Ranked, beats, rivals


class Edit(NamedTuple):
    lines: list
    oddity: float = 1
    drops: str | None = None


def by_case(*nodes):
    return {str(case): count for case, count in enumerate(nodes)}


class Ranking(unittest.TestCase):
    def test_one_large_case_does_not_outvote_the_small_ones(self):
        mends, hides = by_case(22_000, 25, 290, 70, 9), by_case(20_000, 30, 370, 68, 9)
        self.assertTrue(beats(Edit([1]), mends, Edit([2]), hides))
        self.assertFalse(beats(Edit([2]), hides, Edit([1]), mends))

    def test_a_loss_that_shows_only_on_a_large_case_counts_in_full(self):
        mends, hides = by_case(1000, *[9] * 50), by_case(1500, *[9] * 50)
        self.assertTrue(beats(Edit([1], oddity=3), mends, Edit([2]), hides))

    def test_the_best_stays_against_an_edit_that_is_only_less_odd(self):
        self.assertFalse(beats(Edit([1]), by_case(101), Edit([2], oddity=3), by_case(100)))

    def test_rivals_are_the_close_edits_that_take_no_line_out(self):
        edits = [Edit([1]), Edit([3], drops="the cut-off"), Edit([1]), Edit([1]), Edit([2])]
        ranked = [Ranked(edit, 0.1 * place, 1) for place, edit in enumerate(edits)]
        self.assertEqual(rivals(ranked), [ranked[0], ranked[4], ranked[2]])
        self.assertEqual(rivals(ranked[1:]), [])
        self.assertEqual(rivals([ranked[0], Ranked(Edit([2]), 6, 2)]), [])

    def test_a_case_that_is_asked_again_counts_once(self):
        meter = Meter([], notes_lines=False)
        for case in ("one", "two", "two"):
            meter.begin(case)
            meter.counts[case] += 5
        self.assertEqual(meter.nodes, 10)
