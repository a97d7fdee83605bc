"""Makes a script an adapter, which the command starts and which has no options of its own."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO, Any, get_args

from ._board import Position
from ._client import Client
from ._conversation import converse
from ._game import Game
from ._job import BuiltIn, require
from ._player import move_text, own_player
from ._respondent import MARK, escaped
from ._search import SHAPES, Returns, Search
from ._streams import nowhere
from ._student import refuse_stand_ins
from ._variants import Searches, Variants


def serve(
    game: Game,
    search: Searches,
    *,
    switches: Sequence[str] = (),
    returns: Returns = "value",
    has_depth: bool = False,
    rules: Game | None = None,
    nodes: Callable[..., Any] | None = None,
    inner: Callable[..., Any] | None = None,
    reset: Callable[[], Any] | None = None,
) -> None:
    """Makes this script an adapter for `prunecheck check -- python SCRIPT`, which has the options.

    Set `has_depth` if the command is given `--depth`. `rules` is a `Game` to hold the rules
    against, such as a teacher's own. The other arguments are those of `check`.
    For `prunecheck gains`, `search` and `switches` may give variants, as they do for `gains`.

    Example:
        End the script with this, and run `prunecheck check --depth 4 -- python script.py`::

            prunecheck.serve(game, search, has_depth=True)
    """
    require("returns", returns, SHAPES)
    if not isinstance(rules, Game | None):
        raise TypeError("`rules` must be a `Game`. Give a built-in game to the command, as --rules")
    prepare = partial(Search, returns=returns, has_depth=has_depth, nodes=nodes, reset=reset)
    variants = Variants(search, switches, prepare)
    client = Client(game, variants, has_depth=has_depth, other=rules, inner=inner)
    with _pipes() as (requests, replies):
        converse(client, requests, replies, is_quiet=False)


def serve_player(game: BuiltIn | Game, choose: Callable[[Any], Any]) -> None:
    """Makes this script a player for `prunecheck player GAME -- python SCRIPT`.

    The arguments are those of `check_player`. For a `Game`, the command's `GAME` is `own-game`.

    Example:
        End the script with this, and run `prunecheck player connect-four -- python script.py`::

            prunecheck.serve_player("connect-four", lambda position: best(position.grid(0, 1, 2)))
    """
    if isinstance(game, Game):
        client = own_player(game, choose, reset=None)
        with _pipes() as (requests, replies):
            converse(client, requests, replies, is_quiet=False)
        return
    require("game", game, get_args(BuiltIn))
    with _pipes() as (requests, replies):
        for line in requests:
            position = Position.read(line.strip())
            print(MARK, escaped(move_text(choose(position), position)), file=replies, flush=True)


@contextlib.contextmanager
def _pipes() -> Iterator[tuple[IO[str], IO[str]]]:
    """The standard streams carry the protocol, so no thread and no debugger may use them."""
    refuse_stand_ins()
    requests, output = sys.stdin, sys.stdout.fileno()
    with contextlib.ExitStack() as stack:
        replies = stack.enter_context(
            open(output, "w", encoding="utf-8", errors="replace", closefd=False)
        )
        stack.enter_context(contextlib.redirect_stdout(stack.enter_context(nowhere())))
        stack.callback(setattr, sys, "stdin", requests)
        sys.stdin = io.StringIO()
        yield requests, replies
