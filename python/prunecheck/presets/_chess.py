"""Chess on python-chess."""

import dataclasses
import importlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .._game import Endings, Game, Preset
from .._signature import call_score, wants_of_score
from ._puzzles import PUZZLES

Test = Callable[[Any], bool]

#: Where right searches stop although there are moves. The first is the usual test.
DRAWS: list[Test] = [
    lambda board: board.is_game_over(),
    lambda board: board.is_insufficient_material(),
    lambda board: False,
    lambda board: board.is_game_over() or board.is_repetition() or board.is_fifty_moves(),
    lambda board: board.is_game_over(claim_draw=True),
    lambda board: board.is_game_over() or board.is_repetition(2),
    lambda board: board.is_repetition(2),
]
ADVICE = (
    "give `presets.chess` the test that the search stops at, as `over=lambda board: ...`, "
    "and let `score` give what the search gives there"
)


def chess(
    score: Callable[..., float] | None,
    *,
    fens: Iterable[str] = (),
    over: Test | None = None,
    noisy: Callable[[Any], Iterable[Any]] | None = None,
    forced: Test | None = None,
    free: Callable[[Any, Any], bool] | None = None,
) -> Game:
    """Chess on python-chess's `Board`. White is max, and `score` is White's.

    Games are played from the usual start, and from any `fens`, which may be of Chess960. Puzzles
    of the preset's own add mates, stalemates, promotions, castling and en passant. `over` is the
    test that your search stops at, apart from having no move. By default it is
    `board.is_game_over()`, or another of the usual tests if your search follows that: it may play
    on in a dead draw, stop at a draw that can be claimed, or score every draw as 0. An answer then
    counts as wrong only if it is wrong by each of these rules. Give `over` to save the time that
    this takes, and to have every answer held to your own test.

    With `None` for `score`, the search scores the leaves itself. `noisy`, `forced` and `free` are
    those of `Game`: see `captures`, `captures_and_checks`, `in_check` and `gives_check`.
    """
    library = importlib.import_module("chess")
    listed = [fens] if isinstance(fens, str) else fens
    puzzles = [library.Board(fen) for fen in PUZZLES.values()]
    return Preset(
        starts=[library.Board(), *(_board(library, fen) for fen in listed)],
        moves=lambda board: board.legal_moves,
        play=lambda board, move: board.push(move),
        over=over or DRAWS[0],
        turn=lambda board: "max" if board.turn == library.WHITE else "min",
        score=score,
        show=lambda board: f"{board}\n{board.fen()}",
        copy=_copy,
        noisy=noisy,
        forced=forced,
        free=free,
        model="chess",
        endings=None if over else Endings(_under_each_rule, _may_be_over, ADVICE),
        puzzles=tuple(board for white in puzzles for board in (white, white.mirror())),
    )


def captures(board: Any) -> list[Any]:
    """For `noisy`. The greatest victim comes first, and of those the least attacker."""

    def urgency(move: Any) -> tuple[int, int]:
        return -(board.piece_type_at(move.to_square) or 1), board.piece_type_at(move.from_square)

    return sorted(board.generate_legal_captures(), key=urgency)


def captures_and_checks(board: Any) -> list[Any]:
    """For `noisy`. Checks need not come to an end, so give a `noisy_depth` too."""
    quiet = (move for move in board.legal_moves if not board.is_capture(move))
    return [*captures(board), *filter(board.gives_check, quiet)]


def in_check(board: Any) -> bool:
    """For `forced`."""
    return bool(board.is_check())


def gives_check(board: Any, move: Any) -> bool:
    """For `free`."""
    return bool(board.gives_check(move))


def _board(library: Any, fen: str) -> Any:
    """A board of Chess960, if only that has all the castling that the FEN gives."""
    usual, shuffled = library.Board(fen), library.Board(fen, chess960=True)
    usual_loses, shuffled_loses = (
        board.clean_castling_rights() != board.castling_rights for board in (usual, shuffled)
    )
    return shuffled if usual_loses and not shuffled_loses else usual


def _copy(board: Any) -> Any:
    """With all its moves. `Board.copy` would copy each of those too, at many times the cost."""
    mine = board.copy(stack=False)
    mine.move_stack, mine._stack = board.move_stack.copy(), board._stack.copy()
    return mine


def _under_each_rule(game: Game) -> Iterator[Game]:
    """A search may score a draw as 0 itself: always, or unless it is at its horizon."""
    for over in DRAWS:
        if over is not game.over:
            yield dataclasses.replace(game, over=over)
        for least_depth in (0, 1):
            yield dataclasses.replace(
                game, over=over, score=_drawn_at(over, game.score, least_depth)
            )


def _may_be_over(board: Any) -> bool:
    return any(over(board) for over in DRAWS)


def _drawn_at(over: Test, score: Any, least_depth: int) -> Callable[..., float]:
    wants = wants_of_score(score)

    def drawn(board: Any, depth: int, root: Any) -> Any:
        is_over = depth >= least_depth and (over(board) or board.is_stalemate())
        if is_over and not board.is_checkmate():
            return 0
        return call_score(score, wants, board, depth, root)

    return drawn
