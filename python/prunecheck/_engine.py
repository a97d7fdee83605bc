"""Runs the `prunecheck` command, which draws the positions and judges the answers."""

import contextlib
import json
import os
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from ._conversation import converse
from ._errors import PACKAGE
from ._respondent import Respondent
from ._results import NoVerdict

#: The command's exit status for bad usage.
BAD_USAGE = 2
NAMES = ("prunecheck", "prunecheck.exe")


def command() -> str:
    """The one that `PRUNECHECK` names, or else the one that was installed with this package."""
    if named := os.environ.get("PRUNECHECK"):
        return named
    # After `pip install --target`, the package's own list of files has the wrong place for it.
    places = [PACKAGE.parent / "bin" / name for name in NAMES]
    with contextlib.suppress(metadata.PackageNotFoundError):
        files = metadata.files("prunecheck") or []
        places += [Path(file.locate()) for file in files if file.name in NAMES]
    return next((str(place) for place in places if place.is_file()), "prunecheck")


def judge(
    client: Respondent, job: list[str], flags: dict[str, object], *, is_quiet: bool
) -> dict[str, Any]:
    """The engine's verdict. A flag that is `None` or `False` is left out."""
    words = [command(), *job]
    for name, value in flags.items():
        if value is not None and value is not False:
            words.append("--" + name.replace("_", "-") + ("" if value is True else f"={value}"))
    pipe = subprocess.PIPE
    try:
        engine = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise NoVerdict(f"no verdict: cannot start {words[0]}: {error}") from None
    assert engine.stdin and engine.stdout
    line, given = None, flags.get("timeout")
    timeout = given if isinstance(given, int | float) else 0
    try:
        with contextlib.suppress(BrokenPipeError):
            line = converse(client, engine.stdout, engine.stdin, is_quiet=is_quiet, timeout=timeout)
    except BaseException:
        engine.kill()
        raise
    finally:
        complaint = engine.communicate()[1].strip()
    if line is not None:
        verdict: dict[str, Any] = json.loads(line)
        return verdict
    if engine.returncode == BAD_USAGE:
        raise ValueError(complaint.splitlines()[0].removeprefix("error: "))
    raise NoVerdict(f"no verdict: {words[0]} ended with status {engine.returncode}. {complaint}")
