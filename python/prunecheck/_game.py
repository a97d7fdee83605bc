"""What a game is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game of two players, given by your own functions. A position may be of any type.

    Attributes:
        start: Makes the first position. It may also be that position.
        starts: Several positions to play from, in place of `start`.
        moves: The legal moves of a position, as any iterable. None left ends the game.
        play: Gets a private copy of a position, and a move. It returns the next position, or
            `None` if it changed the copy.
        turn: Who moves: "max", "min" or "chance". A side may move several times running.
        score: Any real number, high for max. If it names a parameter `depth` or `root`, it gets
            the depth left or the position searched from.
        over: Whether the game has ended, if it can end while there are moves.
        weight: The odds of a move where chance moves. By default all are equal.
        show: Prints a position, or returns its text. By default it is shown as `print` shows it.
        copy: Copies a position, where `copy.deepcopy` is too slow. If copies do not behave like
            their originals, the moves are played again from `start()` instead.

    Example:
        In Nim, each player takes one to three stones, and whoever takes the last wins. A position
        is the stones that are left, and 1 or -1 for the side to move.

        >>> nim = Game(
        ...     start=(10, 1),
        ...     moves=lambda position: range(1, min(position[0], 3) + 1),
        ...     play=lambda position, take: (position[0] - take, -position[1]),
        ...     turn=lambda position: "max" if position[1] == 1 else "min",
        ...     score=lambda position: -position[1],
        ... )
        >>> nim.play(nim.start, 3)
        (7, -1)
    """

    start: Any = None
    starts: Iterable[Any] | None = None
    moves: Callable[[Any], Iterable[Any]]
    play: Callable[[Any, Any], Any]
    turn: Callable[[Any], str]
    score: Callable[..., Any]
    over: Callable[[Any], Any] | None = None
    weight: Callable[[Any, Any], Any] | None = None
    show: Callable[[Any], Any] | None = None
    copy: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if (self.start is None) == (self.starts is None):
            raise TypeError("a Game needs either `start` or `starts`")
        if self.starts is not None:
            # A generator would be empty in the second check.
            object.__setattr__(self, "starts", tuple(self.starts))


class Breach(NamedTuple):
    """A law of a course that is broken after some moves."""

    moves: tuple[Any, ...]
    expected: str
    actual: str


@dataclass(frozen=True)
class Endings:
    """`remote/draws.rs` has the requests for these."""

    #: Gives the same game under each rule.
    games: Callable[[Game], Iterable[Game]]
    #: Whether any of them ends the game at a position.
    may_be_over: Callable[[Any], bool]
    #: How the user can give the rule.
    advice: str


@dataclass(frozen=True, kw_only=True)
class Preset(Game):
    """A game with what only a preset knows. `remote/extras.rs` has the requests for these."""

    #: What the reader of any outcome must be told.
    notes: tuple[str, ...] = ()
    #: Is called once the rules have agreed with the model.
    laws: Callable[[], Breach | None] = lambda: None
    #: The other rules by which a right search may end its games.
    endings: Endings | None = None
    #: Positions with an ending or a rare move in reach. They are asked about, but are not typical.
    puzzles: tuple[Any, ...] = ()
    #: Whether the search is meant not to prune on equality.
    spares_ties: bool = False
    #: Whether a specification says what the search returns, so that any other result is wrong.
    has_one_calling: bool = False
