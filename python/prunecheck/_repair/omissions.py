"""The edits that put back what people leave out: a test, a term, a sign or a whole statement."""

import ast
import itertools
import re
from collections.abc import Iterator
from types import FunctionType
from typing import TypeGuard

from .edit import Oddity
from .expressions import ATOMIC, Expressions, Proposal, is_number
from .scope import swapped
from .source import Function, Splice

#: The methods by which libraries tell that a game is over, or take a move back.
ENDINGS = ("is_game_over", "is_checkmate", "is_stalemate", "is_insufficient_material")
UNDOINGS = ("pop",)


class Omissions:
    """Within one function."""

    def __init__(self, expressions: Expressions, function: Function) -> None:
        self._source, self._scope, self._function = expressions.source, expressions.scope, function
        self._text, self._put = expressions.text, expressions.put
        self._infinity = expressions.infinity
        self._numbers = self._scope.of_kind("number")
        self._depths = [name for name in self._numbers if "depth" in name.lower()]

    def of(self, node: ast.AST) -> Iterator[Proposal]:
        if isinstance(node, ast.expr):
            yield from (self._put(node, text, Oddity.OMISSION) for text in self._wider(node))
        elif isinstance(node, ast.stmt):
            if isinstance(node, ast.If) and isinstance(node.body[0], ast.Pass):
                returns = (f"return {value}" for value in self._leaf_values())
                yield from (self._put(node.body[0], text, Oddity.OMISSION) for text in returns)
            yield from (self._before(node, text) for text in self._lines_before(node))
            yield from (self._after(node, text) for text in self._lines_after(node))

    def _calls(self, *kinds: str) -> list[str]:
        """The file's functions and methods of one position that return one of these kinds."""
        calls = []
        for node in ast.walk(self._source.tree):
            if isinstance(node, ast.FunctionDef) and self._scope.kinds(f"{node.name}()") & {*kinds}:
                names = [one.arg for one in node.args.args]
                needed = names[: len(names) - len(node.args.defaults)]
                is_method = isinstance(self._source.parents[node], ast.ClassDef)
                owners = ["self", *self._scope.parameters[:1]] if is_method else [""]
                given = [n if n in self._scope.variables else self._position() for n in needed]
                arguments = ", ".join(given[is_method:])
                calls += [f"{owner}.{node.name}({arguments})".lstrip(".") for owner in owners]
        return calls

    def _position(self) -> str:
        return next(iter(self._scope.parameters), "self")

    def _end_tests(self) -> list[str]:
        tests = [f"{depth} == 0" for depth in self._depths] + self._calls("bool", "str")
        tests += [f"not {call}" for call in self._calls("list", "tuple", "set", "range", "bool")]
        return tests + self._chess_tests(*ENDINGS)

    def _chess_tests(self, *names: str) -> list[str]:
        is_chess = "Board" in self._scope.kinds(self._position())
        return [f"{self._position()}.{name}()" for name in names if is_chess]

    def _wider(self, node: ast.expr) -> Iterator[str]:
        parent, text = self._source.parents[node], self._text(node)
        if getattr(parent, "test", None) is node:
            yield from self._with_another_test(node, parent)
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_stored or getattr(parent, "func", None) is node or not self._may_be_a_number(node):
            return
        atom = text if isinstance(node, ATOMIC | ast.UnaryOp) else f"({text})"
        is_whole = isinstance(parent, ast.Return | ast.Assign | ast.Tuple | ast.Call | ast.IfExp)
        if is_whole or isinstance(parent, ast.Compare):
            yield from (f"{sign} * {atom}" for sign in self._scope.signs() if sign != text)
            others = self._numbers if text in self._scope.signs() else ()
            yield from (f"{text} * {other}" for other in others if other != text)
        if not is_whole:
            return
        if text.lstrip("-") in self._scope.signs():
            yield f"{text} * {self._infinity}"
        opposite = swapped(swapped(text, "max", "min"), "alpha", "beta")
        for flag, other in itertools.product(
            self._scope.flags(), sorted({f"-{atom}", opposite} - {text})
        ):
            other = other.removeprefix("--")
            yield from (f"{text} if {flag} else {other}", f"{other} if {flag} else {text}")
        if isinstance(parent, ast.Return) and self._is_preamble(self._source.parents[parent]):
            # A side that cannot move has not always lost.
            tests = self._calls("bool") + self._chess_tests("is_check")
            yield from (f"{text} if {test} else 0" for test in tests)
        if is_number(node):
            yield from (f"{depth} - 1" for depth in self._depths)
        elif isinstance(parent, ast.Call):
            yield from (f"{text} {by} 1" for by in "-+")
        if isinstance(parent, ast.Return | ast.IfExp | ast.Tuple):
            yield from (f"{text} {by} {depth}" for by in "-+" for depth in self._depths)
        if isinstance(node, ast.Call) and text.startswith("sum(") and len(node.args) == 1:
            yield f"{text} / len({self._text(node.args[0])})"
        for peer in self._scope.peers(text) if not isinstance(parent, ast.Call) else ():
            yield from (f"{best}({text}, {peer})" for best in ("max", "min"))

    def _may_be_a_number(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name | ast.Attribute):
            return "number" in self._scope.kinds(self._text(node))
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            kinds = self._scope.kinds(f"{name}()")
            return "number" in kinds or name in ("max", "min", "sum") or not kinds
        is_negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        return is_number(node) or is_negated or isinstance(node, ast.BinOp | ast.Subscript)

    def _with_another_test(self, test: ast.expr, branch: ast.AST) -> Iterator[str]:
        text, flags = self._text(test), self._scope.flags()
        terms = [*flags, *(f"not {flag}" for flag in flags)]
        if not any(isinstance(node, ast.Compare) for node in ast.walk(test)):
            pairs = ((one, other) for one in self._numbers for other in self._scope.peers(one))
            terms += [f"{one} {by} {other}" for one, other in pairs for by in (">", ">=")]
        inner = f"({text})" if isinstance(test, ast.BoolOp | ast.IfExp) else text
        yield from (f"{inner} and {term}" for term in terms)
        if isinstance(branch, ast.If) and isinstance(branch.body[-1], ast.Return):
            yield from (f"{text} or {term}" for term in self._end_tests())

    def _lines_before(self, line: ast.stmt) -> Iterator[str]:
        body = self._function.body if isinstance(self._function.body, list) else []
        if isinstance(line, ast.For | ast.While):
            # A best value that has no start.
            stored = {node.id for node in ast.walk(line) if _is_stored(node)}
            earlier = (node for one in body if one.lineno < line.lineno for node in ast.walk(one))
            unset = stored - {node.id for node in earlier if _is_stored(node)}
            for name, sign in itertools.product(sorted(unset - {*self._scope.parameters}), "-+"):
                yield f"{name} = {sign.strip('+')}{self._infinity}"
        # The test for the end goes before the first statement that is no such test.
        if line is next((one for one in body if not self._is_preamble(one)), None):
            tests = self._end_tests()
            if not any(isinstance(one, ast.If) and self._is_preamble(one) for one in body):
                stops = [f"{depth} == 0" for depth in self._depths]
                tests += [f"{stop} or {test}" for stop in stops for test in tests[len(stops) :]]
            for test, value in itertools.product(tests, self._leaf_values()):
                yield f"if {test}:\n    return {value}"

    def _is_preamble(self, line: ast.AST) -> bool:
        """A docstring, the unpacking of a position, or an early return that does not search."""
        match line:
            case ast.If(body=[*_, ast.Return()], orelse=[]):
                return not any(map(self._is_recursion, ast.walk(line)))
            case ast.Assign(targets=[ast.Tuple()], value=ast.Name()) | ast.Expr(ast.Constant()):
                return True
        return isinstance(line, ast.Global | ast.Nonlocal | ast.Pass)

    def _leaf_values(self) -> list[str]:
        calls = self._calls("number")
        wins = [name for name in self._source.globals if re.search("win|mate", name.lower())]
        wins = [
            sign + name
            for name in wins
            if "number" in self._scope.kinds(name)
            for sign in ("", "-")
        ]
        given = [name for name in self._scope.parameters if name in self._numbers]
        scores = [name for name in given if name not in (*self._depths, "alpha", "beta")]
        values = ["0", *calls, *wins, *scores]
        signed = [f"{sign} * {call}" for sign in self._scope.signs() for call in calls]
        if self._returns_pairs():
            return [pair for one in values for pair in (f"None, {one}", f"{one}, None")]
        return values + signed

    def _lines_after(self, line: ast.stmt) -> Iterator[str]:
        parent = self._source.parents[line]
        body = getattr(parent, "body", [])
        rest = body[body.index(line) :] if parent is self._function else []
        if (
            rest
            and not isinstance(line, ast.Return)
            and all(type(it) is ast.Pass for it in rest[1:])
        ):
            names = [name for name in self._scope.variables if name not in self._depths]
            yield from (f"return {name}" for name in self._numbers)
            if self._returns_pairs():
                yield from (f"return {a}, {b}" for a, b in itertools.permutations(names, 2))
        loops = [one for one in self._source.ancestors(parent) if isinstance(one, ast.For)]
        if not loops or not any(self._is_recursion(node) for node in ast.walk(line)):
            return
        # After a move has been searched: its value is kept, and it is taken back.
        for value in sorted({node.id for node in ast.walk(line) if _is_stored(node)}):
            for name, best in itertools.product(self._numbers, ("max", "min")):
                yield f"{name} = {best}({name}, {value})"
        for made in body[: body.index(line)] if line in body else ():
            if isinstance(made, ast.Expr) and isinstance(made.value, ast.Call):
                yield from self._undoings(made.value)

    def _returns_pairs(self) -> bool:
        returns = (node for node in ast.walk(self._function) if isinstance(node, ast.Return))
        return any(isinstance(node.value, ast.Tuple) for node in returns)

    def _is_recursion(self, node: ast.AST) -> bool:
        called = getattr(node, "func", None)
        name = getattr(called, "id", None) or getattr(called, "attr", None)
        return any(name == getattr(function, "name", "") for function in self._source.functions)

    def _undoings(self, made: ast.Call) -> Iterator[str]:
        arguments = ", ".join(map(self._text, made.args))
        if isinstance(made.func, ast.Attribute):
            nodes = ast.walk(self._source.tree)
            names = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
            for name, given in itertools.product([*UNDOINGS, *names], ("", arguments)):
                yield f"{self._text(made.func.value)}.{name}({given})"
        else:
            for name, value in self._source.globals.items():
                if type(value) is FunctionType:
                    yield f"{name}({arguments})"

    def _before(self, line: ast.stmt, text: str) -> Proposal:
        return self._inserted(self._source.whole_lines(line)[0], line, text)

    def _after(self, line: ast.stmt, text: str) -> Proposal:
        return self._inserted(self._source.whole_lines(line)[1], line, text)

    def _inserted(self, at: int, beside: ast.stmt, text: str) -> Proposal:
        margin = self._source.margin(beside)
        lines = re.sub("(?m)^", margin, text) + "\n"
        is_at_a_start = self._source.text[at - 1 : at] == "\n"
        return Splice(at, at, lines if is_at_a_start else "\n" + lines), Oddity.OMISSION


def _is_stored(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
