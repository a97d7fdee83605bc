"""Calls a game's callbacks, and writes what they say as the protocol does."""

import contextlib
import copy
import io
import random
from collections.abc import Callable
from typing import Any

from . import _objects
from ._errors import CallbackError, GlueError, calling
from ._game import Game
from ._objects import describe, fields_in_use, is_frozen, number_word, plain
from ._positions import Held, Positions
from ._signature import named, wants_of_score
from ._streams import diverted

PLAYERS = ("max", "min")
TURNS = (*PLAYERS, "chance")
ABSENT = "-"
WORDS_A_MOVE = 5
#: The turns that leave one less depth, by their word in a request.
LESS_FOR = {ABSENT: (), "max": ("max",), "min": ("min",), "max,min": PLAYERS}


class Rules:
    """A game whose habits have been found out by playing its first move."""

    def __init__(self, game: Game, *, has_depth: bool) -> None:
        self.game = game
        #: Only a game that is searched to a depth can score a position that is not finished.
        self.has_depth = has_depth
        for name in ("moves", "turn", "over", "show", "copy", "noisy", "forced"):
            if getattr(game, name) is not None:
                named(name, getattr(game, name), ("position",))
        for name in ("play", "weight", "free"):
            if getattr(game, name) is not None:
                named(name, getattr(game, name), ("position", "move"))
        self.score_wants = wants_of_score(game.score)
        #: Whether the score is the search's own, and so may be for the side to move.
        self.has_own_leaves = False
        self.sorts_moves = self.moves_are_boards = False
        self.positions = positions = Positions(self)
        # A list that is made from a set may have another order in each replay.
        self.sorts_moves = positions.replays
        begun = map(positions.begin, range(len(positions.starts)))
        live = next((start for start in begun if start[1]), None)
        if live is None:
            ended = (
                "`over` is true"
                if game.over and game.over(positions.starts[0])
                else "`moves` is empty"
            )
            raise GlueError(f"{ended} at the start, so there is nothing to search")
        self.move_fields = fields_in_use(live[1])
        self._try_first_move(live)

    def ending_as(self, game: Game) -> "Rules":
        """The same habits, in a game that differs only in how it ends or is scored."""
        rules = copy.copy(self)
        rules.game, rules.score_wants = game, wants_of_score(game.score)
        rules.positions = copy.copy(self.positions)
        rules.positions.rules = rules
        return rules

    def _try_first_move(self, start: Held) -> None:
        before, moves, *_ = start
        # A set of strings has another order in each run, and a finding must replay in any.
        with calling("moves"):
            luck, again = random.getstate(), self.game.moves(before)
            is_set = isinstance(again, set | frozenset)
            self.sorts_moves |= (
                list(map(describe, again)) != list(map(describe, moves))
                or random.getstate() != luck
                or (is_set and not all(map(_is_of_integers, map(plain, moves))))
            )
        mine, move = self.positions.for_move(start, 0)
        unplayed = plain(mine), self.show(mine)
        with calling("play"):
            result = self.game.play(mine, move)
        is_changed = (plain(mine), self.show(mine)) != unplayed
        if result is None and not is_changed and not self._differ(mine, before):
            raise GlueError("`play` returned None, and did not change the position it was given")
        is_unlike = result is not None and type(result) is not type(mine)
        if is_unlike and (is_changed or isinstance(result, bool)):
            raise GlueError(
                f"`play` returned {describe(result)}, which is no position. It must return "
                "the next position, or None if it changes the one that it is given"
            )
        after = mine if result is None else result
        self.look(after)
        is_fixed = all(map(is_frozen, [*self.positions.starts, move, after]))
        self.positions.are_shared = is_fixed and not self.positions.replays
        self.moves_are_boards = not isinstance(move, int) and plain(after) == plain(move)

    def _differ(self, one: Any, other: Any) -> bool:
        """For a change that neither its attributes nor its text show, as in a closure."""
        (turn, moves), (other_turn, other_moves) = self.look(one), self.look(other)
        return turn != other_turn or len(moves) != len(other_moves)

    def look(self, position: Any) -> tuple[str, list[Any]]:
        """Who moves, and the moves. Once the game is over, `turn` need not have an answer."""
        game, callback = self.game, "over"
        try:
            if game.over and game.over(position):
                moves = []
            else:
                callback = "moves"
                moves = list(game.moves(position))
            if not moves:
                return self._turn_if_any(position), moves
            if self.sorts_moves:
                moves.sort(key=self._sort_key)
            callback = "turn"
            turn = game.turn(position)
        except (Exception, SystemExit) as error:
            raise CallbackError(callback, error) from None
        if type(turn) is not str or turn not in TURNS:
            raise GlueError(f'`turn` returned {describe(turn)}, not "max", "min" or "chance"')
        return turn, moves

    def _sort_key(self, move: Any) -> str:
        return repr(plain(move)) if self.moves_are_boards else describe(move)

    def _turn_if_any(self, position: Any) -> str:
        try:
            turn = self.game.turn(position)
            return turn if turn in TURNS else ABSENT
        except Exception:
            return ABSENT

    def view(self, position: Any, turn: str, moves: list[Any], score: str) -> str:
        if turn != "chance":
            return f"{turn} {len(moves)} {score}"
        weigh: Callable[[Any, Any], Any] = self.game.weight or (lambda position, move: 1)
        with calling("weight"):
            weights = [self._number("weight", weigh(position, move), position) for move in moves]
        return " ".join([turn, str(len(moves)), score, *weights])

    def play(self, words: list[str], held: dict[str, Held], root: Held) -> str:
        """Plays the moves of a request.

        The reference spends its time in this loop. A call here costs as much as a cheap callback,
        so the usual case of `look` and `view` is written out.
        """
        game, wants, has_depth = self.game, self.score_wants, self.has_depth
        play, turn_of = game.play, game.turn
        score: Any = game.score
        over, moves_of = game.over, game.moves
        own = None if self.positions.are_shared else self.positions.for_move
        is_noisy = self._is_noisy if game.noisy or game.forced else None
        unturned = None if is_noisy or self.has_own_leaves else "0"
        usual_turns = () if self.sorts_moves else PLAYERS
        views, plays = [], zip(*[iter(words)] * WORDS_A_MOVE, strict=True)
        moves: Any
        try:
            for handle, source, word, left, less_for in plays:
                position, moves, _, line = before = held[source]
                place, callback = int(word), "copy"
                position, move = own(before, place) if own else (position, moves[place])
                callback = "play"
                after = play(position, move)
                if after is None:
                    after = position

                try:
                    turn = ABSENT if left == unturned else turn_of(after)
                except Exception:
                    turn = ABSENT
                is_leaf = left == "0" or (left == "1" and turn in LESS_FOR[less_for])
                if is_leaf and not (is_noisy and is_noisy(after)):
                    moves = None
                elif type(turn) is str and turn in usual_turns:
                    callback = "over"
                    is_over = over and over(after)
                    callback = "moves"
                    moves = [] if is_over else [*moves_of(after)]
                else:
                    turn, moves = self.look(after)

                callback = "score"
                if moves and not has_depth and not is_leaf:
                    value = ABSENT
                else:
                    if wants:
                        depth = 0 if is_leaf else int(left) - (turn in LESS_FOR[less_for])
                        known = {"depth": depth, "root": root[0]}
                        value = score(after, **{name: known[name] for name in wants})
                    else:
                        value = score(after)
                    if type(value) is not int and type(value) is not float:
                        value = self._number("score", value, after)

                if moves is None:
                    views.append(f"{turn if turn in TURNS else ABSENT} - {value}")
                    continue
                held[handle] = after, moves, self, None if line is None else (line, place)
                if turn == "chance":
                    views.append(self.view(after, turn, moves, f"{value}"))
                else:
                    views.append(f"{turn} {len(moves)} {value}")
        except (GlueError, CallbackError):
            raise
        except (Exception, SystemExit) as error:
            raise CallbackError(callback, error) from None
        return " ".join(views)

    def _is_noisy(self, position: Any) -> bool:
        """Whether it may have a move past the depth. A finished game need not have an answer."""
        forced, noisy = self.game.forced, self.game.noisy
        try:
            is_forced = forced and forced(position)
            return bool(is_forced or (noisy and any(True for _ in noisy(position))))
        except Exception:
            return True

    def noise(self, position: Any, moves: list[Any]) -> str:
        """Those of its moves that are tried past the depth."""
        with calling("forced"):
            if self.game.forced and self.game.forced(position):
                return "forced"
        with calling("noisy"):
            noisy = self.game.noisy(position) if self.game.noisy else ()
            places = dict.fromkeys(self._place(move, moves, position) for move in noisy)
        return ",".join(map(str, places)) or ABSENT

    def _place(self, move: Any, moves: list[Any], position: Any) -> int:
        with contextlib.suppress(ValueError):
            return moves.index(move)
        for place in _objects.places_among(move, moves):
            return place
        raise GlueError(
            f"`noisy` gave {describe(move)}, which is not among the `moves` at\n"
            + self.show(position)
        )

    def step(self, held: dict[str, Held], handle: str, place: int) -> None:
        """Moves a position on by one move, as the reference would with depth to spare."""
        self.play([handle, handle, str(place), "2", ABSENT], held, held[handle])

    def wander(self, seed: int, longest: int) -> None:
        """Plays a random game, so that every callback runs."""
        luck = random.Random(seed)
        with contextlib.suppress(GlueError, CallbackError):
            held = {"here": self.positions.begin(seed % len(self.positions.starts))}
            for _ in range(longest):
                position, moves, *_ = held["here"]
                if moves:
                    self.step(held, "here", luck.randrange(len(moves)))
                    self.show(position)

    def _number(self, callback: str, value: Any, position: Any) -> str:
        word = number_word(value)
        if word is None:
            raise GlueError(
                f"`{callback}` returned {describe(value)}, which is no number, at\n"
                + self.show(position)
            )
        return word

    def name(self, position: Any, move: Any) -> str:
        with calling("moves"):
            if self.moves_are_boards:
                return _objects.describe_change(position, move)
            return describe(move)

    def show(self, position: Any) -> str:
        printed = io.StringIO()
        with calling("show"), diverted("stdout", printed):
            shown = (self.game.show or _objects.picture)(position)
            return (printed.getvalue() if shown is None else str(shown)).expandtabs().strip("\n")


def _is_of_integers(move: Any) -> bool:
    return all(map(_is_of_integers, move)) if isinstance(move, tuple) else isinstance(move, int)
