"""Has the engine do one job on a search, and turns a verdict other than a pass into an error."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, get_args

from ._client import Client
from ._conventions import rule_out_counting_up, rule_out_shapes
from ._engine import judge
from ._errors import GlueError
from ._game import Game
from ._results import Mismatch, NoVerdict
from ._search import SHAPES, Search
from ._variants import Function, Searches, Variants

Counts = Literal["moves", "turns", "rounds", "decisions", "moves-with-rolls"]
Verdict = dict[str, Any]

WRONG = ("wrong-answer", "wrong-move", "wrong-bound", "bad-output")
CASES = 1000
#: The limits of the check that tries another reading of what the search returns.
SHORT_CHECK = {"cases": 100, "time": 20, "rules": None, "save_to": None, "fix_time": 0}


@dataclass(frozen=True)
class Job:
    #: Every argument of `check`, by name.
    options: Mapping[str, Any]
    command: Literal["check", "gains"] = "check"
    #: The flags that only this command has.
    more: Mapping[str, object] = field(default_factory=dict)

    def passed(self, searches: Searches, switches: Sequence[str] = ()) -> tuple[Client, Verdict]:
        """The client and the verdict, if that is a pass."""
        __tracebackhide__ = True
        try:
            client, verdict = self._run(searches, switches)
            if verdict["verdict"] in WRONG:
                places = tuple(verdict.get("places", client.variants.usual))
                self._rule_out_conventions(client.variants.pick(places))
        except GlueError as error:
            raise NoVerdict(f"no verdict: {error}") from None
        message = verdict["message"] + notes_of(verdict)
        if verdict["verdict"] == "no-verdict":
            raise NoVerdict(message)
        if verdict["verdict"] != "passed":
            handle = verdict.get("position")
            position = None if handle is None else client.held[str(handle)][0]
            found = Mismatch(message, verdict["verdict"], position, verdict.get("replay"))
            found.fixes = client.fixes
            raise found
        if "unsaved" in verdict:
            raise NoVerdict(f"no verdict: {message}")
        return client, verdict

    def _run(self, searches: Searches, switches: Sequence[str] = ()) -> tuple[Client, Verdict]:
        options, flags = self.options, self._flags()
        has_depth, rules = options["depth"] is not None, options["rules"]
        habits = {name: options[name] for name in ("returns", "nodes", "reset")}
        variants = Variants(searches, switches, partial(Search, has_depth=has_depth, **habits))
        takes_window = any({"alpha", "beta"} <= one.wants.keys() for one in variants.searches)
        if options["windows"] and not takes_window:
            raise GlueError("`windows=True` needs `search` to name both `alpha` and `beta`")
        is_windowed = options["returns"] != "move" and options["windows"] is not False
        flags |= {
            "windows": takes_window and is_windowed,
            "serve": f"{variants.subject}, in Python",
        }
        other = rules if isinstance(rules, Game) else None
        client = Client(options["game"], variants, has_depth=has_depth, other=other)
        client.wants_fixes = bool(options["fix_time"]) and options["replay"] is None
        return client, judge(client, self.command, flags, is_quiet=options["replay"] is None)

    def _flags(self) -> dict[str, object]:
        options = self.options
        rules = options["rules"]
        require("returns", options["returns"], SHAPES)
        require("counts", options["counts"], get_args(Counts))
        require("side", options["side"], (None, "max", "min"))
        if not isinstance(rules, Game):
            require("rules", rules, (None, "tic-tac-toe", "connect-four"))
        is_timed = options["cases"] is None and options["time"] is not None
        return {
            **{name: options[name] for name in ("depth", "counts", "side", "wins_from_root")},
            **{name: options[name] for name in ("tolerance", "seed", "time", "timeout", "budget")},
            **{name: bool(options[name]) for name in ("negamax", "fastest")},
            "extra_depth": options["extra_depth"] or None,
            "rules": "other" if isinstance(rules, Game) else rules,
            "cases": CASES if is_timed else options["cases"],
            "fix_time": float(options["fix_time"]),
            "replay": options["replay"],
            "save_to": options["save_to"] and os.fspath(options["save_to"]),
            **self.more,
        }

    def _rule_out_conventions(self, search: Search) -> None:
        def check_as(function: Function, **changes: object) -> Verdict:
            return Job({**self.options, **SHORT_CHECK, **changes})._run(function)[1]

        # Among variants, this one may take no window.
        windows = None if self.options["windows"] else self.options["windows"]
        rule_out_shapes(
            search, lambda shape: check_as(search.search, returns=shape, windows=windows)
        )
        # One replayed position is no evidence of a convention.
        if self.options["replay"] is None:
            rule_out_counting_up(search, lambda own: check_as(own, windows=False))


def require(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        raise ValueError(f"`{name}` is {value!r}, and must be one of {choices}")


def notes_of(verdict: Verdict) -> str:
    """Where the report was saved, or why it was not."""
    labels = {"page": "saved:    ", "unsaved": "not saved:"}
    return "".join(f"\n  {label} {verdict[key]}" for key, label in labels.items() if key in verdict)
