"""The right programs, and how each is checked."""

import importlib.util
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import prunecheck

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples/python"


@dataclass(frozen=True)
class Program:
    name: str
    path: Path
    #: The functions of its search. The first is the one that is checked.
    functions: tuple[str, ...]
    #: For `check`.
    options: dict[str, Any]
    #: How many the long run asks about. `None` is every position of the game.
    positions: int | None

    @contextmanager
    def loaded(self, text: str | None = None) -> Iterator[ModuleType]:
        """The program as a new module, with this text in place of its own."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, self.path.name)
            path.write_text(text or self.path.read_text())
            spec = importlib.util.spec_from_file_location(path.stem, path)
            assert spec and spec.loader
            module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            yield module

    def search(self, module: ModuleType) -> Any:
        return getattr(module, self.functions[0])

    def game(self, module: ModuleType) -> prunecheck.Game:
        game: prunecheck.Game = getattr(module, "GAME", None) or prunecheck.presets.cs50(module)
        return game

    def check(self, text: str | None, seed: int, **more: Any) -> prunecheck.Passed:
        with self.loaded(text) as module:
            reset = module.table.clear if hasattr(module, "table") else None
            game, search = self.game(module), self.search(module)
            return prunecheck.check(game, search, reset=reset, seed=seed, **self.options, **more)


PROGRAMS = [
    Program(
        "Tic-tac-toe: a move, to the end of the game",
        EXAMPLES / "tictactoe.py",
        ("minimax", "search"),
        {"returns": "move"},
        None,
    ),
    Program(
        "Connect Four: a move and a value, in place",
        EXAMPLES / "connect_four.py",
        ("search",),
        {"returns": "move, value", "depth": 4},
        6000,
    ),
    Program(
        "Mancala: negamax with extra turns",
        EXAMPLES / "mancala.py",
        ("negamax",),
        {"depth": 4, "counts": "turns", "negamax": True},
        20_000,
    ),
    Program(
        "Othello: null windows and passes",
        HERE / "othello.py",
        ("search",),
        {"depth": 4, "negamax": True},
        10_000,
    ),
    Program(
        "Chess: material counted move by move",
        HERE / "mates.py",
        ("search", "negamax"),
        {"depth": 2, "negamax": True},
        6000,
    ),
    Program(
        "Domineering: a table of bounds",
        HERE / "dominoes.py",
        ("search",),
        {"depth": 4, "negamax": True},
        10_000,
    ),
    Program("Pig: dice, and long games", HERE / "pig.py", ("search",), {"depth": 6}, 20_000),
]
