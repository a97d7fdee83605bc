"""Chess on python-chess. The search counts the material as it goes, and scores the end itself."""

import math

import chess

from prunecheck import presets

MATE = 100_000
WORTH = [0, 100, 300, 320, 500, 900, 0]


def material(board: chess.Board) -> int:
    """For White."""
    return sum(
        WORTH[kind] * (board.pieces_mask(kind, side).bit_count() * (1 if side else -1))
        for kind in chess.PIECE_TYPES
        for side in chess.COLORS
    )


def score(board: chess.Board, depth: int) -> int:
    if any(board.legal_moves):
        return 0 if board.is_insufficient_material() else material(board)
    return (MATE + depth) * (-1 if board.turn else 1) if board.is_check() else 0


def search(board: chess.Board, depth: int, alpha: float, beta: float) -> float:
    return negamax(board, depth, alpha, beta, material(board) if board.turn else -material(board))


def negamax(board: chess.Board, depth: int, alpha: float, beta: float, lead: int) -> float:
    if not any(board.legal_moves):
        return -MATE - depth if board.is_check() else 0
    if board.is_insufficient_material():
        return 0
    if depth == 0:
        return lead
    best = -math.inf
    for move in list(board.legal_moves):
        gain = WORTH[board.piece_type_at(move.to_square) or 0]
        if board.is_en_passant(move):
            gain += WORTH[chess.PAWN]
        if move.promotion:
            gain += WORTH[move.promotion] - WORTH[chess.PAWN]
        board.push(move)
        best = max(best, -negamax(board, depth - 1, -beta, -max(alpha, best), -lead - gain))
        board.pop()
        if best >= beta:
            break
    return best


GAME = presets.chess(score, over=lambda board: board.is_insufficient_material())
