"""The small edits to an expression.

Each is made to the text, which is then parsed again. So what is shown is exactly what was tried.
"""

import ast
import itertools
import re
from collections.abc import Iterator

from .edit import Oddity
from .scope import Scope
from .source import Located, Source, Splice

Proposal = tuple[Splice, Oddity]

CLASSIC, COMMON, LIKELY, POSSIBLE, RARE, FAR_FETCHED, OMISSION = Oddity

#: Each operator's text, and what may have been meant.
OPERATORS: dict[type, tuple[str, dict[str, Oddity]]] = {
    ast.Lt: ("<", {"<=": CLASSIC, ">": COMMON, ">=": LIKELY, "!=": RARE}),
    ast.LtE: ("<=", {"<": CLASSIC, ">=": COMMON, ">": LIKELY, "==": RARE}),
    ast.Gt: (">", {">=": CLASSIC, "<": COMMON, "<=": LIKELY, "!=": RARE}),
    ast.GtE: (">=", {">": CLASSIC, "<=": COMMON, "<": LIKELY, "==": RARE}),
    ast.Eq: ("==", {"!=": LIKELY, "<=": POSSIBLE, ">=": POSSIBLE, "<": RARE, ">": RARE}),
    ast.NotEq: ("!=", {"==": LIKELY, "<": RARE, ">": RARE}),
    ast.Is: ("is", {"is not": LIKELY, "==": LIKELY}),
    ast.IsNot: ("is not", {"is": LIKELY, "!=": LIKELY}),
    ast.In: ("in", {"not in": LIKELY}),
    ast.NotIn: ("not in", {"in": LIKELY}),
    ast.And: ("and", {"or": LIKELY}),
    ast.Or: ("or", {"and": LIKELY}),
    ast.Add: ("+", {"-": LIKELY, "*": RARE, "/": OMISSION}),
    ast.Sub: ("-", {"+": LIKELY}),
    ast.Mult: ("*", {"/": RARE, "+": RARE}),
    ast.Div: ("/", {"*": RARE}),
    ast.FloorDiv: ("//", {"/": COMMON}),
}
#: A call of one of these may be replaced by its argument.
WRAPPERS = ("max", "min", "abs", "int", "round")
ATOMIC = ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.Constant
INFINITY = re.compile(r"""(\w+\.)?inf(inity)?|float\(['"][+-]?inf(inity)?['"]\)""", re.IGNORECASE)


def is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


