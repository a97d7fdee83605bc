"""Watches the calls that a search makes, with no edit to it."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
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
    usual: Any = sys.getprofile()
    sys.setprofile(each if profilers[1:] else profilers[0])
    try:
        yield
    finally:
        # cProfile's own cannot be called, and must put itself back.
        if usual is None or callable(usual):
            sys.setprofile(usual)
        else:
            sys.setprofile(None)
            getattr(usual, "enable", lambda: None)()


def parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def arguments(frame: FrameType) -> dict[str, Any]:
    values = frame.f_locals
    return {name: values[name] for name in parameters(frame.f_code) if name in values}
