"""The adapter that `prunecheck check tictactoe.py` starts."""

import sys
from pathlib import Path

from ._errors import GlueError, explain
from ._load import Script
from ._respondent import MARK, escaped
from ._serve import serve
from .presets._cs50 import course_game


def main(path: str) -> None:
    try:
        script = Script(Path(path), mock=())
        script.run(excuses_ending=False)
        serve(course_game(script.module, script.notes()), script.module.minimax, returns="move")
    except GlueError as error:
        _refuse(str(error))
    except (Exception, SystemExit) as error:
        _refuse(f"the file cannot be loaded: {explain(error)}")


def _refuse(why: str) -> None:
    """Answers the request for a hello."""
    sys.stdin.readline()
    sys.stdout.buffer.write(f"{MARK} error {escaped(why)}\n".encode(errors="replace"))
