"""Checks a search in this process."""

import os
from collections.abc import Callable
from typing import Any, Literal

from ._frames import judging
from ._game import Game
from ._job import BuiltIn, Counts, covered, passed
from ._results import NoVerdict, Passed
from ._search import Returns


@judging
def check(
    game: Game,
    search: Callable[..., Any],
    *,
    returns: Returns = "value",
    depth: int | None = None,
    counts: Counts = "moves",
    extra_depth: int | tuple[int, int] = 0,
    noisy_depth: int | None = None,
    negamax: bool = False,
    side: Literal["max", "min"] | None = None,
    wins_from_root: float | None = None,
    tolerance: float | None = None,
    windows: bool | None = None,
    fastest: bool = False,
    rules: BuiltIn | Game | None = None,
    size: tuple[int, int] | None = None,
    in_a_row: int | None = None,
    nodes: Callable[..., Any] | None = None,
    inner: Callable[..., Any] | None = None,
    reset: Callable[[], Any] | None = None,
    seed: int = 0,
    cases: int | None = None,
    time: float | None = None,
    timeout: float | None = None,
    budget: int | None = None,
    fix_time: float = 180,
    replay: str | None = None,
    save_to: str | os.PathLike[str] | None = None,
) -> Passed:
    """Compares a search with plain minimax, on positions reached by random play.

    Args:
        game: The rules.
        search: Gets a copy of a position. If it names a parameter `depth`, `alpha` or `beta`, it
            gets that too.
        returns: What it returns. Any best move passes.
        depth: The depth that you run it at. Without one, it searches to the end of the game.
        counts: What uses up depth: every move, a change of side, a return to max, a move that
            is not chance's, or such a move with the rolls after it.
        extra_depth: How much deeper it looks than it is told, such as 1 or -1. With a pair, such as
            `(0, 2)`, an answer may be from any depth in that range.
        noisy_depth: The most moves that its quiescence search plays past the depth.
        negamax: Its values and windows are those of the side to move.
        side: Ask only where this side moves.
        wins_from_root: It scores a win as this, less the moves from its root.
        tolerance: Values that differ by at most this agree. By default only rounding is allowed.
        windows: Also ask under narrow windows. By default, if it names both `alpha` and `beta`.
        fastest: Fail a move that wins, if another wins sooner.
        rules: A game to hold the rules against. Without one they are taken on trust.
        size: The rows and the columns of that game, if it is a built-in one.
        in_a_row: The stones in a row that win it.
        nodes: A function that it calls once a move. The calls are counted, to show lost pruning.
        inner: Its recursive function. Each call of that is judged too, by its position, `depth`,
            `alpha` and `beta`.
        reset: Clears whatever it keeps between calls.
        seed: Chooses the positions.
        cases: How many positions to try. By default 1,000, or what fits in about ten seconds.
            A check that needs longer for a pass then carries on, for up to two minutes.
        time: Try no more positions after this many seconds.
        timeout: A call that takes more seconds than this fails. By default only a hang does.
        budget: The most nodes that the reference spends on one position. By default it gets more
            where the search reaches its depth quickly.
        fix_time: The most seconds for trying small edits to a wrong search. Each runs in a child
            process that can change nothing, which needs Linux. 0 tries none.
        replay: Try only the case that a `Mismatch` printed, and let the search print.
        save_to: A folder in which to save the report, as JSON and as a page.

    Returns:
        What was covered.

    Raises:
        Mismatch: If the search or the rules are wrong.
        NoVerdict: If too little could be compared, or the check does not suit the search.

    Example:
        In the `nim` of `Game`, the best move leaves a multiple of four.

        >>> check(nim, lambda position: position[0] % 4 or 1, returns="move", cases=100).compared
        100
        >>> try:
        ...     check(nim, lambda position: 1, returns="move", fix_time=0)
        ... except Mismatch as found:
        ...     print(found.verdict, "with", found.position[0], "stones")
        wrong-move with 2 stones
    """
    options = dict(locals())
    if not callable(search):
        raise NoVerdict(f"no verdict: `search` must be a function, and it is {search!r}")
    if nodes and game.score is None:
        raise NoVerdict("no verdict: `nodes` needs a `score`, to tell the nodes from the leaves")
    client, verdict = passed("check", options)
    if client.search.counted and not client.search.all_calls:
        raise NoVerdict("no verdict: the search never called the function given as `nodes`")
    return covered(verdict)
