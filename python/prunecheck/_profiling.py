"""Watches the calls that a search makes, with no edit to it."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

Profiler = Callable[[FrameType, str, Any], None]


@contextlib.contextmanager
def profiling(*profilers: Profiler) -> Iterator[None]:
    def each(frame: FrameType, event: str, argument: Any) -> None:
        for profiler in profilers:
            profiler(frame, event, argument)

    if not profilers:
        yield
        return
    usual = sys.getprofile()
    sys.setprofile(each if profilers[1:] else profilers[0])
    try:
        yield
    finally:
        sys.setprofile(usual)


def arguments(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values[name] for name in names if name in values}
