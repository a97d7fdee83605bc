"""Prints the seconds from before `import prunecheck` until a check first calls the search."""

import os
import time

begun = time.perf_counter()

import prunecheck  # noqa: E402


def search(heap: int) -> int:
    os.write(1, f"{time.perf_counter() - begun}\n".encode())
    os._exit(0)


game = prunecheck.Game(
    start=9,
    moves=lambda heap: [1, 3][: 1 + (heap >= 3)] if heap else [],
    play=lambda heap, taken: heap - taken,
    turn=lambda heap: "max" if heap % 2 else "min",
    score=lambda heap: 1,
)
prunecheck.check(game, search)
