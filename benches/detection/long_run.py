"""Settles whether an edit changes an answer. It shares no code and no position with a check."""

import copy
import inspect
import itertools
import math
import random
import signal
import time
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from programs import Program

#: A game is left after so many moves.
LONGEST = 600
#: So many positions are taken from the end of each game, and as many from anywhere in it.
LAST, ANYWHERE = 4, 12
#: A question that takes so many seconds of a core hangs.
HANG = 30
#: An edit gets so many seconds of a core. One that prunes less may not reach every question.
TIME = 40
TO_THE_END = 1000


@dataclass(frozen=True)
class Question:
    position: Any
    depth: int
    #: For the side whose view the search takes.
    value: float
    #: Each move of that value, if the search returns a move.
    best: list[Any]
    #: A narrow one near the value, if the search takes a window.
    window: tuple[float, float] | None


class LongRun:
    def __init__(self, program: Program, module: ModuleType) -> None:
        self.program, self.game = program, program.game(module)
        self.returns = program.options.get("returns", "value").split(", ")
        self.wants = inspect.signature(program.search(module)).parameters
        assert self.game.score
        self._score = self.game.score
        self._scores_depth = "depth" in inspect.signature(self._score).parameters
        self._luck = random.Random(0)
        self.questions: list[Question] = []
        if program.positions is None:
            self.questions += map(self._question, self._every_position())
        while len(self.questions) < (program.positions or 0):
            turns = self._game(is_lasting=self._luck.random() < 0.5)
            anywhere = self._luck.sample(turns, min(ANYWHERE, len(turns)))
            self.questions += map(self._question, turns[-LAST:] + anywhere)

    def is_changed(self, text: str | None) -> bool:
        """Whether a search with this text is wrong, fails or hangs on any question."""
        with self.program.loaded(text) as module:
            signal.signal(signal.SIGVTALRM, _give_up)
            try:
                end = time.process_time() + TIME
                asked = itertools.takewhile(lambda _: time.process_time() < end, self.questions)
                return not all(self._is_right(module, question) for question in asked)
            except Exception:
                return True
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def _is_right(self, module: ModuleType, question: Question) -> bool:
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
        getattr(module, "table", {}).clear()
        full = -math.inf, math.inf
        for alpha, beta in filter(None, [question.window, full]):
            position = self._copy(question.position)
            given = {"depth": question.depth, "alpha": alpha, "beta": beta}
            given = {name: value for name, value in given.items() if name in self.wants}
            result = self.program.search(module)(position, **given)
            answer = dict(zip(self.returns, result if self.returns[1:] else [result], strict=True))
            if not _keeps_contract(
                answer.get("value", question.value), question.value, alpha, beta
            ):
                return False
            if position != question.position:
                return False
        return "move" not in answer or answer["move"] in question.best

    def _start(self) -> Any:
        start = next(iter(self.game.starts or [self.game.start]))
        return start() if callable(start) else start

    def _every_position(self) -> list[Any]:
        """The unfinished ones, the latest first."""
        found, level = [], [self._start()]
        while level := [position for position in level if self._moves(position)]:
            found += level
            afters = (self._after(one, move) for one in level for move in self._moves(one))
            level = list({str(after): after for after in afters}.values())
        return found[::-1]

    def _game(self, *, is_lasting: bool) -> list[Any]:
        """The positions of a random game at which a player moves."""
        position, turns = self._start(), []
        for _ in range(LONGEST):
            moves = self._moves(position)
            if not moves:
                break
            turns += [position] * (self.game.turn(position) != "chance")
            self._luck.shuffle(moves)
            afters = (self._after(position, move) for move in moves)
            going_on = (
                next((one for one in afters if self._moves(one)), None) if is_lasting else None
            )
            position = going_on or self._after(position, moves[0])
        return turns

    def _question(self, position: Any) -> Question:
        full = self.program.options.get("depth")
        depth = self._luck.randint(1, full) if full else TO_THE_END
        value = self._value(position, depth, -math.inf, math.inf)
        best = [
            move
            for move in (self._moves(position) if "move" in self.returns else [])
            if self._value(self._after(position, move), depth - 1, -math.inf, math.inf) == value
        ]
        if self.program.options.get("negamax") and self.game.turn(position) == "min":
            value = -value
        spread = self._luck.choice([1, 3, 30])
        alpha = value + self._luck.randint(-spread - 1, spread)
        window = alpha, alpha + self._luck.randint(1, spread + 1)
        return Question(position, depth, value, best, window if "alpha" in self.wants else None)

    def _value(self, position: Any, depth: int, alpha: float, beta: float) -> float:
        """Plain alpha-beta, for max."""
        moves = self._moves(position) if depth else []
        if not moves:
            score: float = self._score(position, *[depth] * self._scores_depth)
            return score
        turn, values = self.game.turn(position), []
        for move in moves:
            after = self._after(position, move)
            is_free = (
                self.program.options.get("counts") == "turns" and self.game.turn(after) == turn
            )
            if turn == "chance":
                alpha, beta = -math.inf, math.inf
            values.append(self._value(after, depth - (not is_free), alpha, beta))
            alpha = max(alpha, values[-1]) if turn == "max" else alpha
            beta = min(beta, values[-1]) if turn == "min" else beta
            if alpha >= beta:
                break
        return sum(values) / len(values) if turn == "chance" else alpha if turn == "max" else beta

    def _moves(self, position: Any) -> list[Any]:
        return [] if self.game.over and self.game.over(position) else [*self.game.moves(position)]

    def _copy(self, position: Any) -> Any:
        if isinstance(position, tuple):
            return position
        return (self.game.copy or copy.deepcopy)(position)

    def _after(self, position: Any, move: Any) -> Any:
        mine = self._copy(position)
        return self.game.play(mine, move) or mine


def _keeps_contract(result: float, value: float, alpha: float, beta: float) -> bool:
    """A result outside the window is a bound. One inside it is exact, but for rounding."""
    is_bound = value <= result <= alpha or beta <= result <= value
    return is_bound or abs(result - value) < 1e-9


def _give_up(*_: object) -> None:
    raise TimeoutError
