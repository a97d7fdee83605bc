"""The conventions that only this side can try: other ways to call a search and read its result."""

import math
from collections.abc import Callable
from typing import Any

from ._errors import GlueError
from ._search import Search


def rule_out_shapes(search: Search, check_as: Callable[[str], dict[str, Any]]) -> None:
    """Fails if the search only seems wrong because its result is misread."""
    others = [shape for shape in search.fitting if shape != search.returns]
    for shape in others:
        if check_as(shape)["verdict"] == "passed":
            raise GlueError(
                f'`search` is right if its result is read otherwise: use `returns="{shape}"`'
            )
    if search.misfit and not search.has_answered:
        result, move = search.misfit
        hint = " or ".join(f'`returns="{shape}"`' for shape in others)
        raise GlueError(
            f'`search` returned {result}, which does not fit `returns="{search.returns}"`. '
            f"A move of this game looks like {move}"
            + (f". Try {hint}" if hint else ". Wrap `search` in a lambda that picks out the answer")
        )


def rule_out_counting_up(
    search: Search, check_as: Callable[[Callable[..., Any]], dict[str, Any]]
) -> None:
    """Fails if the search only seems wrong because its `depth` is the moves from its root."""
    depth = search.wants.get("depth")
    if depth is None or (search.has_depth and depth.default != 0):
        return
    verdict = check_as(lambda position: search.call(position, 0, -math.inf, math.inf))
    if verdict["verdict"] == "passed" or verdict.get("is_convention"):
        raise GlueError(
            "the `depth` of `search` counts up from 0, and `check` gives the depth that is left. "
            "Wrap `search` in a lambda that has no `depth`, and passes 0"
        )
