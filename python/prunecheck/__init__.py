"""Shows whether a game-tree search is right, on your own game.

`check_player` asks whether a function that chooses a move takes the win and stops the loss::

    print(prunecheck.check_player("connect-four", lambda position: best(position.grid(0, 1, 2))))

To check each value too, describe the game with `Game`, and give your search to `check`::

    game = prunecheck.Game(
        start=t.initial_state, moves=t.actions, play=t.result, over=t.terminal, score=t.utility,
        turn=lambda board: "max" if t.player(board) == t.X else "min",
    )
    print(prunecheck.check(game, t.minimax, returns="move", rules="tic-tac-toe"))

`gains` measures what each of your techniques gains.
`presets` has a check ready for CS50, Pacman, easyAI, OpenSpiel and python-chess.
"""

from . import presets
from ._board import Position
from ._check import check
from ._gains import Gains, Row, gains
from ._game import Game
from ._load import load
from ._player import check_player
from ._results import Fix, Mismatch, NoVerdict, Passed
from ._serve import serve, serve_player

__all__ = [
    "Fix",
    "Gains",
    "Game",
    "Mismatch",
    "NoVerdict",
    "Passed",
    "Position",
    "Row",
    "check",
    "check_player",
    "gains",
    "load",
    "presets",
    "serve",
    "serve_player",
]
