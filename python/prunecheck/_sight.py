"""Sees what one call of a search looks at. `judge/sight.rs` says what that is for."""

import contextlib
import re
import time
from collections import defaultdict
from types import CodeType, FrameType
from typing import Any

from ._errors import is_users
from ._objects import is_frozen, number_word
from ._profiling import arguments, profiling
from ._respondent import escaped
from ._rules import Rules
from ._signature import call_score

#: A call is watched for at most this many seconds.
LONGEST = 3.0
#: This many of the numbers that it gets from the score's functions are looked into.
RATINGS = 40
#: The functions that tell the time or set an alarm, by the start of their qualified names.
CLOCKS = re.compile(
    r"time|monotonic|perf_counter|process_time|thread_time|clock_gettime|datetime\.(utc)?now"
    r"|alarm|setitimer|get_ticks|start_new_thread"
)


class Sight:
    """`shared` has the user's functions that the rules run too."""

    def __init__(self, rules: Rules, shared: set[CodeType]) -> None:
        self._rules, self._shared = rules, shared
        self._texts: set[str] = set()
        self._ratings: list[tuple[CodeType, Any, Any]] = []
        self._is_whole, self._reads_clock, self._deepens = True, False, False
        #: A shared function that is running. What it looks at is no part of the search.
        self._within: FrameType | None = None

    def watch(self, root: Any, depth: int) -> "Sight":
        self._root_text, self._depth = self._rules.show(root), depth
        self._root, self._is_changeable = root, not is_frozen(root)
        self._end = time.monotonic() + LONGEST
        return self

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "c_call":
            self._reads_clock |= bool(CLOCKS.match(getattr(argument, "__qualname__", "")))
        elif event == "return" and frame is self._within:
            self._within = None
            self._note_rating(frame, argument)
        elif event == "call" and self._is_whole and not self._within:
            self._is_whole = time.monotonic() < self._end
            if is_users(frame.f_code.co_filename):
                self._within = frame if frame.f_code in self._shared else None
                for position in self._positions(frame) or [self._root] * self._is_changeable:
                    # A move may have the type of a position.
                    with contextlib.suppress(Exception):
                        self._note_position(frame, self._rules.show(position))

    def _note_position(self, frame: FrameType, text: str) -> None:
        self._texts.add(text)
        if text == self._root_text:
            depths = (one for name, one in arguments(frame).items() if "depth" in name)
            self._deepens |= any(0 < depth < self._depth for depth in depths)

    def _positions(self, frame: FrameType) -> list[Any]:
        return [one for one in arguments(frame).values() if type(one) is type(self._root)]

    def _note_rating(self, frame: FrameType, result: Any) -> None:
        if len(self._ratings) < RATINGS and number_word(result) and not isinstance(result, bool):
            with contextlib.suppress(Exception):
                copy = self._rules.positions.copy(self._positions(frame)[0])
                self._ratings.append((frame.f_code, copy, result))

    def _rates_otherwise(self, code: CodeType, position: Any, result: Any) -> bool:
        rules, results = self._rules, defaultdict(list)

        def note(frame: FrameType, event: str, value: Any) -> None:
            if event == "return":
                results[frame.f_code].append(value)

        with contextlib.suppress(Exception):
            if rules.look(position)[1]:
                with profiling(note):
                    call_score(rules.game.score, rules.score_wants, position, 0, self._root)
        return code in results and result not in results[code]

    def seen(self) -> str:
        rates_otherwise = any(self._rates_otherwise(*rating) for rating in self._ratings)
        signs = {"whole": self._is_whole, "clock": self._reads_clock, "rating": rates_otherwise}
        signs["deepens"] = self._deepens
        words = " ".join(word for word, holds in signs.items() if holds)
        return "\t".join([words, *map(escaped, self._texts)])
