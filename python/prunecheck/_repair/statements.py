"""Lists the small edits to the statements that a failing call ran."""

import ast
import itertools
import re
import textwrap
from collections.abc import Iterator

from .coverage import Line
from .edit import Edit, Oddity
from .expressions import Expressions, Proposal, is_number
from .omissions import Omissions
from .scope import Facts, Scope, swapped
from .source import REACHES_FURTHER, Function, Source, Splice

CUT_OFF = "the cut-off"
LOOPS = ast.For | ast.While
#: These are never edited: they say nothing of the value, or are edited as functions of their own.
LEFT_ALONE = Function | ast.ClassDef | ast.JoinedStr | ast.Global | ast.Nonlocal | ast.Pass


def edits(source: Source, lines: set[Line], facts: Facts) -> list[Edit]:
    """The edits to some lines of a file."""
    ran = {line for file, line in lines if file == source.file}
    found: list[Edit] = []
    numbers: list[tuple[Expressions, ast.Constant]] = []
    for function in source.functions:
        editor = Statements(source, function, ran, Scope(source, function, facts))
        found += editor.edits()
        for node in editor.constants(facts.shared):
            found += editor.single(editor.expressions.of(node))
        parts = [*editor.parts, *editor.constants(facts.shared)]
        numbers += [(editor.expressions, n) for n in parts if isinstance(n, ast.Constant)]
    found += _all_infinite(source, numbers)
    cut_offs = {edit.splices[0] for edit in found if edit.drops == CUT_OFF}
    found.append(Edit(source, tuple(sorted(cut_offs)), Oddity.FAR_FETCHED, CUT_OFF))

    distinct: dict[str, Edit] = {}
    for edit in sorted(found, key=lambda edit: (not edit.drops, edit.oddity)):
        distinct.setdefault(source.edited(edit.splices), edit)
    distinct.pop(source.text, None)
    return list(distinct.values())


def _all_infinite(
    source: Source, constants: list[tuple[Expressions, ast.Constant]]
) -> Iterator[Edit]:
    """A stand-in for infinity is written once for each side, and often more."""
    by_value: dict[object, set[Splice]] = {}
    for expressions, node in constants:
        if is_number(node) and node.value not in (0, 1):
            splice, _ = expressions.put(node, expressions.infinity, Oddity.LIKELY)
            by_value.setdefault(node.value, set()).add(splice)
    return (Edit(source, tuple(sorted(same)), Oddity.LIKELY) for same in by_value.values())


