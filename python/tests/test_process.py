"""A check leaves the process as it found it, and works with a debugger."""

import contextlib
import cProfile
import io
import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from programs import Case, coins, take, value

DEBUGGED = """
import prunecheck
from programs import coins, value

def search(position):
    breakpoint()
    return value(position)

print(prunecheck.check(coins(), search, replay="0aaaaaaaa/end/0", timeout=0.2))
"""


class Process(Case):
    def test_a_profiler_is_put_back(self):
        with cProfile.Profile():
            usual = sys.getprofile()
            self.passes(coins(), value, nodes=take, cases=20)
            self.assertIs(sys.getprofile(), usual)

    def test_checks_overlap_on_threads_and_the_other_threads_still_print(self):
        first_is_in, second_is_in, first_is_out = (threading.Event() for _ in range(3))

        def run(is_in, awaited):
            def search(position):
                is_in.set()
                print("hidden")
                self.assertTrue(awaited.wait(60))
                return value(position)

            return self.passes(coins(show=print), search, cases=20, timeout=99)

        with contextlib.redirect_stdout(io.StringIO()) as printed, ThreadPoolExecutor() as pool:
            before = sys.stdin, sys.stdout, random.getstate()
            first = pool.submit(run, first_is_in, second_is_in)
            first_is_in.wait(60)
            print("shown")
            second = pool.submit(run, second_is_in, first_is_out)
            first.result()
            first_is_out.set()
            second.result()
            self.assertEqual((sys.stdin, sys.stdout, random.getstate()), before)
        self.assertEqual(printed.getvalue(), "shown\n")

    def test_a_stream_that_the_search_kept_works_afterwards(self):
        kept = []
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.passes(coins(), lambda at: kept.append(sys.stdout) or value(at), cases=5)
            print("later", file=kept[0])
        self.assertEqual(printed.getvalue(), "later\n")

    def debugged(self, commands):
        return subprocess.run(
            [sys.executable, "-B", "-c", DEBUGGED],
            input=commands,
            capture_output=True,
            text=True,
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONBREAKPOINT": ""},
        )

    def test_a_debugger_gets_the_streams_and_stops_the_clock(self):
        ran = self.debugged("p len(position[0]) * 111\n!import time; time.sleep(1)\nc\n")
        self.assertIn("222", ran.stdout)
        self.assertIn("1 position agrees", ran.stdout, ran.stderr)
        self.assertNotIn("late", ran.stdout)

    def test_to_quit_a_debugger_is_no_finding(self):
        self.assertNotIn("Mismatch", self.debugged("q\ny\n").stderr)

    def test_a_long_timeout_gives_the_rules_more_time_too(self):
        def slow_once():
            pauses = iter([2])
            return coins(score=lambda position: time.sleep(next(pauses, 0)) or position[1])

        with mock.patch("prunecheck._conversation.PATIENCE", 0.5):
            self.passes(slow_once(), value, depth=1, cases=30, timeout=60)
            self.declines(slow_once(), value, "the rules took over", depth=1, cases=30)

    def test_a_stall_is_a_finding_only_if_it_repeats(self):
        def stalling(times):
            def search(position):
                if len(position[0]) == 4 and next(stalls, None):
                    time.sleep(999)
                return value(position)

            stalls = iter([True] * times)
            return search

        passed = self.passes(coins(), stalling(1), "One call was late", timeout=1)
        self.assertEqual(passed.compared, 100)
        self.fails("time-limit", coins(), stalling(2), "time.sleep", timeout=1)
