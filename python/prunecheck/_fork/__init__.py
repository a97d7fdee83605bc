"""Forks a copy of the user's process, and shuts it in a `sandbox`, where it can leave no trace."""

import contextlib
import gc
import os
import signal
import sys
import warnings
from collections.abc import Callable

from .._streams import LOCK
from . import sandbox
from .child import Channel, Child


def copy_of_process(work: Callable[[Channel], object]) -> Child | None:
    """None if this system cannot shut one in. Its `work` must begin with `shut_in`."""
    if not sandbox.is_available():
        return None
    # The other threads end in the child. Without these references their objects would be
    # finalised there, before it is cut off, and might flush or remove a file.
    _everything = gc.get_objects()
    with LOCK, warnings.catch_warnings(), contextlib.suppress(OSError, RuntimeError):
        # Python warns of a fork beside other threads. No verdict waits for a child that is stuck.
        warnings.simplefilter("ignore")
        return Child(work)
    return None


def shut_in(channel: Channel) -> sandbox.Sandbox:
    """Leaves this process nothing but the channel. It ends at the first call that is forbidden.

    Raises:
        OSError: If the system does not allow it.
    """
    # Ctrl-C reaches the whole group, and the user's process then ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGSYS, lambda *_: os._exit(0))
    return sandbox.Sandbox(keep=channel.files())


def silence() -> None:
    """Stops what would write, or wait for a person, in a process that is shut in."""
    sys.settrace(None)
    sys.setprofile(None)
    sys.breakpointhook = lambda *_, **__: None
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = open(1, "w", errors="replace", closefd=False)  # noqa: SIM115
    warnings.simplefilter("ignore")
    if logging := sys.modules.get("logging"):
        logging.disable()
