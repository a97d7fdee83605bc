"""A client of the protocol, for Nim on one heap. Its arguments are a request, and what to do on it.

The deed is Python. It sees the heap and the count of such requests, and may set the reply.
"""

import os  # noqa: F401
import sys
import time  # noqa: F401

held, count = {}, 0


def view(heap, sign):
    return f"{'max' if sign > 0 else 'min'} {min(heap, 3)} {0 if heap else -sign}"


for line in sys.stdin:
    verb, handle, *words = line.split()
    heap, sign = held.get(words[0] if verb == "search" else handle, (0, 0))
    if verb == "hello":
        reply = "1 1 plain-score"
    elif verb == "start":
        held[handle], reply = (11, 1), ""
    elif verb == "play":
        views = []
        for to, source, place in zip(words[::5], words[1::5], words[2::5], strict=True):
            held[to] = held[source][0] - int(place) - 1, -held[source][1]
            views.append(view(*held[to]))
        reply = " ".join(views)
    elif verb == "search":
        held[handle], reply = (heap, sign), f"{sign if heap % 4 else -sign} - -"
    else:
        reply = {"look": view(heap, sign), "moves": "\t".join("123"[:heap]), "show": heap}[verb]
    if sys.argv[1:2] == [verb]:
        count += 1
        exec(sys.argv[2])
    print("@prunecheck", verb, reply, flush=True)
