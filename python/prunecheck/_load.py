"""Loads the functions of a script without starting its game."""

import ast
import contextlib
import io
import os
import sys
import types
from collections.abc import Iterable
from pathlib import Path

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def load(path: str | os.PathLike[str], *, mock: Iterable[str] = ()) -> types.ModuleType:
    """Imports a script that would open a window or wait for a move, and leaves that part out.

    Up to its last function or class, all of it runs but `while` loops and what reads input. After
    that only imports run, and assignments that call nothing. The file is not changed.

    Args:
        path: The script. It can import the files beside it.
        mock: Modules to replace with a stand-in that accepts any call, such as "pygame". They need
            not be installed.

    Example:
        A Connect Four that draws itself with pygame::

            four = prunecheck.load("connect4.py", mock=["pygame"])
            board = four.create_board()
    """
    from unittest.mock import MagicMock, patch

    file = Path(path).absolute()
    body = ast.parse(file.read_bytes(), str(file)).body
    last = max((n for n, line in enumerate(body) if isinstance(line, DEFINITIONS)), default=-1)
    kept = [line for line in body[: last + 1] if not isinstance(line, ast.While)]
    before_end = len(kept)
    kept += filter(_is_inert, body[last + 1 :])
    # Run one by one, the statements would lose the effect of `from __future__ import …`.
    futures = [line for line in kept if getattr(line, "module", None) == "__future__"]

    module = types.ModuleType(file.stem)
    module.__file__ = str(file)
    stand_ins = {name: MagicMock(name=name) for name in ([mock] if isinstance(mock, str) else mock)}
    with contextlib.ExitStack() as stack:
        for name, stand_in in (stand_ins | {file.stem: module}).items():
            stack.callback(_restore, name, sys.modules.get(name))
            sys.modules[name] = stand_in
        stack.enter_context(patch.object(sys, "path", [str(file.parent), *sys.path]))
        stack.enter_context(patch.object(sys, "stdin", io.StringIO()))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        for place, line in enumerate(kept):
            # What was left out may have set a name that a later assignment reads.
            excused = (EOFError, NameError) if place >= before_end else (EOFError,)
            with contextlib.suppress(*excused):
                exec(compile(ast.Module([*futures, line], []), str(file), "exec"), vars(module))
    return module


def _is_inert(line: ast.stmt) -> bool:
    if isinstance(line, ast.Assign | ast.AnnAssign):
        return not any(isinstance(part, ast.Call) for part in ast.walk(line))
    return isinstance(line, ast.Import | ast.ImportFrom)


def _restore(name: str, module: types.ModuleType | None) -> None:
    if module is None:
        sys.modules.pop(name, None)
    else:
        sys.modules[name] = module