class Expressions:
    def __init__(self, source: Source, scope: Scope) -> None:
        self.source, self.scope, self.text = source, scope, source.segment
        self.infinity = "math.inf" if "math" in source.globals else 'float("inf")'

    def put(self, node: Located, text: str, oddity: Oddity) -> Proposal:
        return Splice(self.source.start(node), self.source.end(node), text), oddity

    def operator(self, operator: ast.AST, left: Located, right: Located) -> Iterator[Proposal]:
        old, others = OPERATORS.get(type(operator), ("", {}))
        start = self.source.text.find(old, self.source.end(left), self.source.start(right))
        for new, oddity in others.items() if start >= 0 else ():
            yield Splice(start, start + len(old), new), oddity

    def of(self, node: ast.expr) -> Iterator[Proposal]:
        """The edits to this node itself, and not to its parts."""
        parent = self.source.parents[node]
        if getattr(parent, "func", None) is node:
            return
        if isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node:
            yield from self._other_names(node)
            return
        yield from self._signs(node, parent)
        if INFINITY.fullmatch(self.text(node)):
            yield from self._variables("number", self._with_sign(node), RARE)
            return
        yield from self._other_names(node)
        match node:
            case ast.Compare(left=left, ops=operators, comparators=rest):
                pairs = itertools.pairwise([left, *rest])
                for operator, pair in zip(operators, pairs, strict=True):
                    yield from self.operator(operator, *pair)
            case ast.BoolOp(op=operator, values=terms):
                for left, right in itertools.pairwise(terms):
                    yield from self.operator(operator, left, right)
            case ast.BinOp(left=left, op=operator, right=right):
                yield from self.operator(operator, left, right)
                yield self.put(node, self.text(left), LIKELY)
                yield self.put(node, self.text(right), POSSIBLE)
                if isinstance(operator, ast.Sub | ast.Div):
                    yield self._swap(left, right, POSSIBLE)
            case ast.UnaryOp(operand=operand):
                yield self.put(node, self.text(operand), COMMON)
            case ast.IfExp(body=body, orelse=orelse):
                yield self._swap(body, orelse, COMMON)
            case ast.Tuple(elts=parts):
                yield from self._swaps(parts)
            case ast.Call():
                yield from self._call(node)
            case ast.Constant():
                yield from self._constant(node, parent)

    def dropped(self, node: ast.expr) -> Iterator[tuple[Splice, str]]:
        """The edits that only take a part of it out, each with what that is."""
        match node:
            case ast.BoolOp(values=terms):
                for left, right in itertools.pairwise(terms):
                    for edge in (self.source.start, self.source.end):
                        yield Splice(edge(left), edge(right), ""), "a part of the test"
            case ast.IfExp(body=body, orelse=orelse):
                yield from (
                    (self.put(node, self.text(one), RARE)[0], "a branch") for one in (body, orelse)
                )
            case ast.Subscript(value=whole, slice=ast.Slice()):
                yield self.put(node, self.text(whole), RARE)[0], "the slice"
            case ast.Call(func=ast.Name(id="max" | "min" as name), args=[_, _, *_] as parts):
                yield from (
                    (self.put(node, self.text(one), RARE)[0], f"the `{name}`") for one in parts
                )

    def _with_sign(self, node: ast.expr) -> ast.expr:
        parent = self.source.parents[node]
        return parent if isinstance(parent, ast.UnaryOp) else node

    def _variables(self, kind: str, node: ast.expr, oddity: Oddity) -> Iterator[Proposal]:
        names = [] if self._is_a_size(node) else self.scope.of_kind(kind)
        return (self.put(node, name, oddity) for name in names)

    def _is_a_size(self, node: ast.expr) -> bool:
        """A billion there would fill the memory, in one step that nothing can stop."""
        for around in self.source.ancestors(node):
            match around:
                case ast.Call(func=ast.Name(id="range")) | ast.BinOp(op=ast.Pow() | ast.LShift()):
                    return True
                case ast.BinOp(op=ast.Mult(), left=ast.List() | ast.Tuple() | ast.Constant(str())):
                    return True
        return False

    def _signs(self, node: ast.expr, parent: ast.AST) -> Iterator[Proposal]:
        """A minus or a `not` added."""
        if isinstance(parent, ast.UnaryOp | ast.Expr) or isinstance(node, ast.UnaryOp):
            return
        if isinstance(getattr(node, "ctx", None), ast.Store):
            return
        text = self.text(node)
        kinds = self.scope.kinds(node.id) if isinstance(node, ast.Name) else None
        # Another operator says that better.
        is_added = getattr(parent, "right", None) is node and isinstance(
            getattr(parent, "op", None), ast.Add | ast.Sub
        )
        if getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp):
            if isinstance(node, ATOMIC):
                yield self.put(node, f"not {text}", LIKELY)
        elif kinds and "bool" in kinds:
            yield self.put(node, f"not {text}", COMMON)
            yield from (self.put(node, value, RARE) for value in ("True", "False"))
        elif re.search("""['"]-inf""", text) and INFINITY.fullmatch(text):
            yield self.put(node, text.replace("-", ""), COMMON)
        elif isinstance(node, ast.BinOp):
            yield self.put(node, f"-({text})", RARE)
        elif (isinstance(node, ast.Constant) and not (is_number(node) and node.value)) or is_added:
            return
        elif isinstance(node, ATOMIC) and (kinds is None or "number" in kinds):
            yield self.put(node, f"-{text}", RARE if isinstance(parent, ast.Compare) else COMMON)

    def _other_names(self, node: ast.expr) -> Iterator[Proposal]:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load) and not self._is_a_size(node)
        for other, oddity in self.scope.fields_for(self.text(node)) if is_read else ():
            yield self.put(node, other, oddity)
        if isinstance(node, ast.Name):
            beside = self._names_beside(node)
            for other, oddity in self.scope.others(node.id):
                if not self._is_a_size(node) or self.scope.is_small(other):
                    yield self.put(
                        node, other, max(oddity, POSSIBLE) if other in beside else oddity
                    )
            if node.id not in self.scope.variables and "number" in self.scope.kinds(node.id):
                sign = "-" * (self.source.globals[node.id] < 0)
                yield self.put(node, sign + self.infinity, POSSIBLE)
        elif isinstance(node, ast.Attribute):
            base = self.text(node.value)
            for name, oddity in self.scope.attributes(node):
                yield self.put(node, f"{base}.{name}", oddity)

    def _names_beside(self, node: ast.Name) -> set[str]:
        """The other arguments of its call, or sides of its test. One seldom stands there twice."""
        parent = self.source.parents[self._with_sign(node)]
        parts = ast.iter_child_nodes(parent) if isinstance(parent, ast.Call | ast.Compare) else ()
        bare = (part.operand if isinstance(part, ast.UnaryOp) else part for part in parts)
        return {part.id for part in bare if isinstance(part, ast.Name)}

    def _swap(self, one: ast.expr, other: ast.expr, oddity: Oddity, sign: str = "") -> Proposal:
        between = self.source.text[self.source.end(one) : self.source.start(other)]
        first, second = ((sign + self.text(node)).removeprefix("--") for node in (other, one))
        text = first + between + second
        return Splice(self.source.start(one), self.source.end(other), text), oddity

    def _swaps(self, parts: list[ast.expr]) -> Iterator[Proposal]:
        for (place, one), (later, other) in itertools.combinations(enumerate(parts), 2):
            yield self._swap(one, other, COMMON if later == place + 1 else RARE)

    def _call(self, call: ast.Call) -> Iterator[Proposal]:
        function, arguments = call.func, call.args
        name = getattr(function, "id", None) or getattr(function, "attr", "")
        for sibling, oddity in self.scope.siblings(name, len(arguments) + len(call.keywords)):
            end = self.source.end(function)
            yield Splice(end - len(name), end, sibling), oddity
        if name in WRAPPERS:
            yield from (
                self.put(call, self.text(one), RARE) for one in arguments if not arguments[1:]
            )
            return
        yield from self._swaps(arguments)
        # A window that negamax forgot to turn round, or turned round for the same player.
        for one, other in itertools.pairwise(arguments):
            yield self._swap(one, other, LIKELY, sign="-")
        for argument in arguments:
            if isinstance(argument, ast.Name) and "number" in self.scope.kinds(argument.id):
                oddity = LIKELY if "depth" in argument.id.lower() else FAR_FETCHED
                yield from (self.put(argument, f"{argument.id} {by} 1", oddity) for by in "-+")

    def _constant(self, node: ast.Constant, parent: ast.AST) -> Iterator[Proposal]:
        value = node.value
        if isinstance(value, bool):
            yield self.put(node, str(not value), CLASSIC)
            for name in self.scope.of_kind("bool"):
                yield from (self.put(node, text, LIKELY) for text in (name, f"not {name}"))
        elif isinstance(value, int | float):
            for other in (value - 1, value + 1):
                yield self.put(node if other else self._with_sign(node), repr(other), LIKELY)
            if isinstance(parent, ast.Compare):
                yield from self._variables("number", node, FAR_FETCHED)
            elif not isinstance(parent, ast.Subscript | ast.Slice | ast.BinOp):
                signed = self._with_sign(node)
                yield self.put(node, self.infinity, COMMON if abs(value) > 1 else LIKELY)
                yield self.put(signed, "-" * (signed is node) + self.infinity, POSSIBLE)
                yield self.put(signed, "0", RARE)
                yield from self._variables("number", signed, FAR_FETCHED)
        elif isinstance(value, str):
            for text in self._words_like(value):
                yield self.put(node, text, LIKELY)

    def _words_like(self, word: str) -> list[str]:
        """The file's other one-word strings of about that length, as "O" is to "X"."""
        words = {
            self.text(node)
            for node in ast.walk(self.source.tree)
            if isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and node.value.isalnum()
            and abs(len(node.value) - len(word)) <= 1
        }
        return sorted(words) if word.isalnum() else []
