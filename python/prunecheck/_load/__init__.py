"""Loads the functions of a script without starting its game."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from .._student import LOADED
from .script import Script

__all__ = ["Script", "load"]


def load(path: str | os.PathLike[str], *, mock: Iterable[str] = ()) -> ModuleType:
    """Imports a script that would open a window or wait for a move, and leaves that part out.

    All else runs, in order. A warning names the lines that were left out. The file is not changed.

    Args:
        path: The script. It can import the files beside it.
        mock: Modules to replace with a stand-in that accepts any call, such as "pygame". They need
            not be installed.

    Example:
        A Connect Four that draws itself with pygame::

            four = prunecheck.load("connect4.py", mock=["pygame"])
            board = four.create_board()
    """
    script = Script(Path(path), [mock] if isinstance(mock, str) else mock)
    LOADED.add(Path(path).resolve())
    script.run(excuses_ending=True)
    for note in script.notes():
        warnings.warn(note, stacklevel=2)
    return script.module
