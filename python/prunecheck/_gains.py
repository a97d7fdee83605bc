"""Measures what some variants of a search gain."""

import inspect
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._check import check
from ._frames import judging
from ._game import Game
from ._job import passed
from ._results import NoVerdict
from ._variants import Searches

NAIVE, PERFECT = "(naive minimax)", "(perfect ordering)"


@dataclass(frozen=True, kw_only=True)
class Row:
    """One search's work, over all the positions.

    Attributes:
        nodes: The positions that it entered, each root included.
        seconds: Its time. It is 0 for a row that was counted and not run.
        branching: That of a uniform tree with as many nodes.
        gain: The nodes of the row above over its own. For "without", that row has all on.
        interval: The gain's 95% confidence interval. If it includes 1, the gain is noise.
    """

    nodes: int
    seconds: float
    branching: float | None
    gain: float | None
    interval: tuple[float, float] | None


class Gains(Mapping[str, Row]):
    """Each search's `Row` by its name. It prints as a table.

    Attributes:
        naive: The row of minimax with no pruning.
        perfect: That of alpha-beta with perfect ordering. A game with chance has none.
        details: The table with the gains in time, the medians, and the nodes at each depth.
    """

    def __init__(self, verdict: dict[str, Any]) -> None:
        self._rows = {row["name"]: _row(row) for row in verdict["report"]["rows"]}
        self._text: str = verdict["message"]
        self._html: str = verdict["html"]
        self.naive: Row = self._rows.pop(NAIVE)
        self.perfect: Row | None = self._rows.pop(PERFECT, None)
        self.details: str = verdict["details"]

    def __getitem__(self, name: str) -> Row:
        return self._rows[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


@judging
def gains(
    game: Game,
    searches: Searches,
    *,
    switches: Sequence[str] = (),
    positions: int | None = None,
    baseline: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Gains:
    """Runs some variants of a search on the same positions, and checks each.

    Args:
        game: The rules.
        searches: The variants by their names, each to be held against the one before. Or one
            search, which takes each of the `switches` as a keyword that is `True` or `False`.
        switches: They are turned on one at a time, and then each is left out of all.
        positions: How many to measure. By default 20.
        baseline: A JSON report that `save_to=` saved. No row may take more nodes than it did then.
        options: Those of `check`. `nodes` is what is counted, and is the game's `play` by default.
            `cases` and `time` limit the check of each variant, which by default takes up to five
            seconds.

    Raises:
        Mismatch: If a variant is wrong, or its nodes rose above the baseline.
        NoVerdict: If the variants could not be measured.

    Example:
        In the `nim` of `Game`, a search may stop at the first winning move.

        >>> def negamax(position, stops):
        ...     best = -1
        ...     for take in nim.moves(position):
        ...         if not (stops and best == 1):
        ...             best = max(best, -negamax(nim.play(position, take), stops))
        ...     return best
        >>> table = gains(nim, negamax, switches=["stops"], negamax=True, cases=100)
        >>> table["+ stops"].nodes < table["all off"].nodes
        True
    """
    given = inspect.signature(check).bind(game, searches, **options)
    given.apply_defaults()
    if given.arguments["nodes"] is None:
        if not hasattr(game.play, "__code__"):
            raise NoVerdict(
                "no verdict: the calls of `play` cannot be counted. "
                "Give `nodes=` a Python function of yours that the search calls once a move"
            )
        given.arguments["nodes"] = game.play
    more = {"positions": positions, "baseline": baseline}
    _, verdict = passed("gains", given.arguments | more, switches)
    return Gains(verdict)


def _row(row: dict[str, Any]) -> Row:
    gain = row["gain"]["nodes"] if row["gain"] else {"value": None, "interval": None}
    return Row(
        nodes=row["nodes"],
        seconds=row["seconds"],
        branching=row["branching_factor"],
        gain=gain["value"],
        interval=gain["interval"] and tuple(gain["interval"]),
    )
