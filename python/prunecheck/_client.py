"""The client of the protocol: it holds the positions, and answers the engine's requests."""

import contextlib
import copy
import io
import os
import random
import sys
from collections.abc import Callable, Generator, Iterator
from typing import IO, Any

from ._eager import eagerly
from ._errors import CallbackError, GlueError, explain
from ._game import Game
from ._repair import Bench, Marks, Memory, Repair
from ._results import Fix
from ._rules import ABSENT, WORDS_A_MOVE, Held, Rules
from ._search import BadAnswer
from ._variants import Variants
from ._watchdog import Late, Watchdog

VERSION = 1
MARK = "@prunecheck"

#: The seconds for a request other than a search, and more for each move that it plays.
PATIENCE = 20.0
MOVE_TIME = 0.1


class SearchError(Exception):
    """The search raised an error."""


class Client:
    def __init__(
        self, game: Game, variants: Variants, *, has_depth: bool, other: Game | None
    ) -> None:
        self._games = [game] if other is None else [game, other]
        self._has_depth = has_depth
        self._rules: list[Rules] = []
        self.variants, self._places = variants, variants.usual
        #: The search that runs, and what it kept before it was first called.
        self.search, self._memory = variants.pick(self._places)
        #: By handle. The engine frees a position by giving its handle to another.
        self.held: dict[str, Held] = {}
        self.fixes: list[Fix] = []
        #: These are there while edits are tried.
        self._bench: Bench | None = None
        self._trials: Generator[str, Marks, None] | None = None
        self._verbs: dict[str, Callable[[list[str]], str]] = {
            "hello": self._hello,
            "start": self._start,
            "look": self._look,
            "play": self._play,
            "moves": self._moves,
            "show": self._show,
            "search": self._search,
            "variants": self._variants,
            "use": self._use,
            "repair": self._repair,
            "marks": self._marks,
        }

    def converse(self, requests: IO[str], replies: IO[str], *, is_quiet: bool) -> str | None:
        """Answers until the requests end, or until the verdict comes, which it returns."""
        with Watchdog() as watchdog, _isolated(is_quiet), contextlib.ExitStack() as stack:
            stack.callback(self._end_trials)
            for request in eagerly(requests):
                if request.startswith("verdict "):
                    return request.removeprefix("verdict ")
                verb, *words = request.split()
                replies.write(f"{MARK} {self._reply(watchdog, verb, words)}\n")
                replies.flush()
        return None

    def _reply(self, watchdog: Watchdog, verb: str, words: list[str]) -> str:
        is_search = verb == "search"
        seconds = (
            float(words[-1]) if is_search else PATIENCE + MOVE_TIME * len(words) / WORDS_A_MOVE
        )
        if is_search and self._bench:
            seconds = min(seconds, self._bench.seconds)
        try:
            return f"{verb} {watchdog.run(seconds, self._verbs[verb], words)}"
        except Late as place:
            if self._bench:
                self._bench.was_late = True
            what = (
                "it was stopped"
                if is_search
                else f"the rules took over {seconds:.0f} s, and were stopped"
            )
            return "late " + escaped(f"{what} at\n{place}")
        except (CallbackError, SearchError) as error:
            return "raised " + escaped(str(error))
        except BadAnswer as result:
            return "bad " + escaped(str(result))
        except GlueError as error:
            return "error " + escaped(str(error))
        finally:
            if self._bench:
                self._bench.undo()

    def _hello(self, _: list[str]) -> str:
        _seed(0)
        self._rules = [Rules(self._games[0], has_depth=self._has_depth)]
        self._rules += [Rules(other, has_depth=False) for other in self._games[1:]]
        traits = {
            "fresh": self.search.reset is not None,
            "fixed-depth": any("depth" not in one.wants for one in self.variants.searches),
            "plain-score": not self._rules[0].score_wants,
            "repairs": True,
            "variants": True,
        }
        words = [trait for trait, holds in traits.items() if holds]
        return " ".join([str(VERSION), str(len(self._rules[0].starts)), *words])

    def _start(self, words: list[str]) -> str:
        handle, number = words
        rules, place = (self._rules[1], 0) if number == "other" else (self._rules[0], int(number))
        self.held[handle] = rules.copy(rules.starts[place]), [], rules
        self._look([handle])
        return ""

    def _look(self, words: list[str]) -> str:
        position, _, rules = self.held[words[0]]
        turn, moves = rules.look(position)
        self.held[words[0]] = position, moves, rules
        return rules.view(position, turn, moves, ABSENT)

    def _play(self, words: list[str]) -> str:
        root, _, rules = self.held[words[0]]
        return rules.play(words[1:], self.held, root)

    def _moves(self, words: list[str]) -> str:
        position, moves, rules = self.held[words[0]]
        return "\t".join(escaped(rules.name(position, move)) for move in moves)

    def _show(self, words: list[str]) -> str:
        position, _, rules = self.held[words[0]]
        return escaped(rules.show(position))

    def _variants(self, _: list[str]) -> str:
        return f"{self.variants.kind} " + "\t".join(map(escaped, self.variants.names))

    def _use(self, words: list[str]) -> str:
        places = tuple(map(int, words[1:]))
        # While edits are tried, the search is a copy that must stay.
        if places != self._places:
            self._places = places
            self.search, self._memory = self.variants.pick(places)
        self.search.is_counting = words[0] == "count"
        self._forget()
        return ""

    def _forget(self) -> None:
        if self._bench:
            self._memory.restore()
        self.search.forget()

    def _search(self, words: list[str]) -> str:
        handle, source, depth, alpha, beta, seed, freshness, _ = words
        position, _moves, rules = held = self.held[source]
        mine = rules.copy(position)
        self.held[handle] = mine, [], rules
        bench = self._bench
        if freshness == "fresh":
            self._forget()
        _seed(int(seed))
        try:
            with bench.in_force() if bench else contextlib.nullcontext():
                result = self.search.call(mine, int(depth), _number(alpha), _number(beta))
        except (Exception, SystemExit) as error:
            raise SearchError(type(error).__name__ if bench else explain(error)) from None
        return escaped(self.search.answer(result, held))

    def _repair(self, words: list[str]) -> str:
        self._trials = self._try_edits(seconds=float(words[0]), verdict=words[1])
        return next(self._trials)

    def _end_trials(self) -> None:
        if self._trials:
            self._trials.close()

    def _marks(self, words: list[str]) -> str:
        # An adapter that was started again knows nothing of the edits.
        return self._trials.send(Marks(*map(int, words))) if self._trials else "done"

    def _try_edits(self, seconds: float, verdict: str) -> Generator[str, Marks, None]:
        """Edited code must leave no mark, on the search or on what is known of it."""
        search, memory = self.search, Memory(self.search.search)
        self.search, self._bench = copy.copy(search), Bench(self._memory)
        if verdict != "lost-pruning":
            self.search.counted = None
        try:
            repair = Repair(self._bench, self._rules[0], seconds, verdict)
            text = yield from repair.run(may_be_stale=self._memory.has_table and not search.reset)
            self.fixes = repair.fixes
        except Exception as error:
            text = f"the search for a fix broke down, so please report this: {error!r}"
        finally:
            self.search, self._bench = search, None
            memory.restore()
        yield f"done {escaped(text)}"


def _number(word: str) -> float:
    return int(word) if word.lstrip("-").isdigit() else float(word)


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", " ")


def _generators() -> list[Any]:
    """The shared random generators. numpy has one only if the user's code has loaded it."""
    return [random, *filter(None, [sys.modules.get("numpy.random")])]


def _seed(seed: int) -> None:
    for generator in _generators():
        generator.seed(seed)


@contextlib.contextmanager
def _isolated(is_quiet: bool) -> Iterator[None]:
    """Gives the user's code no input, perhaps no output, and random numbers of its own."""
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        for generator in _generators()[1:]:
            stack.callback(generator.set_state, generator.get_state())
        stack.callback(setattr, sys, "stdin", sys.stdin)
        sys.stdin = io.StringIO()
        if is_quiet:
            sink = stack.enter_context(open(os.devnull, "w", encoding="utf-8", errors="replace"))
            stack.enter_context(contextlib.redirect_stdout(sink))
        yield
