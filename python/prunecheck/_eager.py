"""Reads the engine's requests without sleeping between two that come close together."""

import select
import sys
import time
from collections.abc import Iterator
from typing import IO

#: Waking a process takes as long as many cheap moves, so a request is awaited awake for this many
#: seconds.
SPIN_TIME = 0.0006
#: Each wait in vain doubles the waits that are slept through, up to this many. On a busy machine,
#: spinning would only keep the engine from its work.
LONGEST_REST = 256


def eagerly(requests: IO[str]) -> Iterator[str]:
    if sys.platform == "win32":
        # Windows cannot poll a pipe, so there the read simply waits.
        yield from requests
        return
    pipe = select.poll()
    pipe.register(requests, select.POLLIN)
    rest = resting = 0
    for request in requests:
        yield request
        if resting:
            resting -= 1
            continue
        deadline = time.perf_counter() + SPIN_TIME
        while not (is_ready := pipe.poll(0)) and time.perf_counter() < deadline:
            pass
        rest = resting = 0 if is_ready else min(2 * rest + 1, LONGEST_REST)
