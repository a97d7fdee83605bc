"""A teacher's adapter. It is started in each student's folder, where it loads their `mine.py`."""

from types import ModuleType

import tictactoe

import prunecheck


def game_of(module: ModuleType) -> prunecheck.Game:
    return prunecheck.Game(
        start=module.initial_state,
        moves=module.actions,
        play=module.result,
        over=module.terminal,
        score=module.utility,
        turn=lambda board: "max" if module.player(board) == module.X else "min",
    )


student = prunecheck.load("mine.py")
prunecheck.serve(game_of(student), student.minimax, returns="move", rules=game_of(tictactoe))
