"""Sees to it that an adapter which `--each` has started runs the student's code."""

import filecmp
import os
import sys
from pathlib import Path

from ._errors import PACKAGE

#: The folder that it was started in, if that is a student's.
FOLDER = Path.cwd() if os.environ.get("PRUNECHECK_EACH") else None
#: The files that `load` has run.
LOADED: set[Path] = set()

# At the end, so that a student's `random.py` does not hide Python's.
sys.path += [str(FOLDER)] if FOLDER else []


def refuse_stand_ins() -> None:
    """Python looks beside the adapter first, where the teacher's own solution may lie."""
    if not FOLDER:
        return
    files = (getattr(module, "__file__", None) for module in [*sys.modules.values()])
    used = {Path(file).resolve() for file in files if isinstance(file, str)} | LOADED
    adapter = Path(sys.argv[0]).resolve()
    for file in sorted(used - {adapter}):
        if file.is_relative_to(adapter.parent) and not file.is_relative_to(PACKAGE):
            theirs = (FOLDER / file.relative_to(adapter.parent)).resolve()
            if theirs.is_file() and theirs not in used and not filecmp.cmp(file, theirs, False):
                raise ImportError(
                    f"{file} was imported in place of the student's {theirs.name}. "
                    "Give yours another name, or read theirs with `prunecheck.load`"
                )
