"""Keeps this package's frames out of the traceback of a finding."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ._errors import GlueError
from ._results import Mismatch, NoVerdict

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

#: These make pytest and unittest leave out the one frame that remains.
__tracebackhide__ = __unittest = True


def judging(job: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For each public check. A game or a search that is not described rightly gets no verdict."""

    @functools.wraps(job)
    def judged(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        outcome: Exception
        try:
            return job(*arguments, **options)
        except (Mismatch, NoVerdict) as error:
            outcome = error.with_traceback(None)
        except GlueError as error:
            outcome = NoVerdict(f"no verdict: {error}")
        raise outcome from None

    return judged
