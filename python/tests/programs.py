"""Small programs to check, and a way to plant a bug in one."""

import math
import tempfile
import types
import unittest
from pathlib import Path

import prunecheck

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"
USUAL = {"cases": 100, "fix_time": 0}
COINS = (3, 9, 1, 2, 8, 4, 7, 7, 5, 6)


def example(name, old="", new=""):
    """A module of `examples/python`, with one text in it replaced."""
    path = EXAMPLES / f"{name}.py"
    source = path.read_text()
    assert not old or source.count(old) == 1
    module = types.ModuleType(name)
    exec(compile(source.replace(old, new), str(path), "exec"), vars(module))
    return module


def ends(position):
    return ["left", "right"][: len(position[0])]


def take(position, end):
    row, lead, side = position
    coin, rest = (row[0], row[1:]) if end == "left" else (row[-1], row[:-1])
    return rest, lead + side * coin, -side


def coins(**changes):
    """Players take coins from either end of a row. A position is the row, max's lead and a sign."""
    usual = {
        "start": (COINS, 0, 1),
        "moves": ends,
        "play": take,
        "turn": lambda position: "max" if position[2] > 0 else "min",
        "score": lambda position: position[1],
    }
    return prunecheck.Game(**(usual | changes))


def minimax(game, position, depth=math.inf, cost=lambda before, after: 1):
    """The value, for any game whose `play` returns the next position."""
    moves = list(game.moves(position))
    if depth <= 0 or not moves:
        return game.score(position)
    children = [game.play(position, move) for move in moves]
    values = [minimax(game, child, depth - cost(position, child), cost) for child in children]
    if game.turn(position) == "chance":
        weights = [game.weight(position, move) if game.weight else 1 for move in moves]
        return sum(v * w for v, w in zip(values, weights, strict=True)) / sum(weights)
    return max(values) if game.turn(position) == "max" else min(values)


def value(position, depth=math.inf):
    return minimax(coins(), position, depth)


def best_ends(position, depth=math.inf):
    best = value(position, depth)
    return [end for end in ends(position) if value(take(position, end), depth - 1) == best]


class Case(unittest.TestCase):
    """Each outcome is asserted with some words of its message, or of its details."""

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def planted(self, source, *changes):
        """Loads a text from `self.file`, with each old text in it replaced by the one after it."""
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            self.assertIn(old, source)
            source = source.replace(old, new)
        self.file = self.folder() / "mine.py"
        self.file.write_text(source, encoding="utf-8")
        return prunecheck.load(self.file)

    def passes(self, game, search, says="", **options):
        passed = prunecheck.check(game, search, **(USUAL | options))
        self.assertIn(says, passed.details)
        self.assertGreater(passed.compared, 0)
        return passed

    def fails(self, verdict, game, search, says="", **options):
        with self.assertRaises(prunecheck.Mismatch) as raised:
            prunecheck.check(game, search, **(USUAL | options))
        self.assertEqual(raised.exception.verdict, verdict, raised.exception)
        self.assertIn(says, raised.exception.details)
        return raised.exception

    def declines(self, game, search, says, **options):
        with self.assertRaises(prunecheck.NoVerdict) as raised:
            prunecheck.check(game, search, **(USUAL | options))
        self.assertIn(says, str(raised.exception))
        return str(raised.exception)
