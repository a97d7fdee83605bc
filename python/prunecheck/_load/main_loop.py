"""Tells a script's game by its text, so that not even the first round of it is run."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from types import ModuleType
from typing import Any

from .stand_in import StandIn

READS = {"input", "stdin", "getch"}
#: A loop that calls one of these, or anything of a window's, waits unless it counts its rounds.
PAUSES = {"sleep", "waitKey"}
SAVES = {"write", "writelines", "writerow", "writerows", "dump", "commit"}
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
#: The name under which a script's builtins hold the test that `guarded` calls.
GUARD = "__is_left_out__"


class MainLoops:
    """`space` has the script's globals, as far as it has run. `windows` names modules that draw."""

    def __init__(self, tree: ast.Module, space: Mapping[str, Any], windows: set[str]) -> None:
        self._tree, self._space, self._windows = tree, space, windows | {"pygame"}
        #: By whether they are called as methods, and their names.
        self._functions: defaultdict[tuple[bool, str], list[ast.AST]] = defaultdict(list)
        for parent in ast.walk(tree):
            is_class = isinstance(parent, ast.ClassDef)
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                    self._functions[is_class, node.name].append(node)
                    if isinstance(parent, ast.ClassDef) and node.name == "__init__":
                        self._functions[False, parent.name].append(node)

    def is_one(self, statement: ast.stmt, *, may_raise: bool) -> bool:
        """Whether it is a loop that waits or never ends, or a call that leads to one that waits.

        `may_raise` if it lies in a `try`, where an error can be the loop's way to end.
        """
        if isinstance(statement, ast.While) and not may_raise and _is_endless(statement):
            return True
        return any(map(self._is_game, self._reach(statement)))

    def keeps_asking(self, statement: ast.stmt) -> bool:
        """Whether it may ask again when there is no input, and so never end."""
        loops = (node for node in self._reach(statement) if isinstance(node, ast.While | ast.Try))
        return any(map(self.reads, loops))

    def may_save(self, statement: ast.stmt) -> bool:
        """Whether it writes, or uses something that is open, such as a file or a database."""
        is_open = (callable(getattr(type(thing), "close", None)) for thing in self._uses(statement))
        calls = (_called(node)[:1] for node in self._reach(statement))
        return any(is_open) or any(map(SAVES.intersection, calls))

    def reads(self, node: ast.AST) -> bool:
        return any(READS.intersection(_called(part)) for part in self._reach(node))

    def uses_stand_in(self, node: ast.AST) -> bool:
        return any(isinstance(thing, StandIn) for thing in self._uses(node))

    def _uses(self, node: ast.AST) -> Iterator[Any]:
        names = (part for part in self._reach(node) if isinstance(part, ast.Name))
        return (self._space.get(name.id) for name in names if isinstance(name.ctx, ast.Load))

    def _is_game(self, node: ast.AST) -> bool:
        if isinstance(node, ast.While | ast.For) and any(map(self.reads, node.body)):
            return True
        if not isinstance(node, ast.While):
            return "mainloop" in _called(node)
        is_counted = isinstance(node.test, ast.Compare) and isinstance(node.test.ops[0], ORDERINGS)
        calls = filter(None, map(_called, self._reach(node)))
        return self.reads(node.test) or any(
            (self._is_windows(names[-1]) and (not is_counted or "event" in names))
            or (not is_counted and PAUSES.intersection(names))
            for names in calls
        )

    def _is_windows(self, name: str) -> bool:
        thing = self._space.get(name)
        module = thing.__name__ if isinstance(thing, ModuleType) else name
        return isinstance(thing, StandIn) or module in self._windows

    def _reach(self, start: ast.AST) -> Iterator[ast.AST]:
        """Its parts, and those of the script's functions that it may call."""
        waiting, seen = [start], set()
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                if isinstance(node, ast.Call) and (names := _called(node)):
                    key = isinstance(node.func, ast.Attribute), names[0]
                    waiting += [] if key in seen else self._functions[key]
                    seen.add(key)


def guarded(statement: ast.stmt, add: Callable[[ast.stmt, bool], int], in_try: bool) -> ast.stmt:
    """The statement, with each loop, assignment and bare call outside a definition under
    `if not GUARD(n)`.

    `add` gives the number `n`. It is told whether that part lies in a `try` or a `with`.
    """
    if isinstance(statement, ast.If | ast.With | ast.Try):
        in_try |= not isinstance(statement, ast.If)
        for part in (statement, *getattr(statement, "handlers", ())):
            for body in (getattr(part, field, []) for field in ("body", "orelse", "finalbody")):
                body[:] = [guarded(line, add, in_try) for line in body]
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    if not (is_call or isinstance(statement, ast.While | ast.For | ast.Assign)):
        return statement
    test = ast.parse(f"not {GUARD}({add(statement, in_try)})", mode="eval").body
    guard = ast.If(test, [statement], [])
    for node in [guard, *ast.walk(test)]:
        ast.copy_location(node, statement)
    return guard


def _called(node: ast.AST) -> list[str]:
    """For a call of `a.b.c`, the names from `c` to `a`."""
    names: list[str] = []
    part = node.func if isinstance(node, ast.Call) else None
    while isinstance(part, ast.Attribute):
        names, part = [*names, part.attr], part.value
    return [*names, part.id] if isinstance(part, ast.Name) else names


def _is_endless(loop: ast.While) -> bool:
    has_break = any(isinstance(node, ast.Break) for node in ast.walk(loop))
    return isinstance(loop.test, ast.Constant) and bool(loop.test.value) and not has_break
