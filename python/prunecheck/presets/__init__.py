"""Games and checks for programs whose shape is known.

A function that is named for a library returns a `Game`. One that starts with `check_` runs the
whole check, and passes any further options on to `check`. The rest describe a selective
search to `chess`.
"""

from ._chess import captures, captures_and_checks, chess, gives_check, in_check
from ._cs50 import check_cs50, cs50
from ._easyai import check_easyai, easyai
from ._open_spiel import open_spiel
from ._pacman import check_pacman, pacman

__all__ = [
    "captures",
    "captures_and_checks",
    "check_cs50",
    "check_easyai",
    "check_pacman",
    "chess",
    "cs50",
    "easyai",
    "gives_check",
    "in_check",
    "open_spiel",
    "pacman",
]
