"""The reference works in copies of the user's process, and only the time shows it."""

import contextlib
import os
import time
import unittest
from unittest import mock

from programs import Case, best_ends, coins, value

from prunecheck._fork import sandbox

DEPTH = 5
USERS = os.getpid()


def is_twin():
    return os.getpid() != USERS


def lead(position):
    return position[1]


def patient(position, depth):
    """It is slow enough for a twin to keep ahead."""
    time.sleep(0.002)
    return value(position, depth)


def blind_at_full_depth(position, depth):
    return patient(position, depth - (depth == DEPTH))


@contextlib.contextmanager
def on_one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@unittest.skipUnless(
    sandbox.is_available() and len(os.sched_getaffinity(0)) > 1, "there are no twins here"
)
class Twins(Case):
    def test_they_take_work_off_the_users_process_and_change_no_question(self):
        def run():
            scored, asked = [], []
            game = coins(score=lambda position: scored.append(None) or position[1])

            def search(position, depth):
                asked.append((position, depth))
                return patient(position, depth)

            return str(self.passes(game, search, depth=DEPTH, cases=300)), asked, len(scored)

        *beside, scored_beside = run()
        with on_one_core():
            *alone, scored_alone = run()
        self.assertEqual(beside, alone)
        self.assertLess(scored_beside, scored_alone)

    def test_a_bug_at_the_full_depth_gets_the_same_finding(self):
        for seed in range(3):
            options = {"depth": DEPTH, "seed": seed}
            beside = self.fails("wrong-answer", coins(), blind_at_full_depth, **options)
            with on_one_core():
                alone = self.fails("wrong-answer", coins(), blind_at_full_depth, **options)
            self.assertEqual(beside.replay, alone.replay)

    def test_only_the_users_process_writes_its_files(self):
        by_name, held = self.folder() / "log", self.folder() / "held"

        def reopening(position):
            with by_name.open("a") as log:
                print(os.getpid(), file=log)
            return lead(position)

        def buffering(position):
            print(os.getpid(), file=log)
            return lead(position)

        with held.open("w") as log:
            for score in (reopening, buffering):
                self.passes(coins(score=score), patient, depth=DEPTH)
        for file in (by_name, held):
            self.assertEqual(set(file.read_text().split()), {str(USERS)})

    def test_one_that_hangs_dies_or_raises_holds_nothing_up(self):
        # Another test's pool may have left a child here, which is multiprocessing's own.
        twins, fork = [], os.fork
        for deed in (lambda: time.sleep(1000), os.abort, lambda: 1 / 0):
            game = coins(score=lambda position, deed=deed: deed() if is_twin() else lead(position))
            with mock.patch("os.fork", lambda: twins.append(fork()) or twins[-1]):
                self.passes(game, patient, depth=DEPTH)
        self.assertTrue(twins)
        for twin in twins:
            self.assertRaises(ChildProcessError, os.waitpid, twin, os.WNOHANG)

    def test_a_search_is_judged_by_its_own_game_where_a_copy_differs(self):
        def moves(position):
            return ["left", "right"][:: -1 if is_twin() else 1][: len(position[0])]

        def choose(position, depth):
            time.sleep(0.002)
            return best_ends(position, depth)[0]

        for game in (coins(score=lambda at: lead(at) + is_twin()), coins(moves=moves)):
            self.passes(game, patient, depth=DEPTH)
            self.passes(game, choose, depth=DEPTH, returns="move")
            self.fails("wrong-answer", game, blind_at_full_depth, depth=DEPTH)
