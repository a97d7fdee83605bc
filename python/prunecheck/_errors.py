"""What goes wrong in the user's code, told with their frames alone."""

import contextlib
import functools
import linecache
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path

#: A longer traceback is cut down to its last this many frames.
FRAMES = 8

PACKAGE = Path(__file__).parent


class GlueError(Exception):
    """The game or the search is not described rightly. The message names the callback."""


class CallbackError(Exception):
    """One of the game's callbacks raised an error."""

    def __init__(self, callback: str, error: BaseException) -> None:
        super().__init__(f"`{callback}` raised {explain(error)}")


@functools.cache
def is_plumbing(file: str) -> bool:
    """Whether it is Python's own, or this package's."""
    path = Path(file)
    is_pythons = path.is_relative_to(sysconfig.get_path("stdlib")) and not _is_installed(path)
    return is_pythons or path.is_relative_to(PACKAGE) or file.startswith("<frozen")


@functools.cache
def is_users(file: str) -> bool:
    """Whether it is neither that nor installed, and can be read."""
    is_others = is_plumbing(file) or _is_installed(Path(file))
    return not is_others and bool(linecache.getlines(file))


def _is_installed(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


@contextlib.contextmanager
def calling(callback: str) -> Iterator[None]:
    """Lays any error at the door of this callback."""
    try:
        yield
    except (GlueError, CallbackError):
        raise
    except (Exception, SystemExit) as error:
        raise CallbackError(callback, error) from None


def summary(error: BaseException) -> str:
    """The error on one line."""
    text = " ".join(traceback.format_exception_only(error)[-1].split())
    if isinstance(error, SyntaxError):
        text += f" ({error.filename}, line {error.lineno})"
    return text


def explain(error: BaseException) -> str:
    """That line, and then where it was raised."""
    frames = users_frames(traceback.extract_tb(error.__traceback__))
    return summary(error) + f"\nTraceback (most recent call last):\n{frames}" * bool(frames)


def users_frames(stack: list[traceback.FrameSummary]) -> str:
    """The frames below the first of this package, less any others of it."""
    ours = [Path(frame.filename).is_relative_to(PACKAGE) for frame in stack]
    first = ours.index(True) if True in ours else 0
    theirs = [
        frame for frame, is_ours in zip(stack[first:], ours[first:], strict=True) if not is_ours
    ]
    return "".join(traceback.format_list(theirs[-FRAMES:])).rstrip()
