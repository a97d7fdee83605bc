"""The presets against the real packages, with numpy boards, and in a notebook."""

import dataclasses
import math
import random
import re
import subprocess
import sys
from pathlib import Path

import chess
import easyAI
import nbclient
import nbformat
import numpy as np
import pyspiel
import pytest
from easyAI.games import ConnectFour, Nim, TicTacToe
from open_spiel.python.algorithms import minimax

from prunecheck import Game, Mismatch, NoVerdict, check, check_player, presets
from prunecheck.presets._puzzles import PUZZLES

PLAYERS = [easyAI.AI_Player(None), easyAI.AI_Player(None)]
WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 0), strict=True))


def verdict(run):
    with pytest.raises(Mismatch) as raised:
        run()
    return raised.value.verdict


@pytest.mark.parametrize(
    ("game", "ai"),
    [
        (TicTacToe(PLAYERS), easyAI.Negamax(6)),
        (ConnectFour(PLAYERS), easyAI.Negamax(2)),
        (Nim(PLAYERS, piles=[2, 3, 2]), easyAI.Negamax(4)),
    ],
)
def test_easyai_is_right_on_its_own_games(game, ai):
    assert presets.check_easyai(game, ai, cases=30).at_full_depth >= 20


def test_easyai_with_a_wrong_unmake_move():
    class Sticky(TicTacToe):
        def unmake_move(self, move):
            self.board[move - 1] *= move == 5

    ai = easyAI.Negamax(6)
    assert (
        verdict(lambda: presets.check_easyai(Sticky(PLAYERS), ai, fix_time=0)) == "position-changed"
    )


def test_open_spiel_is_right_with_its_rules():
    game = pyspiel.load_game("tic_tac_toe")

    def search(state):
        return minimax.alpha_beta_search(game, state, maximizing_player_id=0)

    passed = check(
        presets.open_spiel(game), search, returns="value, move", rules="tic-tac-toe", cases=10
    )
    assert "5,478 positions" in str(passed)


def test_open_spiel_with_dice():
    def guess(state):
        return random.Random(str(state)).random()

    def search(state, depth):
        return minimax.expectiminimax(state, depth, guess, 0)[0]

    game = presets.open_spiel("pig(winscore=12)", score=guess)
    assert check(game, search, depth=3, counts="decisions", cases=100).at_full_depth >= 20


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("kuhn_poker", "hidden information"),
        ("matrix_rps", "not made in turn"),
        ("catch", "1 player"),
        ("pig(players=3)", "3 players"),
    ],
)
def test_open_spiel_refuses_what_minimax_does_not_solve(name, says):
    with pytest.raises(NoVerdict, match=f"{name.split('(')[0]} has .*{says}"):
        presets.open_spiel(name)


def material(board):
    if board.is_checkmate():
        return -1000 if board.turn else 1000
    return sum(WORTH[p.piece_type] * (1 if p.color else -1) for p in board.piece_map().values())


def chess_search(sign):
    def search(board, depth, alpha, beta):
        if depth == 0 or board.is_game_over():
            return material(board) * (1 if board.turn else -1)
        for move in board.legal_moves:
            board.push(move)
            alpha = max(alpha, -search(board, depth - 1, -beta, sign * alpha))
            board.pop()
            if alpha >= beta:
                break
        return alpha

    return search


def test_chess_passes_and_an_unnegated_bound_is_caught():
    game, options = presets.chess(material), {"depth": 2, "negamax": True, "cases": 24}
    assert check(game, chess_search(-1), **options).at_full_depth >= 20
    assert verdict(lambda: check(game, chess_search(1), fix_time=0, **options)).startswith("wrong")


def plain_chess(score, stops=chess.Board.is_game_over, at_a_stop=None):
    def search(board, depth):
        if stops(board):
            return (at_a_stop or score)(board)
        values = []
        for move in board.legal_moves if depth else ():
            board.push(move)
            values.append(search(board, depth - 1))
            board.pop()
        return (max if board.turn else min)(values) if depth else score(board)

    return search


