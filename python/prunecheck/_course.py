"""The adapter that `prunecheck check tictactoe.py` starts."""

import sys

from ._check import serve
from ._client import MARK, escaped
from ._errors import GlueError, explain
from ._load import load
from .presets import cs50


def main(path: str) -> None:
    try:
        solution = load(path)
        serve(cs50(solution), solution.minimax, returns="move")
    except GlueError as error:
        _refuse(str(error))
    except (Exception, SystemExit) as error:
        _refuse(f"the file cannot be loaded: {explain(error)}")


def _refuse(why: str) -> None:
    """Answers the request for a hello."""
    sys.stdin.readline()
    sys.stdout.buffer.write(f"{MARK} error {escaped(why)}\n".encode(errors="replace"))
