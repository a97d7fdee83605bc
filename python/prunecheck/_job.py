"""Has the engine do one job on a search, and turns an outcome other than a pass into an error."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, get_args

from ._client import Client
from ._engine import judge
from ._errors import GlueError
from ._game import Game
from ._respondent import Respondent
from ._results import Fix, Mismatch, NoVerdict, Passed
from ._search import SHAPES, Search
from ._variants import Variants

Counts = Literal["moves", "turns", "rounds", "decisions", "moves-with-rolls"]
BuiltIn = Literal["tic-tac-toe", "connect-four", "gomoku", "othello", "chess"]
Verdict = dict[str, Any]

CASES = 1000
#: The options that say how to call the search.
HABITS = ("returns", "nodes", "reset")
BY_DEPTH = ("wins", "blocks")
SWITCHES = ("negamax", "fastest")
#: What stands between the two parts of a pair in a flag.
JOINTS = {"size": "x", "extra_depth": ".."}


def passed(
    command: Literal["check", "gains"], options: Mapping[str, Any], switches: Sequence[str] = ()
) -> tuple[Client, Verdict]:
    """The client and the verdict, if that is a pass. `options` has every argument by its name."""
    require("returns", options["returns"], SHAPES)
    require("counts", options["counts"], get_args(Counts))
    require("side", options["side"], (None, "max", "min"))
    flags = as_flags(options, but_for={"game", "search", "inner", *HABITS})
    flags["extra_depth"] = flags["extra_depth"] or None
    game = options["game"]
    if options["noisy_depth"] is not None and not (game.noisy or game.forced):
        raise ValueError("`noisy_depth` needs a `Game` that has `noisy` or `forced`")
    if isinstance(options["rules"], Game):
        flags["rules"] = None
    else:
        require("rules", options["rules"], (None, *get_args(BuiltIn)))
    client = _client(options, switches)
    flags["windows"] = _asks_windows(options, client.variants)
    flags["serve"] = f"{client.variants.subject}, in Python"
    return client, pass_of(client, [command], flags)


def pass_of(client: Respondent, job: list[str], flags: dict[str, object]) -> Verdict:
    """The verdict, if that is a pass."""
    client.wants_fixes = bool(flags["fix_time"]) and flags["replay"] is None
    verdict = judge(client, job, flags, is_quiet=flags["replay"] is None)
    if verdict["outcome"] == "failed":
        raise _mismatch(verdict, client)
    if verdict["outcome"] != "passed":
        raise NoVerdict(verdict["message"])
    return verdict


def covered(verdict: Verdict) -> Passed:
    counts = verdict["covered"] | {name: dict(verdict["covered"][name]) for name in BY_DEPTH}
    return Passed(
        message=verdict["message"], details=verdict["details"], _html=verdict["html"], **counts
    )


def as_flags(options: Mapping[str, Any], but_for: set[str]) -> dict[str, object]:
    """Each option that the engine needs becomes the flag of the same name."""
    flags = {name: _flag(name, options[name]) for name in options.keys() - but_for}
    # On the command line, a time alone lifts the limit on cases.
    if options["cases"] is None and options["time"] is not None:
        flags["cases"] = CASES
    return flags | {"fix_time": float(options["fix_time"])}


def _flag(name: str, value: Any) -> object:
    """A switch takes any true or false value, as it does elsewhere in Python."""
    if name in SWITCHES:
        return bool(value)
    if name in JOINTS and isinstance(value, tuple | list):
        return JOINTS[name].join(map(str, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _client(options: Mapping[str, Any], switches: Sequence[str]) -> Client:
    has_depth, rules = options["depth"] is not None, options["rules"]
    prepare = partial(Search, has_depth=has_depth, **{name: options[name] for name in HABITS})
    variants = Variants(options["search"], switches, prepare)
    other = rules if isinstance(rules, Game) else None
    return Client(
        options["game"], variants, has_depth=has_depth, other=other, inner=options["inner"]
    )


def _asks_windows(options: Mapping[str, Any], variants: Variants) -> bool:
    takes_window = any({"alpha", "beta"} <= one.wants.keys() for one in variants.searches)
    if options["windows"] and not takes_window:
        raise GlueError("`windows=True` needs `search` to name both `alpha` and `beta`")
    is_wanted = options["windows"] is None or bool(options["windows"])
    return takes_window and options["returns"] != "move" and is_wanted


def _mismatch(verdict: Verdict, client: Respondent) -> Mismatch:
    name, findings = verdict["position"], verdict["report"]["findings"]
    position = None if name is None else client.position(name)
    # Nodes that rose above a baseline fail with no finding.
    finding: Verdict = findings[0] if findings else {"verdict": "lost-pruning", "fix": None}
    found = Mismatch(verdict["message"], finding["verdict"], position, verdict["replay"])
    found.fixes = [Fix(**edit) for edit in finding["fix"]["edits"]] if finding["fix"] else []
    found.details, found._html = verdict["details"], verdict["html"]
    found._coloured = verdict["coloured"] or ""
    return found


def require(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        raise ValueError(f"`{name}` is {value!r}, and must be one of {choices}")
