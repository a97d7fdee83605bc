"""Where the user is looking: at a terminal, at a notebook, or at neither."""

import os
import sys
from typing import Any


def is_notebook() -> bool:
    return any(kind.__module__ == "ipykernel.iostream" for kind in type(sys.stdout).mro())


def is_terminal() -> bool:
    return bool(getattr(sys.stderr, "isatty", bool)()) and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR")


def display(bundle: dict[str, str]) -> Any:
    """Shows a text in a notebook, by its media types. It gives a handle that can replace that."""
    return sys.modules["IPython.display"].display(bundle, raw=True, display_id=True)