class Statements:
    """The edits within one function."""

    def __init__(self, source: Source, function: Function, ran: set[int], scope: Scope) -> None:
        self.source, self.scope, self.ran = source, scope, ran
        self.expressions = Expressions(source, scope)
        self._omissions = Omissions(self.expressions, function)
        body = function.body if isinstance(function.body, list) else [function.body]
        roots = [*function.args.defaults, *filter(None, function.args.kw_defaults), *body]
        self.parts = [part for root in roots for part in self._walk(root)]

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        match node:
            case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="print"))):
                return
            case ast.stmt() if not self.ran.intersection(range(node.lineno, _last(node) + 1)):
                return
            case _ if not isinstance(node, LEFT_ALONE):
                yield node
                for child in ast.iter_child_nodes(node):
                    yield from self._walk(child)

    def constants(self, shared: set[str]) -> Iterator[ast.expr]:
        """The parts of the lines, such as `INF = 1000`, that set the globals which it reads."""
        read = {part.id for part in self.parts if isinstance(part, ast.Name)}
        for line in self.source.tree.body:
            nodes = list(ast.walk(line)) if isinstance(line, ast.Assign | ast.AnnAssign) else []
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            is_simple = not any(isinstance(node, REACHES_FURTHER) for node in nodes)
            if (
                names & read
                and not names & shared
                and is_simple
                and all(map(self._is_plain, names))
            ):
                yield from (node for node in nodes if isinstance(node, ast.Constant))

    def _is_plain(self, name: str) -> bool:
        return self.scope.kinds(name) == {"number"}

    def single(self, proposals: Iterator[Proposal]) -> Iterator[Edit]:
        return (Edit(self.source, (splice,), oddity) for splice, oddity in proposals)

    def edits(self) -> Iterator[Edit]:
        for part in self.parts:
            yield from self.single(self._omissions.of(part))
            if isinstance(part, ast.expr):
                yield from self.single(self.expressions.of(part))
                for splice, what in self.expressions.dropped(part):
                    yield Edit(self.source, (splice,), Oddity.RARE, what)
            elif isinstance(part, ast.stmt):
                yield from self.single(self._rewritten(part))
                yield from self.single(self._mirrored(part))
                yield from self.single(self._moved(part))
                yield from self._dropped(part)
                # A line that is indented too far may be skipped for that very reason.
                if isinstance(part, LOOPS | ast.If):
                    yield from self.single(self._moved(part.body[-1]))

    def _rewritten(self, line: ast.stmt) -> Iterator[Proposal]:
        put, text = self.expressions.put, self.source.segment
        yield from self._own_move(line)
        match line:
            case ast.Break():
                yield put(line, "continue", Oddity.POSSIBLE)
            case ast.Continue():
                yield put(line, "break", Oddity.POSSIBLE)
            case ast.Return() if self._is_in_loop(line):
                yield put(line, "break", Oddity.RARE)
            case ast.AugAssign(target=target, op=operator, value=value):
                yield from self.expressions.operator(operator, target, value)
                yield put(line, f"{text(target)} = {text(value)}", Oddity.RARE)
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if self._is_in_loop(line):
                if "number" in self.scope.kinds(name):
                    for best in ("max", "min"):
                        yield put(value, f"{best}({name}, {text(value)})", Oddity.POSSIBLE)
                    yield put(line, f"{name} += {text(value)}", Oddity.POSSIBLE)
            case ast.If() if text(line).startswith("elif"):
                start = self.source.start(line)
                yield Splice(start, start + len("el"), ""), Oddity.LIKELY

    def _own_move(self, line: ast.stmt) -> Iterator[Proposal]:
        """The move that a child chose is kept, in place of the loop's own."""
        loops = [node for node in self.source.ancestors(line) if isinstance(node, ast.For)]
        if isinstance(line, ast.Assign) and loops:
            for part in line.value.elts if isinstance(line.value, ast.Tuple) else [line.value]:
                if isinstance(part, ast.Name | ast.Attribute | ast.Subscript):
                    move = self.source.segment(loops[0].target)
                    yield self.expressions.put(part, move, Oddity.COMMON)

    def _mirrored(self, line: ast.stmt) -> Iterator[Proposal]:
        """A line that was copied from the other player's half, and not turned round."""
        is_short = isinstance(line, ast.If) and len(line.body) == 1 and not line.orelse
        node = line.test if isinstance(line, ast.If) and not is_short else line
        if hasattr(node, "body") and not is_short:
            return
        short = {"a": "b", "b": "a"} if {"a", "b"} <= {*self.scope.variables} else {}
        turns = [
            lambda text: re.sub(r"\b[ab]\b", lambda x: short.get(x[0], x[0]), text),
            lambda text: swapped(text, "alpha", "beta"),
            lambda text: re.sub(r"\b(max|min)\(", lambda x: swapped(x[0], "max", "min"), text),
            lambda text: swapped(text, " <", " >"),
        ]
        texts = {self.source.segment(node)}
        for turn in turns:
            texts |= set(map(turn, texts))
        yield from (self.expressions.put(node, text, Oddity.LIKELY) for text in sorted(texts))

    def _moved(self, line: ast.stmt) -> Iterator[Proposal]:
        """A line that is indented too far or too little, or comes too soon or too late."""
        parent, block = self.source.parents[line], self._block(line)
        place = block.index(line)
        if place and line is block[-1] and isinstance(parent, LOOPS | ast.If):
            oddity = Oddity.COMMON if isinstance(parent, LOOPS) else Oddity.LIKELY
            yield self._indented_as(line, parent), oddity
        before = block[place - 1] if place else None
        if isinstance(before, LOOPS | ast.If) and not hasattr(line, "body"):
            yield self._indented_as(line, (before.orelse or before.body)[-1]), Oddity.RARE
        for one, other in itertools.pairwise(block[max(place - 1, 0) : place + 2]):
            (start, middle), (_, end) = map(self.source.whole_lines, (one, other))
            text = self.source.text[middle:end].rstrip("\n") + "\n" + self.source.text[start:middle]
            yield Splice(start, end, text), Oddity.RARE

    def _indented_as(self, line: ast.stmt, model: ast.stmt) -> Splice:
        start, end = self.source.whole_lines(line)
        margin = self.source.margin(model)
        return Splice(
            start, end, textwrap.indent(textwrap.dedent(self.source.text[start:end]), margin)
        )

    def _dropped(self, line: ast.stmt) -> Iterator[Edit]:
        parent, is_alone = self.source.parents[line], len(self._block(line)) == 1
        if is_alone and isinstance(parent, ast.If) and not parent.orelse:
            return
        if isinstance(line, ast.If) and line.orelse:
            splice, oddity = self.expressions.put(line.test, "False", Oddity.RARE)
            yield Edit(self.source, (splice,), oddity, "the branch")
        what = "the statement"
        if isinstance(line, ast.If) and not line.orelse:
            if isinstance(line.body[-1], ast.Break | ast.Return):
                what = CUT_OFF if self._is_in_loop(line) else "the early return"
        elif isinstance(line, ast.While):
            what = "the loop"
        elif hasattr(line, "body"):
            return
        if is_alone and not self.source.segment(line).startswith("elif"):
            splice, _ = self.expressions.put(line, "pass", Oddity.RARE)
        else:
            splice = Splice(*self.source.whole_lines(line), "")
        yield Edit(self.source, (splice,), Oddity.RARE, what)

    def _block(self, line: ast.stmt) -> list[ast.stmt]:
        fields = ast.iter_fields(self.source.parents[line])
        return next(block for _, block in fields if isinstance(block, list) and line in block)

    def _is_in_loop(self, line: ast.stmt) -> bool:
        around = self.source.ancestors(self.source.parents[line])
        inside = itertools.takewhile(lambda node: not isinstance(node, Function), around)
        return any(isinstance(node, LOOPS) for node in inside)


def _last(line: ast.stmt) -> int:
    return line.end_lineno or line.lineno