def test_a_chess_score_may_read_every_move_of_the_game():
    def score(board):
        return material(board) + sum(move.to_square for move in board.move_stack) % 7

    def search(board, depth):
        assert len(board.move_stack) == board.ply()
        return plain_chess(score)(board, depth)

    assert check(presets.chess(score), search, depth=2, cases=24).at_full_depth >= 20


def test_a_chess_search_that_stops_at_a_claim_passes_and_a_wrong_one_does_not():
    def claims(board):
        return board.is_game_over(claim_draw=True)

    def drawn(board):
        return material(board) if board.is_checkmate() else 0

    fens, options = ["7k/8/8/8/8/8/1q6/6RK w - - 98 80"], {"depth": 1, "cases": 60, "fix_time": 0}
    search = plain_chess(material, claims, drawn)
    passed = check(presets.chess(material, fens=fens), search, **options)
    assert "a rule of its own for draws, which the check followed" in str(passed)
    game = presets.chess(lambda b: (drawn if claims(b) else material)(b), fens=fens, over=claims)
    assert check(game, search, **options).compared == 60
    wrong = plain_chess(material, lambda board: board.is_check() or board.is_game_over())
    # At depth 1 it is wrong only where a check can be met by a capture, which 60 cases may lack.
    options["depth"] = 2
    assert verdict(lambda: check(presets.chess(material), wrong, **options)) == "wrong-answer"


NEAR_A_CLAIM = ["7k/8/8/8/8/8/1q6/6RK w - - 95 80"]


def stops_at_fifty(board):
    return board.is_game_over() or board.is_fifty_moves()


def test_a_chess_search_may_have_no_move_where_its_own_rule_ends_the_game():
    def search(board, depth):
        if stops_at_fifty(board):
            return None, material(board)
        move = (max if board.turn else min)(board.legal_moves, key=lambda one: after(board, one))
        return move, after(board, move)

    def after(board, move):
        board.push(move)
        value = material(board)
        board.pop()
        return value

    game = presets.chess(material, fens=NEAR_A_CLAIM)
    assert check(game, search, returns="move, value", depth=1, cases=150).at_full_depth >= 20


def test_a_rule_of_its_own_for_draws_does_not_excuse_a_chess_search():
    def score(board):
        return material(board) if board.is_checkmate() else 1000 * board.is_stalemate()

    search, game = plain_chess(material, stops_at_fifty, score), presets.chess(material)
    with pytest.raises(Mismatch, match="1000"):
        check(game, search, depth=2, fix_time=0)


def test_each_chess_puzzle_is_what_its_name_says():
    for name, fen in PUZZLES.items():
        board, san = chess.Board(fen), name.split()[0]
        assert board.is_valid() and not board.is_game_over(), name
        if "passes through check" in name:
            assert board.has_castling_rights(True) and not any(board.generate_castling_moves())
            continue
        board.push_san(san)
        assert board.is_checkmate() == (" mates" in name and "in two" not in name), name
        assert board.is_stalemate() == (" stalemates" in name), name


def stuck(board):
    return not any(board.legal_moves)


@pytest.mark.parametrize(
    ("colour", "is_missed"),
    [
        (chess.BLACK, chess.Board.is_en_passant),
        (chess.WHITE, chess.Board.is_queenside_castling),
        (chess.BLACK, lambda board, move: move.promotion == chess.KNIGHT),
    ],
)
def test_a_chess_search_that_lacks_one_rare_move_of_one_side_is_caught(colour, is_missed):
    def search(board, depth):
        if stuck(board) or not depth:
            return material(board)
        values = []
        for move in list(board.legal_moves):
            if board.turn != colour or not is_missed(board, move):
                board.push(move)
                values.append(search(board, depth - 1))
                board.pop()
        return (max if board.turn else min)(values, default=0)

    game = presets.chess(material, over=stuck)
    assert verdict(lambda: check(game, search, depth=1, fix_time=0)) == "wrong-answer"


