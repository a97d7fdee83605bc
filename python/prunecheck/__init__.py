"""Shows whether a game-tree search is right, on your own game.

Describe the game with `Game`, and give your search to `check`::

    game = prunecheck.Game(
        start=t.initial_state, moves=t.actions, play=t.result, over=t.terminal, score=t.utility,
        turn=lambda board: "max" if t.player(board) == t.X else "min",
    )
    print(prunecheck.check(game, t.minimax, returns="move", rules="tic-tac-toe"))

`gains` measures what each of your techniques gains.
`presets` has a check ready for CS50, Pacman, easyAI, OpenSpiel and python-chess.
"""

from . import presets
from ._check import check, serve
from ._gains import Gains, Row, gains
from ._game import Game
from ._load import load
from ._results import Fix, Mismatch, NoVerdict, Passed

__all__ = [
    "Fix",
    "Gains",
    "Game",
    "Mismatch",
    "NoVerdict",
    "Passed",
    "Row",
    "check",
    "gains",
    "load",
    "presets",
    "serve",
]
