"""Scripts that play a game when they are imported."""

import sys
import tempfile
import unittest
from pathlib import Path

import prunecheck

SCRIPT = """\
import window
SIZE = 3
name = input("Your name? ")
screen = window.open(SIZE)

def cells():
    return SIZE * SIZE * MARK

MARK = 2
while True:
    window.wait()
raise SystemExit
"""


class Load(unittest.TestCase):
    def load(self, data, **options):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "game.py").write_bytes(data)
            return prunecheck.load(Path(folder, "game.py"), **options)

    def test_the_functions_are_loaded_and_the_game_is_not_started(self):
        for data in (SCRIPT.encode(), SCRIPT.replace("\n", "\r\n").encode("utf-8-sig")):
            self.assertEqual(self.load(data, mock=["window"]).cells(), 18)
        self.assertNotIn("window", sys.modules)

    def test_a_missing_module_is_the_usual_error(self):
        with self.assertRaisesRegex(ModuleNotFoundError, "window"):
            self.load(SCRIPT.encode())
