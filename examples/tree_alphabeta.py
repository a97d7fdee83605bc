"""Alpha-beta with a transposition table, for the `tree` game:

    prunecheck compare tree -- python3 examples/tree_alphabeta.py

With --bug, it trusts the table whatever the window, and prunecheck shows where that goes wrong.
"""

import math
import sys
from collections.abc import Iterator

Node = tuple[str, list[int]]  # the kind, and the children or the one score
Table = dict[int, tuple[float, float]]  # a lower and an upper bound
BUG: bool = "--bug" in sys.argv


def read_node(words: Iterator[str]) -> Node:
    kind = next(words)
    count = 1 if kind == "leaf" else int(next(words))
    return kind, [int(next(words)) for _ in range(count)]


def search(nodes: list[Node], table: Table, at: int, alpha: float, beta: float) -> float:
    kind, numbers = nodes[at]
    if kind == "leaf":
        return numbers[0]
    lower, upper = table.get(at, (-math.inf, math.inf))
    if lower >= beta or lower == upper:
        return lower
    if upper <= alpha:
        return upper

    best = -math.inf if kind == "max" else math.inf
    for child in numbers:
        if kind == "max":
            best = max(best, search(nodes, table, child, max(alpha, best), beta))
        else:
            best = min(best, search(nodes, table, child, alpha, min(beta, best)))
        if best >= beta if kind == "max" else best <= alpha:
            break
    table[at] = (best if best > alpha or BUG else lower, best if best < beta or BUG else upper)
    return best


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        nodes = [read_node(words) for _ in range(int(next(words)))]
        print(search(nodes, {}, 0, -math.inf, math.inf))


if __name__ == "__main__":
    main()
