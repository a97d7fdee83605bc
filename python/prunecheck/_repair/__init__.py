"""Looks for a small edit that makes a wrong search right.

The `pool` holds cases that the engine judges. By `coverage`, `suspects` finds the lines that the
failing ones run, and `statements` and `expressions` list each small `edit` to those, with the names
in `scope`. `source` compiles one in memory, and the `bench` has it in force during a call of the
search. `memory` puts back what the search keeps. `strategy` chooses what to try, `ranking` puts the
edits that work in order, and `wording` says what came of it.
"""

from .bench import Bench, Marks
from .memory import Memory
from .strategy import Repair

__all__ = ["Bench", "Marks", "Memory", "Repair"]
