"""A user's file as text, and the way from an edit of that text to functions that run it."""

import __future__

import ast
import itertools
import linecache
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from .coverage import functions_in

Function = ast.FunctionDef | ast.Lambda
Located = ast.expr | ast.stmt
#: Where a code object lies within another: each step's name, and its place among those so named.
Path = tuple[tuple[str, int], ...]


#: A line with one of these may change more than some globals.
REACHES_FURTHER = ast.Call | ast.Attribute | ast.Subscript


class Splice(NamedTuple):
    """Some text in place of a part of a file."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    """A new value for an attribute of a function, or for a global."""

    holder: Any
    name: str
    value: Any

    def make(self) -> None:
        if isinstance(self.holder, dict):
            self.holder[self.name] = self.value
        else:
            setattr(self.holder, self.name, self.value)

    def undoing(self) -> "Change":
        is_global = isinstance(self.holder, dict)
        return self._replace(
            value=self.holder[self.name] if is_global else getattr(self.holder, self.name)
        )


class Compiled(NamedTuple):
    codes: dict[Path, CodeType]
    #: Those of the outermost function, if there is one.
    parameters: ast.arguments | None


class Source:
    """A file in which the search ran some functions.

    Raises:
        SyntaxError: If the text is no longer Python.
    """

    def __init__(self, file: str, ran: Sequence[CodeType], space: dict[str, Any]) -> None:
        linecache.checkcache(file)
        self.file, self.globals, self.lines = file, space, linecache.getlines(file)
        self.text = "".join(self.lines)
        self.tree = ast.parse(self.text)
        self._starts = [0, *itertools.accumulate(map(len, self.lines))]
        self._flags = ran[0].co_flags & __future__.annotations.compiler_flag
        self._compiled: dict[object, Compiled] = {}
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        places = {(code.co_name, code.co_firstlineno) for code in ran}
        self.functions = [
            node
            for node in ast.walk(self.tree)
            if isinstance(node, Function)
            and (getattr(node, "name", "<lambda>"), _first_line(node)) in places
        ]
        # A function that is nested in another may be long gone, or may have outlived it.
        alive = [function for function in functions_in(file) if function.__code__ in ran]
        self._alive: dict[ast.stmt, list[tuple[FunctionType, Path]]] = {}
        for function in list(self.functions):
            unit = self._unit_of(function)
            try:
                codes = self._compile(unit, ()).codes
            except SyntaxError:
                # It shares its line with another statement, as in `try: check(lambda …)`.
                self.functions.remove(function)
                continue
            paths = [(function, _path_of(function.__code__, codes)) for function in alive]
            self._alive[unit] = [(function, path) for function, path in paths if path]

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def margin(self, line: ast.stmt) -> str:
        return self.lines[line.lineno - 1][: line.col_offset]

    def whole_lines(self, node: Located) -> tuple[int, int]:
        return self._starts[_first_line(node) - 1], self._starts[node.end_lineno or 0]

    def segment(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def edited(self, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
        """A part of the text, with the splices that lie in it."""
        parts = []
        for splice in sorted(splices):
            parts += [self.text[start : splice.start], splice.text]
            start = splice.end
        return "".join([*parts, self.text[start:end]])

    def as_it_stands(self) -> list[Change]:
        """The changes that run the text unedited. It may have been saved since it was imported."""
        return [change for unit in self._alive for change in self._changes(unit, ())]

    def compiles(self, splices: Sequence[Splice]) -> bool:
        """Whether the edited text is Python. None of it is run, and its code is kept for later."""
        try:
            for unit, own in self._by_unit(splices).items():
                self._compile(unit, own)
        except SyntaxError:
            return False
        return True

    def changes(self, splices: Sequence[Splice]) -> list[Change] | None:
        """What has the user's functions run the edited text, unless it cannot run.

        Edited defaults and globals are worked out here, so this is for a sandbox alone.
        """
        units = self._by_unit(splices)
        try:
            return [one for unit, own in units.items() for one in self._changes(unit, own)]
        except Exception:
            # A default or a global has no value.
            return None

    def _by_unit(self, splices: Sequence[Splice]) -> dict[ast.stmt, list[Splice]]:
        units: dict[ast.stmt, list[Splice]] = {}
        for splice in splices:
            # A line that is added belongs with the one before it.
            is_added = splice.start == splice.end and splice.text.endswith("\n")
            units.setdefault(self._unit_at(splice.start - is_added), []).append(splice)
        return units

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def _unit_of(self, function: Function) -> ast.stmt:
        """What is compiled for it: the outermost function, or the statement around a lambda."""
        around = [node for node in self.ancestors(function) if isinstance(node, ast.stmt)]
        functions = [node for node in around if isinstance(node, ast.FunctionDef)]
        return functions[-1] if functions else around[0]

    def _unit_at(self, offset: int) -> ast.stmt:
        spans = {unit: self.whole_lines(unit) for unit in [*self._alive, *self.tree.body]}
        return next(unit for unit, (start, end) in spans.items() if start <= offset < end)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """Itself, and then each node around it."""
        yield node
        while node in self.parents:
            node = self.parents[node]
            yield node

    def _compile(self, unit: ast.stmt, splices: Sequence[Splice]) -> Compiled:
        """A method keeps its class, for `super()` and private names, and all keep their lines."""
        key = unit, *splices
        if key not in self._compiled:
            classes = [node for node in self.ancestors(unit) if isinstance(node, ast.ClassDef)]
            header = f"class {classes[0].name}:" if classes else "if True:" * bool(unit.col_offset)
            text = self.edited(splices, *self.whole_lines(unit))
            tree = ast.parse(header + "\n" * (_first_line(unit) - 1) + text)
            self._keep_lines(tree, splices)
            code = compile(tree, self.file, "exec", self._flags, dont_inherit=True)
            function = (one.args for one in ast.walk(tree) if isinstance(one, ast.FunctionDef))
            self._compiled[key] = Compiled(dict(_codes(code, ())), next(function, None))
        return self._compiled[key]

    def _keep_lines(self, tree: ast.AST, splices: Sequence[Splice]) -> None:
        """Where an edit adds or takes out lines, the later ones get their old numbers back."""
        for start, end, text in sorted(splices):
            first, added = self.line_at(start), text.count("\n") - self.text.count("\n", start, end)
            for node in ast.walk(tree) if added else ():
                if hasattr(node, "lineno") and hasattr(node, "col_offset"):
                    line = max(first, node.lineno - added) if node.lineno >= first else node.lineno
                    place = {"lineno": line, "end_lineno": line, "end_col_offset": node.col_offset}
                    vars(node).update(place)

    def _changes(self, unit: ast.stmt, splices: Sequence[Splice]) -> Iterator[Change]:
        codes, parameters = self._compile(unit, splices)
        if unit not in self._alive:
            yield from self._with_constants(codes[()], unit)
        for function, path in self._alive.get(unit, []):
            if codes[path].co_freevars != function.__code__.co_freevars:
                raise ValueError("a closure cannot be given other variables")
            yield Change(function, "__code__", codes[path])
            if isinstance(unit, ast.FunctionDef) and function.__code__.co_name == unit.name:
                yield from self._defaults(function, unit.args, parameters or unit.args, {})

    def _with_constants(self, code: CodeType, unit: ast.stmt) -> Iterator[Change]:
        """Some globals are set anew, and so is each later constant and default that reads them."""
        values: dict[str, Any] = {}
        exec(code, self.globals, values)
        for line in self.tree.body[self.tree.body.index(unit) + 1 :]:
            is_unsafe = any(isinstance(node, REACHES_FURTHER) for node in ast.walk(line))
            if isinstance(line, ast.Assign) and _reads(line.value, values) and not is_unsafe:
                exec(ast.unparse(line), self.globals, values)
        yield from (Change(self.globals, name, value) for name, value in values.items())
        for other, functions in self._alive.items():
            for function, _ in functions:
                if isinstance(other, ast.FunctionDef) and function.__code__.co_name == other.name:
                    yield from self._defaults(function, other.args, other.args, values)

    def _defaults(
        self,
        function: FunctionType,
        old: ast.arguments,
        new: ast.arguments,
        values: dict[str, Any],
    ) -> Iterator[Change]:
        """A default that is as it was keeps its object, which may be a table."""

        def value(usual: Any, old: ast.expr, new: ast.expr) -> Any:
            is_same = ast.dump(old) == ast.dump(new) and not _reads(new, values)
            return usual if is_same else eval(ast.unparse(new), self.globals, values)

        if function.__defaults__:
            plain = map(value, function.__defaults__, old.defaults, new.defaults)
            yield Change(function, "__defaults__", tuple(plain))
        if named := function.__kwdefaults__:
            nodes = filter(None, old.kw_defaults), filter(None, new.kw_defaults)
            keywords = zip(named, map(value, named.values(), *nodes), strict=False)
            yield Change(function, "__kwdefaults__", dict(keywords))


def _reads(node: ast.expr, names: dict[str, Any]) -> bool:
    return any(isinstance(part, ast.Name) and part.id in names for part in ast.walk(node))


def _first_line(node: Located) -> int:
    return min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])


def _path_of(running: CodeType, codes: dict[Path, CodeType]) -> Path | None:
    """Its bytes would not do: pytest rewrites them. Names tell the lambdas on one line apart."""

    def place(code: CodeType) -> tuple[object, ...]:
        return code.co_name, code.co_firstlineno, code.co_freevars

    paths = [path for path, code in codes.items() if place(code) == place(running)]
    return max(paths, key=lambda path: codes[path].co_names == running.co_names, default=None)


def _codes(code: CodeType, path: Path) -> Iterator[tuple[Path, CodeType]]:
    yield path, code
    seen: Counter[str] = Counter()
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            seen[inner.co_name] += 1
            yield from _codes(inner, (*path, (inner.co_name, seen[inner.co_name])))
