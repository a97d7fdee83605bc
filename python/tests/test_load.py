"""Scripts that play a game when they are imported."""

import os
import pickle
import sys
import unittest
import warnings
from unittest import mock

from programs import Case, coins

import prunecheck
from prunecheck import _engine

SCRIPT = """\
import window
SIZE = 3
name = input("Your name? ")
screen = window.open(SIZE)
squares, count = [], 0
while count < SIZE:
    count += 1
    squares.append(count * count)

def cells():
    return sum(squares) * MARK

def doubled(function):
    return lambda: 2 * function()

def play():
    squares.clear()
    while window.is_open():
        pass

MARK = float("2")
cells = doubled(cells)
while count:
    squares.append(99)
    window.wait()
if SIZE:
    MARK += 1
    play()
if __name__ == "__main__":
    play()
open(__file__, "w").write(str(squares))
raise SystemExit
"""


class Load(Case):
    def write(self, **files):
        folder = self.folder()
        for name, text in files.items():
            (folder / f"{name}.py").write_bytes(text if type(text) is bytes else text.encode())
        return folder / "game.py"

    def load(self, file, **options):
        """The module, and what was said of it."""
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            return prunecheck.load(file, **options), "".join(str(one.message) for one in said)

    def test_all_runs_but_the_game_and_what_would_save_it(self):
        for data in (SCRIPT.encode(), SCRIPT.replace("\n", "\r\n").encode("utf-8-sig")):
            file = self.write(game=data)
            game, said = self.load(file, mock=["window"])
            self.assertEqual(game.cells(), 2 * 14 * 3)
            self.assertRegex(
                said,
                r"game.py was run without line 3 \(reads input\), "
                r"lines 23 to 25 \(the main loop\), "
                r"line 28 \(the main loop\), line 31 \(may save the game\), line 32 \(ends the",
            )
            self.assertEqual((os.listdir(file.parent), file.read_bytes()), (["game.py"], data))
        self.assertNotIn("window", sys.modules)

    def test_a_game_that_was_never_played_is_not_saved(self):
        for ending in [
            "def main():\n try: input()\n finally: open(FILE, 'w').close()\nmain()",
            "file = open(FILE, 'w')\nwhile input(): pass\nprint(0, file=file)",
            "with open(FILE, 'w'):\n while input(): pass",
            "with open(FILE, 'a') as file:\n while input(): pass\n print(0, file=file)",
            "for turn in range(9): input()\nos.remove(FILE)",
            "import window\nwindow.run()\nopen(FILE, 'w').close()",
        ]:
            file = self.write(
                game=f"import os\nFILE = __file__ + '.wins'\ndef best(): pass\n{ending}"
            )
            wins = file.with_suffix(".py.wins")
            wins.write_text("7")
            self.load(file, mock=["window"])
            self.assertEqual(wins.read_text(), "7", ending)

    def test_what_only_looks_like_the_game_is_run(self):
        game = """
import argparse, time, window
DEPTH = argparse.ArgumentParser().parse_args() and 4
def ask():
    while True:
        try: return int(input())
        except: pass
size = ask()
class Board(window.Frame):
    def play(self):
        self.title("ready")
        self.moves = 0
        while self.moves < 3:
            self.moves += 1
            time.sleep(0)
def play():
    while input(): pass
board = Board()
while input() != "X": pass
board.play()
"""
        game, said = self.load(self.write(game=game), mock=["window.frames"])
        self.assertEqual((game.DEPTH, game.board.moves), (4, 3))
        self.assertRegex(said, r"without line 8 \(reads input\), line 19 \(the main loop\)$")

    def test_a_plain_module_is_loaded_in_silence(self):
        ends = (
            "try:\n    while True:\n        LAST = next(NUMBERS)\nexcept StopIteration:\n    pass"
        )
        game, said = self.load(self.write(game=f"NUMBERS = iter([1, 2])\n{ends}"))
        self.assertEqual((game.LAST, said), (2, ""))

    def test_a_loop_that_does_not_look_like_the_main_one_is_stopped(self):
        file = self.write(game="import ui\nui.run()\nDEPTH = 4", ui="def run():\n  while 1: pass")
        with mock.patch("prunecheck._load.script.PATIENCE", 1):
            game, said = self.load(file)
        self.assertEqual(game.DEPTH, 4)
        self.assertIn("line 2 (still running", said)

    def test_a_script_that_wraps_its_output_leaves_the_callers_alone(self):
        before = sys.stdout
        self.planted("import io, sys\nsys.stdout = OUT = io.TextIOWrapper(sys.stdout.buffer)")
        self.assertIs(sys.stdout, before)

    def test_a_missing_module_is_the_usual_error(self):
        with self.assertRaisesRegex(ModuleNotFoundError, "window"):
            prunecheck.load(self.write(game=SCRIPT))

    def test_a_mock_has_submodules_and_holds_inside_functions_and_helpers(self):
        game = """
from window.keys import *
import window.sprites, drawing
KEYS = {LEFT: -1, RIGHT: 1}
class Piece(window.sprites.Sprite):
    def __init__(self):
        super().__init__(3)
        self.worth = 5
@window.fast
def best():
    import window.sound as sound
    sound.play(QUIT, drawing.draw() / 2)
    return Piece().worth + len(KEYS)
"""
        drawing = "def draw():\n    from window import screen\n    return screen.width"
        self.assertEqual(
            self.load(self.write(game=game, drawing=drawing), mock="window")[0].best(), 7
        )

    def test_each_script_has_its_own_helpers_and_can_pickle_their_classes(self):
        game = """
import pickle, early
class Plan:
    pass
def copies():
    import late
    return pickle.loads(pickle.dumps([Plan(), early.Move(), late.Move()]))
"""
        helper = "class Move:\n    owner = {!r}".format
        games = {
            owner: prunecheck.load(self.write(game=game, early=helper(owner), late=helper(owner)))
            for owner in "ab"
        }
        for owner in "abab":
            plan, *moves = games[owner].copies()
            self.assertEqual([move.owner for move in moves], [owner] * 2)
            self.assertIs(type(pickle.loads(pickle.dumps(plan))), games[owner].Plan)
        with self.assertRaisesRegex(ModuleNotFoundError, "early"):
            prunecheck.load(self.write(game=game))

    def test_a_helper_does_not_replace_a_module_of_the_callers(self):
        usual = sys.modules["programs"]
        game = prunecheck.load(self.write(game="import programs", programs="OWN = 1"))
        self.assertEqual((game.programs.OWN, sys.modules["programs"]), (1, usual))

    @unittest.skipIf(sys.version_info < (3, 14), "annotations are evaluated at once")
    def test_a_type_that_is_imported_only_for_a_type_checker(self):
        game = self.planted("from programs import value\ndef f(at: Absent): return value(at)")
        self.passes(coins(), game.f)


class Command(Case):
    def test_it_is_found_after_an_install_into_a_folder(self):
        target = self.folder()
        (target / "bin").mkdir()
        (target / "bin" / "prunecheck").touch()
        with mock.patch.dict(os.environ, PRUNECHECK=""):  # noqa: SIM117
            with mock.patch.object(_engine, "PACKAGE", target / "prunecheck"):
                self.assertEqual(_engine.command(), str(target / "bin" / "prunecheck"))
