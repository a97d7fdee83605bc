"""What the Python package has promised. Add to this, and never change what is here."""

import dataclasses
import inspect
import json
import runpy
import unittest
from pathlib import Path

import prunecheck
from prunecheck import presets

RELEASE = Path(__file__).parents[2] / "tests" / "release" / "26c35ef"
GAMES = runpy.run_path(str(RELEASE / "games.py"))

#: Each function's parameters that may be given by position, and the defaults of its keywords.
FUNCTIONS = {
    prunecheck.check: (
        "game search",
        dict.fromkeys(["depth", "side", "wins_from_root", "tolerance", "windows", "rules", "nodes"])
        | dict.fromkeys(["reset", "cases", "time", "timeout", "budget", "replay", "save_to"])
        | {"returns": "value", "counts": "moves", "extra_depth": 0, "negamax": False}
        | {"fastest": False, "seed": 0, "fix_time": 180},
    ),
    prunecheck.serve: (
        "game search",
        {"switches": (), "returns": "value", "has_depth": False, "nodes": None, "reset": None},
    ),
    prunecheck.gains: ("game searches", {"switches": (), "positions": None, "baseline": None}),
    prunecheck.load: ("path", {"mock": ()}),
    presets.cs50: ("tictactoe", {}),
    presets.check_cs50: ("tictactoe", {}),
    presets.pacman: ("score", {"ghosts": "min"}),
    presets.check_pacman: ("agent", {"layouts": None}),
    presets.easyai: ("start", {"scoring": None, "haste": 0}),
    presets.check_easyai: ("start ai", {}),
    presets.open_spiel: ("game", {"score": None}),
    presets.chess: ("score", {"fens": ()}),
}
FIELDS = {
    prunecheck.Game: "start starts moves play turn score over weight show copy",
    prunecheck.Passed: "compared skipped depth at_full_depth earliest slow_wins message",
    prunecheck.Fix: "file line diff",
    prunecheck.Row: "nodes seconds branching gain interval",
}


def stored(name):
    return RELEASE / "reports" / f"python-{name}.json"


class Names(unittest.TestCase):
    def test_every_name_is_exported(self):
        names = "Fix Gains Game Mismatch NoVerdict Passed Row check gains load presets serve"
        for name in names.split():
            self.assertIn(name, prunecheck.__all__)
            self.assertTrue(hasattr(prunecheck, name), name)

    def test_every_function_takes_what_it_took_and_needs_no_more(self):
        for function, (given, defaults) in FUNCTIONS.items():
            signature = inspect.signature(function)
            bound = signature.bind(*given.split())
            self.assertEqual(list(bound.arguments), given.split())
            now = {name: signature.parameters[name].default for name in defaults}
            self.assertEqual(now, defaults, function.__name__)
        inspect.signature(presets.pacman).bind(len, layouts=[])
        inspect.signature(presets.chess).bind(len, over=len)

    def test_every_record_has_its_fields(self):
        for kind, names in FIELDS.items():
            fields = {field.name for field in dataclasses.fields(kind)}
            self.assertLessEqual(set(names.split()), fields)

    def test_a_finding_is_an_assertion_error_and_no_verdict_is_not(self):
        self.assertTrue(issubclass(prunecheck.Mismatch, AssertionError))
        self.assertFalse(issubclass(prunecheck.NoVerdict, AssertionError))


class Stored(unittest.TestCase):
    def replayed(self, name):
        [finding] = json.loads(stored(name).read_text(encoding="utf-8"))["findings"]
        game, search, options = GAMES["WRONG"][name]
        line = finding["replay"].split('"')[1]
        with self.assertRaises(prunecheck.Mismatch) as raised:
            prunecheck.check(game, search, replay=line, **options)
        found = raised.exception
        self.assertEqual((found.verdict, found.replay, found.fixes), (finding["verdict"], line, []))
        return found.position

    def test_a_replay_line_leads_to_the_position_that_it_did(self):
        self.assertEqual(self.replayed("sign"), ((7, 4, 8), -3, 1))
        self.assertEqual(self.replayed("timid").places, [8, 8])

    def test_a_baseline_holds_the_same_search_and_fails_a_worse_one(self):
        def gains(search):
            return prunecheck.gains(
                GAMES["ROW"], search, baseline=stored("gains"), **GAMES["GAINS"]
            )

        table = gains(GAMES["negamax"])
        rows = json.loads(stored("gains").read_text(encoding="utf-8"))["rows"]
        nodes = {row["name"]: row["nodes"] for row in rows}
        self.assertEqual(table["+ pruning"].nodes, nodes["+ pruning"])
        self.assertLess(table.perfect.nodes, table.naive.nodes)
        self.assertTrue(table.details)
        with self.assertRaises(prunecheck.Mismatch) as raised:
            gains(lambda row, depth, pruning: GAMES["negamax"](row, depth, pruning=False))
        self.assertEqual(raised.exception.verdict, "lost-pruning")