@pytest.mark.parametrize("seed", range(3))
def test_chess_with_no_puzzles_is_played_to_a_stalemate(seed):
    preset = presets.chess(material)
    game = Game(**{field.name: getattr(preset, field.name) for field in dataclasses.fields(Game)})
    search = plain_chess(material, at_a_stop=lambda it: material(it) // (not it.is_stalemate()))
    with pytest.raises(Mismatch, match="ZeroDivisionError"):
        check(game, search, depth=1, cases=400, seed=seed, fix_time=0)


def test_a_chess960_fen_keeps_its_castling():
    fens = [f"1k6/8/8/8/8/8/8/1R3K1R w {rights} - 0 1" for rights in ("HB", "KQ")]
    usual, *shuffled = presets.chess(material, fens=fens).starts
    assert not usual.chess960
    assert all(len(list(board.generate_castling_moves())) == 2 for board in shuffled)


def test_numpy_is_left_as_it_was_even_if_the_search_imports_it():
    program = """
import prunecheck
def search(n):
    import numpy
    return 0 * numpy.random.random()
game = prunecheck.Game(start=6, moves=lambda n: range(min(n, 2)), play=lambda n, move: n - 1,
                       turn=lambda n: "max", score=lambda n: 0)
prunecheck.check(game, search, cases=20)
import numpy
print(numpy.random.random())"""
    assert len({subprocess.check_output([sys.executable, "-c", program]) for _ in range(2)}) == 2


@pytest.mark.parametrize("kind", [np.int8, np.float32, np.float64])
def test_numpy_boards_moves_and_scores(kind):
    prizes = np.array([[1.5, 7.1, 3.2], [4.7, 2.3, 9.9]]).astype(kind)

    def play(board, cell):
        board[tuple(cell)] = -1 if board.sum() else 1

    game = Game(
        start=np.zeros((2, 3), kind),
        moves=lambda board: np.argwhere(board == 0),
        play=play,
        turn=lambda board: "min" if board.sum() else "max",
        score=lambda board: (board * prizes).sum(dtype=kind),
    )

    def richest(board):
        return np.unravel_index(np.where(board == 0, prizes, -math.inf).argmax(), board.shape)

    def anywhere(board):
        return np.random.permutation(game.moves(board))[0]

    assert check(game, richest, returns="move", cases=40).compared == 40
    assert verdict(lambda: check(game, anywhere, returns="move")) == "wrong-move"


def test_a_notebook_shows_a_pass_a_hang_and_a_slow_checks_progress():
    game = (
        "prunecheck.Game(start=6, moves=lambda n: range(min(n, 2)), play=lambda n, move: n - 1,"
        " turn=lambda n: 'max', score=lambda n: 0)"
    )
    cells = [
        f"import prunecheck; game = {game}; prunecheck.check(game, lambda n: print(n) or 0)",
        "def hang(n):\n    while True: pass\nprunecheck.check(game, hang, timeout=0.2)",
        "import time; prunecheck.check(game, lambda n: time.sleep(0.14) or 0)",
        "def plain(n):\n    return max([plain(game.play(n, it)) for it in game.moves(n)] or [0])\n"
        "prunecheck.gains(game, {'<plain>': plain}, cases=50)",
        "prunecheck.check(game, lambda n: 1, fix_time=0)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook, allow_errors=True).execute()
    [passed], hung, [*shown, slow], [*_, gains], wrong = (cell.outputs for cell in notebook.cells)
    assert "positions agree" in passed.data["text/plain"]
    assert "positions agree" in passed.data["text/html"]
    pages = [output.data for output in hung if output.output_type == "display_data"]
    withdrawn, finding = pages
    assert withdrawn == {"text/plain": ""} and "while True" in finding["text/html"]
    assert "time-limit" in hung[-1].evalue and hung[-1].traceback == ["Mismatch: time-limit"]
    assert "A pass needs" in shown[0].text and "positions agree" in slow.data["text/plain"]
    assert "&lt;plain&gt;</td>" in gains.data["text/html"]
    assert "The tree that proves it" in wrong[-2].data["text/html"]


def test_pytest_shows_a_finding_with_none_of_our_frames(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import prunecheck\n"
        "def test_wrong():\n"
        "    prunecheck.check_player('tic-tac-toe', lambda position: (0, 0), fix_time=0)\n"
        "def test_no_verdict():\n"
        "    prunecheck.check_player('tic-tac-toe', lambda: 0)\n"
    )
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "E       prunecheck.Mismatch: " in printed and "E       prunecheck.NoVerdict" in printed
    assert set(re.findall(r"^(\S+\.py):\d+", printed, re.MULTILINE)) == {"test_mine.py"}


def chess_player(overlooks=lambda board, move, is_own: False):
    """It sees a mate in one for either side, among the moves that it does not overlook."""

    def moves(board, is_own):
        return [move for move in board.legal_moves if not overlooks(board, move, is_own)]

    def worth(board, move, is_own):
        board.push(move)
        result = 1 if board.is_checkmate() else 0
        if is_own and not result:
            replies = filter(board.gives_check, moves(board, False))
            result = -any(worth(board, reply, False) for reply in replies)
        board.pop()
        return result

    def choose(position):
        board = chess.Board()
        for move in position.moves:
            board.push_uci(move)
        assert board.fen(en_passant="fen") == position.fen
        own = moves(board, True) or board.legal_moves
        return max(own, key=lambda move: worth(board, move, True))

    return choose


def test_a_chess_player_passes_and_one_that_writes_moves_as_a_book_does_is_told_so():
    right = chess_player()
    assert check_player("chess", right, cases=100).blocks[2] > 10
    with pytest.raises(NoVerdict, match="as a book does"):
        check_player("chess", lambda position: chess.Board(position.fen).san(right(position)))


@pytest.mark.parametrize(
    ("overlooks", "says"),
    [
        (lambda board, move, _: board.is_en_passant(move), "en passant"),
        (lambda board, move, _: board.is_castling(move), "castling"),
        (lambda board, move, _: move.promotion == chess.KNIGHT, "under-promotion"),
        (lambda board, move, is_own: not is_own, "After .* wins"),
    ],
)
def test_a_chess_player_that_overlooks_a_kind_of_mate_is_caught(overlooks, says):
    with pytest.raises(Mismatch, match=says):
        check_player("chess", chess_player(overlooks), fix_time=0)


def test_a_chess_score_that_knows_no_mate_is_blamed():
    def material(board):
        return sum(WORTH[it.piece_type] * (2 * it.color - 1) for it in board.piece_map().values())

    def search(board, depth):
        if depth == 0 or board.is_game_over():
            return material(board)
        values = []
        for move in board.legal_moves:
            board.push(move)
            values.append(search(board, depth - 1))
            board.pop()
        return max(values) if board.turn else min(values)

    with pytest.raises(Mismatch, match="the score is the cause"):
        check(presets.chess(material), search, depth=1, cases=60)


def test_rules_of_chess_that_lack_a_rare_move_differ():
    def score(board):
        return board.is_checkmate() * (1 - 2 * board.turn)

    def moves(board):
        return [move for move in board.legal_moves if not board.is_en_passant(move)]

    game = dataclasses.replace(presets.chess(score), moves=moves)
    with pytest.raises(Mismatch, match=r"(?s)rules-differ.*missing"):
        check(game, lambda board, depth: 0, depth=1, rules="chess")


def test_the_example_of_quiescence_in_the_manual_passes():
    page = (Path(__file__).parents[3] / "docs/selective.md").read_text(encoding="utf-8")
    command = [sys.executable, "-B", "-c", page.split("```python\n")[1].split("```")[0]]
    assert "positions agree" in subprocess.check_output(command, text=True)


def examples_in(page):
    parts = (Path(__file__).parents[3] / page).read_text(encoding="utf-8").split("```python\n")
    return [part.split("```")[0] for part in parts[1:]]


def test_the_examples_in_the_readme_are_the_manuals():
    pages = ["docs/tutorial.md", "docs/python.md"]
    assert examples_in("README.md") == [examples_in(page)[0] for page in pages]


@pytest.mark.parametrize(
    ("page", "says"),
    [
        ("docs/players.md", "The player is right"),
        ("docs/python.md", "The rules agree with tic-tac-toe"),
    ],
)
def test_the_first_example_of_a_page_runs_as_a_script(page, says):
    command = [sys.executable, "-B", "-c", examples_in(page)[0]]
    folder = Path(__file__).parents[3] / "examples/python"
    assert says in subprocess.check_output(command, cwd=folder, text=True)
