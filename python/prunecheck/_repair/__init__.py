"""Looks for a small edit that makes a wrong search right.

Only `Standby` runs in the user's process. It copies that process before the search is first called,
and shuts the copy in a sandbox. There the `bench` makes a child for each `attempt`.

The `pool` holds cases that the engine judges. By `coverage`, `suspects` finds the lines that the
failing ones run. `statements`, `expressions` and `omissions` list each small `edit` to those, with
the names in `scope`, and `source` compiles one in memory. `strategy` chooses what to try, `ranking`
tells a fix from an edit that hides the bug, and `wording` says what came of it.
"""

from .standby import Standby

__all__ = ["Standby"]
