"""Other ways to call a search and read its result. The engine tries them before it blames one."""

from ._search import SHAPES, Calling, Search

COUNTS_UP = (
    "the `depth` of `search` counts up from 0, and `check` gives the depth that is left, so "
    "wrap `search` in a lambda that has no `depth`, and passes 0"
)


def numbered(search: Search) -> list[Calling | None]:
    """Every way, after the user's own. A way keeps its place, whatever the search has returned."""
    return [None, *map(Calling, SHAPES), Calling(search.returns, counts_up=True)]


def offers(search: Search) -> str:
    """The others that suit its parameters, and every result so far."""
    callings = list(map(Calling, _other_shapes(search)))
    depth = search.wants.get("depth")
    if depth is not None and (not search.has_depth or depth.default == 0):
        callings.append(Calling(search.returns, counts_up=True))
    return "\t".join(f"{numbered(search).index(one)}\t{_offer(one)}" for one in callings)


def _other_shapes(search: Search) -> list[str]:
    return [shape for shape in search.fitting if shape != search.returns]


def _offer(calling: Calling) -> str:
    """Whether it takes windows, whether its depth is fixed, and what to tell the user."""
    if calling.counts_up:
        return f"0\t1\t{COUNTS_UP}"
    return f'{int(calling.returns != "move")}\t0\tuse `returns="{calling.returns}"`'


def misfit(search: Search, is_player: bool) -> str:
    """Why no result so far was an answer, if none was."""
    if not search.misfit or search.has_answered:
        return ""
    result, move = search.misfit
    if is_player:
        return f"the player returned {result}, and a move of this game looks like {move}"
    hint = " or ".join(f'`returns="{shape}"`' for shape in _other_shapes(search))
    return (
        f'`search` returned {result}, which does not fit `returns="{search.returns}"`. '
        f"A move of this game looks like {move}"
        + (f". Try {hint}" if hint else ". Wrap `search` in a lambda that picks out the answer")
    )
