"""Has the engine do one job on a search, and turns an outcome other than a pass into an error."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, get_args

from ._client import Client
from ._engine import judge
from ._errors import GlueError
from ._game import Game
from ._results import Fix, Mismatch, NoVerdict
from ._search import SHAPES, Search
from ._variants import Variants

Counts = Literal["moves", "turns", "rounds", "decisions", "moves-with-rolls"]
Verdict = dict[str, Any]

CASES = 1000
#: The options that say how to call the search.
HABITS = ("returns", "nodes", "reset")
SWITCHES = ("negamax", "fastest")


def passed(
    command: Literal["check", "gains"], options: Mapping[str, Any], switches: Sequence[str] = ()
) -> tuple[Client, Verdict]:
    """The client and the verdict, if that is a pass. `options` has every argument by its name."""
    __tracebackhide__ = True
    flags = _flags(options)
    try:
        client = _client(options, switches)
        flags["windows"] = _asks_windows(options, client.variants)
        flags["serve"] = f"{client.variants.subject}, in Python"
        verdict = judge(client, command, flags, is_quiet=options["replay"] is None)
    except GlueError as error:
        raise NoVerdict(f"no verdict: {error}") from None
    if verdict["outcome"] == "failed":
        raise _mismatch(verdict, client)
    if verdict["outcome"] != "passed":
        raise NoVerdict(verdict["message"])
    return client, verdict


def _flags(options: Mapping[str, Any]) -> dict[str, object]:
    """Each option that the engine needs becomes the flag of the same name."""
    require("returns", options["returns"], SHAPES)
    require("counts", options["counts"], get_args(Counts))
    require("side", options["side"], (None, "max", "min"))
    flags = {
        name: _flag(name, options[name]) for name in options.keys() - {"game", "search", *HABITS}
    }
    if isinstance(options["rules"], Game):
        flags["rules"] = "other"
    else:
        require("rules", options["rules"], (None, "tic-tac-toe", "connect-four"))
    # On the command line, a time alone lifts the limit on cases.
    if options["cases"] is None and options["time"] is not None:
        flags["cases"] = CASES
    return flags | {
        "extra_depth": options["extra_depth"] or None,
        "fix_time": float(options["fix_time"]),
    }


def _flag(name: str, value: Any) -> object:
    """A switch takes any true or false value, as it does elsewhere in Python."""
    if name in SWITCHES:
        return bool(value)
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _client(options: Mapping[str, Any], switches: Sequence[str]) -> Client:
    has_depth, rules = options["depth"] is not None, options["rules"]
    prepare = partial(Search, has_depth=has_depth, **{name: options[name] for name in HABITS})
    variants = Variants(options["search"], switches, prepare)
    other = rules if isinstance(rules, Game) else None
    client = Client(options["game"], variants, has_depth=has_depth, other=other)
    client.wants_fixes = bool(options["fix_time"]) and options["replay"] is None
    return client


def _asks_windows(options: Mapping[str, Any], variants: Variants) -> bool:
    takes_window = any({"alpha", "beta"} <= one.wants.keys() for one in variants.searches)
    if options["windows"] and not takes_window:
        raise GlueError("`windows=True` needs `search` to name both `alpha` and `beta`")
    return takes_window and options["returns"] != "move" and options["windows"] is not False


def _mismatch(verdict: Verdict, client: Client) -> Mismatch:
    handle, findings = verdict["position"], verdict["report"]["findings"]
    position = None if handle is None else client.held[str(handle)][0]
    # Nodes that rose above a baseline fail with no finding.
    finding: Verdict = findings[0] if findings else {"verdict": "lost-pruning", "fix": None}
    found = Mismatch(verdict["message"], finding["verdict"], position, verdict["replay"])
    found.fixes = [Fix(**edit) for edit in finding["fix"]["edits"]] if finding["fix"] else []
    return found


def require(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        raise ValueError(f"`{name}` is {value!r}, and must be one of {choices}")
