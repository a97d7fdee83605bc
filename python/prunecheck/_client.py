"""The client of the protocol: it holds the positions, and answers the engine's requests."""

from collections.abc import Callable
from typing import Any

from . import _callings
from ._errors import calling, explain
from ._game import Game, Preset, by_winner, unscored
from ._inner import Inner
from ._leaves import scored_by_search
from ._lines import Lines
from ._luck import seed
from ._objects import places_among
from ._positions import Shelf
from ._profiling import Profiler
from ._respondent import VERSION, Respondent, SearchError, escaped
from ._rules import ABSENT, WORDS_A_MOVE, Rules
from ._search import Asked, BadAnswer
from ._sight import Sight
from ._variants import Variants

#: The starts are numbered once for each rule by which a game may end, so far apart.
STARTS_A_RULE = 1 << 32
#: The place of that word in a request to search.
SECONDS = 7


class Client(Respondent):
    def __init__(
        self,
        game: Game,
        variants: Variants,
        *,
        has_depth: bool,
        other: Game | None = None,
        inner: Callable[..., Any] | None = None,
    ) -> None:
        super().__init__()
        self._game, self._other, self._has_depth = game, other, has_depth
        self._preset = game if isinstance(game, Preset) else None
        self._puzzles = self._preset.puzzles if self._preset else ()
        self._endings = self._preset.endings if self._preset else None
        self.variants = variants
        #: Whether a message speaks of a player, and not of a search.
        self.is_player = False
        #: The search that runs.
        self.search = variants.pick(variants.usual)
        self.inner = inner and Inner(inner, returns=self.search.returns, has_depth=has_depth)
        self._sight: Sight | None = None
        self.held = Shelf()
        self._lines = Lines()
        self.verbs = {
            "hello": self._hello,
            "start": self._start,
            "look": self._look,
            "play": self._play,
            "moves": self._moves,
            "show": self._show,
            "noisy": self._noisy,
            "free": self._free,
            "search": self._search,
            "trace": lambda _: self.inner.trace() if self.inner else "",
            "sight": self._watch_closely,
            "seen": self._seen,
            "variants": self._variants,
            "use": self._use,
            "callings": lambda _: _callings.offers(self.search),
            "call": self._call,
            "misfit": lambda _: escaped(_callings.misfit(self.search, self.is_player)),
            "notes": self._notes,
            "laws": self._laws,
            "endings": self._start_here,
            "ended": self._ended,
            "replay": self._replay,
            "watch": lambda _: self._lines.watch(self._own_rules),
            "lines": lambda _: self._lines.watched(),
            "unrun": lambda words: escaped(self._lines.unrun(set(map(int, words)))),
        }

    def wander(self, seed: int, longest: int, *, scores: bool) -> None:
        rules = self._own_rules if scores else self._own_rules.ending_as(unscored(self._game))
        rules.wander(seed, longest)

    def patience(self, search: list[str]) -> float:
        return float(search[SECONDS])

    def count_nodes(self, is_wanted: bool) -> None:
        self.search.is_counting = is_wanted

    def position(self, name: str) -> Any:
        return self.held[name][0]

    def _hello(self, _: list[str]) -> str:
        seed(0)
        game, has_score = self._game, self._game.score is not None
        #: These never run the search.
        self._own_rules = Rules(game if has_score else unscored(game), has_depth=self._has_depth)
        self.rules = self._own_rules
        if not has_score:
            self.rules = scored_by_search(game, self.rules, self.search)
        self._other_rules = Rules(self._other, has_depth=False) if self._other else self.rules
        games = self._endings.games(self.rules.game) if self._endings else ()
        self._all_rules = [self.rules, *map(self.rules.ending_as, games)]
        self._other_endings = len(self._all_rules) - 1
        if self._game.winner:
            self._all_rules.append(self.rules.ending_as(by_winner(self._game)))
            self._all_rules[-1].has_depth = False
        model = self._preset and self._preset.model
        traits = {
            "fresh": self.search.reset is not None,
            "fixed-depth": any("depth" not in one.wants for one in self.variants.searches),
            "plain-score": not self._own_rules.score_wants,
            "noisy": game.noisy or game.forced,
            "free": game.free,
            "own-leaves": not has_score,
            "traced": self.inner,
            "repairs": True,
            "extras": self._preset,
            "lines": True,
            "callings": not (self._preset and self._preset.has_one_calling),
            f"puzzles {len(self._puzzles)}": self._puzzles,
            "specified": self._preset and self._preset.is_specified,
            "spares-ties": self._preset and self._preset.spares_ties,
            "variants": True,
            "other": self._other,
            f"winner {len(self._all_rules) - 1}": self._game.winner,
            f"model {model}": model,
        }
        words = [trait for trait, holds in traits.items() if holds]
        return " ".join([str(VERSION), str(len(self.rules.positions.starts)), *words])

    def _start(self, words: list[str]) -> str:
        handle, number = words
        if number == "other":
            self.held[handle] = self._other_rules.positions.begin(0)
        else:
            ending, place = divmod(int(number), STARTS_A_RULE)
            self.held[handle] = self._all_rules[ending].positions.begin(place)
        return ""

    def _replay(self, words: list[str]) -> str:
        return self._lines.replay(self.held[words[0]], map(int, words[1:]))

    def _look(self, words: list[str]) -> str:
        position, _, rules, line = self.held[words[0]]
        turn, moves = rules.look(position)
        self.held[words[0]] = position, moves, rules, line
        return rules.view(position, turn, moves, ABSENT)

    def _play(self, words: list[str]) -> str:
        _, _, rules, line = root = self.held[words[0]]
        is_spare = rules.positions.replays and line is not None and "root" not in rules.score_wants
        if is_spare and len(words) == 1 + WORDS_A_MOVE and words[2] == words[0]:
            with self.held.lending(words[0]):
                return rules.play(words[1:], self.held, root)
        return rules.play(words[1:], self.held, root)

    def _moves(self, words: list[str]) -> str:
        position, moves, rules, _ = self.held[words[0]]
        return "\t".join(escaped(rules.name(position, move)) for move in moves)

    def _show(self, words: list[str]) -> str:
        helds = map(self.held.__getitem__, words)
        return "\t".join(escaped(rules.show(position)) for position, _, rules, _ in helds)

    def _noisy(self, words: list[str]) -> str:
        helds = map(self.held.__getitem__, words)
        return " ".join(rules.noise(position, moves) for position, moves, rules, _ in helds)

    def _free(self, words: list[str]) -> str:
        def is_free(handle: str, place: str) -> bool:
            position, moves, rules, _ = self.held[handle]
            return bool(rules.game.free and rules.game.free(position, moves[int(place)]))

        with calling("free"):
            frees = list(map(is_free, words[::2], words[1::2]))
        return " ".join("free" if free else ABSENT for free in frees)

    def _watch_closely(self, _: list[str]) -> str:
        self._sight = Sight(self.rules, self._lines.shared(self._own_rules))
        return ""

    def _seen(self, _: list[str]) -> str:
        sight, self._sight = self._sight, None
        return sight.seen() if sight else ""

    def _variants(self, _: list[str]) -> str:
        return f"{self.variants.kind} " + "\t".join(map(escaped, self.variants.names))

    def _use(self, words: list[str]) -> str:
        self.search = self.variants.pick(tuple(map(int, words[1:])))
        self.search.is_counting = words[0] == "count"
        self.search.forget()
        return ""

    def _call(self, words: list[str]) -> str:
        self.search.trial = _callings.numbered(self.search)[int(words[0])]
        return ""

    def _search(self, words: list[str]) -> str:
        handle, source, depth, alpha, beta, luck, freshness, _, *most = words
        position, moves, rules, _line = held = self.held[source]
        mine, own_moves = rules.positions.for_search(held)
        self.held[handle] = mine, [], rules, None
        if freshness == "fresh":
            self.search.forget()
        watchers: list[Profiler] = [self._sight.watch(mine, int(depth))] if self._sight else []
        if self.inner and most != ["0"]:
            watchers.append(self.inner.recorder(mine, rules, int(most[0])))
        seed(int(luck))
        try:
            with self.around(), self._lines.around_search():
                result = self.search.call(
                    mine, int(depth), _number(alpha), _number(beta), *watchers
                )
        except BadAnswer:
            raise
        except (Exception, SystemExit) as error:
            raise SearchError(explain(error)) from None
        return escaped(self.search.answer(result, Asked(moves, own_moves, position, rules)))

    def _notes(self, _: list[str]) -> str:
        notes = [*self._preset.notes] if self._preset else []
        depth = self.search.wants.get("depth")
        if depth and not self._has_depth and depth.default is not depth.empty:
            notes.append(
                "the search was told to look to the end of the game, not to its default depth of "
                f"{depth.default}. `depth={depth.default}` checks that"
            )
        return "\t".join(map(escaped, notes))

    def _start_here(self, words: list[str]) -> str:
        if not self._endings:
            return ""
        start = self.rules.positions.add_puzzle(self.held[words[0]][0])
        return f"{start}\t{self._other_endings}\t{escaped(self._endings.advice)}"

    def _ended(self, words: list[str]) -> str:
        with calling("over"):
            is_over = self._endings and self._endings.may_be_over(self.held[words[0]][0])
        return "yes" if is_over else ""

    def _laws(self, _: list[str]) -> str:
        with calling("laws"):
            breach = self._preset.laws() if self._preset else None
        if breach is None:
            return ""
        held, places = {"here": self.rules.positions.begin(0)}, []
        for move in breach.moves:
            places.append(next(iter(places_among(move, held["here"][1])), 0))
            self.rules.step(held, "here", places[-1])
        return "\t".join(map(escaped, [" ".join(map(str, places)), breach.expected, breach.actual]))


def _number(word: str) -> float:
    return int(word) if word.lstrip("-").isdigit() else float(word)
