"""What a game is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ._errors import GlueError, calling
from ._objects import describe
from ._signature import named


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
            the depth left or the position searched from. Without one, the search itself scores
            the leaves, at depth 0.
        over: Whether the game has ended, if it can end while there are moves.
        weight: The odds of a move where chance moves. By default all are equal.
        show: Prints a position, or returns its text. By default it is shown as `print` shows it.
        copy: Copies a position, where `copy.deepcopy` is too slow. If copies do not behave like
            their originals, the moves are played again from `start()` instead.
        winner: Who has won a finished game: "max", "min", or `None` for a draw. `check_player`
            needs it, and with it `check` tests the score too.
        noisy: The moves of a position that a quiescence search still tries past the depth. The
            side to move may take the score instead.
        forced: Whether it may not, as in check. Every move is then tried.
        free: Gets a position and a move, and says whether that uses no depth, as in an extension.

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
    score: Callable[..., Any] | None = None
    over: Callable[[Any], Any] | None = None
    weight: Callable[[Any, Any], Any] | None = None
    show: Callable[[Any], Any] | None = None
    copy: Callable[[Any], Any] | None = None
    winner: Callable[[Any], str | None] | None = None
    noisy: Callable[[Any], Iterable[Any]] | None = None
    forced: Callable[[Any], Any] | None = None
    free: Callable[[Any, Any], Any] | None = None

    def __post_init__(self) -> None:
        if (self.start is None) == (self.starts is None):
            raise TypeError("a Game needs either `start` or `starts`")
        if self.starts is not None:
            # A generator would be empty in the second check.
            object.__setattr__(self, "starts", tuple(self.starts))


def unscored(game: Game) -> Game:
    """The same game, with a score that runs none of the user's code."""
    return replace(game, score=lambda position: 0)


def by_winner(game: Game) -> Game:
    """The same game, scored by its winner alone."""
    winner_of: Any = game.winner
    named("winner", winner_of, ("position",))

    def score(position: Any) -> int:
        with calling("winner"):
            winner = winner_of(position)
        if winner is not None and (type(winner) is not str or winner not in ("max", "min")):
            raise GlueError(f'`winner` returned {describe(winner)}, not "max", "min" or None')
        return (winner == "max") - (winner == "min")

    return replace(game, score=score, winner=None, noisy=None, forced=None, free=None)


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
    #: The built-in game that it is. Its search is held to the laws of a player there.
    model: str | None = None
    #: Whether a course says what the search must answer, so that it can have no feature of its own.
    is_specified: bool = False
    #: Whether the search is meant not to prune on equality.
    spares_ties: bool = False
    #: Whether a specification says what the search returns, so that any other result is wrong.
    has_one_calling: bool = False
