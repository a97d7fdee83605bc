"""The names that could stand in place of another, in one function."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .coverage import kind_of
from .edit import Oddity
from .source import Function, Source

#: Words that trade places between the two players' halves of a search.
OPPOSITES = [("alpha", "beta"), ("max", "min"), ("lower", "upper"), ("high", "low")]
#: The kinds of global that stand for a side, a piece or a score.
PLAIN_KINDS = {"number", "bool", "str"}
#: A constant up to this is safe as the size of something.
SMALL = 100


def swapped(text: str, one: str, other: str) -> str:
    """With the two words in each other's places, in any case."""
    pairs: dict[str, str] = {}
    for case in (str.lower, str.upper, str.title):
        pairs |= {case(one): case(other), case(other): case(one)}
    return re.sub("|".join(map(re.escape, pairs)), lambda found: pairs[found[0]], text)


def are_opposite(one: str, other: str) -> bool:
    is_short = {one, other} == {"a", "b"}
    return is_short or any(swapped(one, *words) == other for words in OPPOSITES)


class Facts(NamedTuple):
    """What was seen when the search ran."""

    #: As in `Sample`.
    kinds: Mapping[tuple[str, str], set[str]]
    #: The globals that the rules read.
    shared: set[str]
    #: Whether it raises an error, so that a variable may be of the wrong kind, or have no value.
    raises: bool


class Scope:
    def __init__(self, source: Source, function: Function, facts: Facts) -> None:
        self._source, self._kinds, self._raises = source, facts.kinds, facts.raises
        around = [node for node in source.ancestors(function) if isinstance(node, Function)]
        self.variables = sorted({name for node in around for name in _bound(node)})
        self.parameters = [name for name in _parameters(function) if name not in ("self", "cls")]
        held = (name for file, name in facts.kinds if file == source.file and "._" not in name)
        #: Such as `self.depth`.
        self.fields = sorted(n for n in held if "." in n and n.split(".")[0] in self.variables)
        #: Names that stand side by side somewhere, as in `max(best, value)`.
        self._peers: defaultdict[str, set[str]] = defaultdict(set)
        for node in ast.walk(source.tree):
            for one, other in itertools.permutations(_side_by_side(node), 2):
                self._peers[one].add(other)

    def kinds(self, name: str) -> set[str]:
        """Of a variable, a field, a global, or what `function()` returns."""
        if name in self.variables or not name.isidentifier():
            return self._kinds.get((self._source.file, name), set()) - {"NoneType", "size"}
        return {kind_of(self._source.globals[name])} if name in self._source.globals else set()

    def is_small(self, name: str) -> bool:
        value = self._source.globals.get(name)
        return name not in self.variables and isinstance(value, int) and abs(value) <= SMALL

    def of_kind(self, kind: str) -> list[str]:
        return [name for name in self.variables if kind in self.kinds(name)]

    def signs(self) -> list[str]:
        """The variables and fields that have only been 1 or -1."""
        held = {name: self._kinds.get((self._source.file, name)) for name in self._locals()}
        return [name for name, kinds in held.items() if kinds == {"number"}]

    def flags(self) -> list[str]:
        return [name for name in self._locals() if self.kinds(name) == {"bool"}]

    def _locals(self) -> list[str]:
        return [*self.variables, *self.fields]

    def peers(self, name: str) -> list[str]:
        """The variables that stand beside it somewhere, or are its opposite."""
        near = (
            one for one in self.variables if one in self._peers[name] or are_opposite(name, one)
        )
        return [one for one in near if one != name]

    def fields_for(self, name: str) -> Iterator[tuple[str, Oddity]]:
        """A field in place of a variable, or a variable in place of a field."""
        for other in self.variables if "." in name else self.fields:
            words = [set(re.split(r"[._]", one.lower())) - {"self"} for one in (name, other)]
            if self.kinds(name) & self.kinds(other) and other != name.split(".")[0]:
                yield other, Oddity.COMMON if words[0] & words[1] else Oddity.OMISSION

    def others(self, name: str) -> Iterator[tuple[str, Oddity]]:
        """The variables and constants that could be meant."""
        kinds, is_global = self.kinds(name), name not in self.variables
        constants = [one for one in self._source.globals if kinds & self.kinds(one) & PLAIN_KINDS]
        for other in dict.fromkeys([*self.variables, *constants]):
            # One that has no value yet may be set by the very line that is wrong.
            is_unset = other in self.variables and not self.kinds(other)
            if other == name or other.startswith("__"):
                continue
            if are_opposite(name, other):
                yield other, Oddity.CLASSIC
            elif other in self._peers[name] and (kinds & self.kinds(other) or is_unset):
                yield other, Oddity.LIKELY
            elif kinds & self.kinds(other) and is_global and other in constants:
                # Of constants with one value, the one that is meant has a name of the same sort.
                is_akin = "_" in name and name.rpartition("_")[2] == other.rpartition("_")[2]
                yield other, Oddity.POSSIBLE if is_akin else Oddity.RARE
            elif kinds & self.kinds(other) and other in self.variables:
                yield other, Oddity.FAR_FETCHED if "number" in kinds else Oddity.POSSIBLE
            elif self._raises and other in self.variables and not is_global:
                yield other, Oddity.OMISSION

    def siblings(self, name: str, arguments: int) -> Iterator[tuple[str, Oddity]]:
        """The functions that could be meant: its opposite, and those that are defined beside it."""
        if (opposite := swapped(name, "max", "min")) != name:
            yield opposite, Oddity.CLASSIC
        for node in ast.walk(self._source.tree):
            if isinstance(node, ast.FunctionDef) and node.name == name:
                parent = self._source.parents[node]
                given = arguments + isinstance(parent, ast.ClassDef)
                for other in ast.iter_child_nodes(parent):
                    if isinstance(other, ast.FunctionDef) and other is not node:
                        most = len(other.args.args)
                        if most - len(other.args.defaults) <= given <= most:
                            is_twin = _parameters(other) == _parameters(node)
                            yield other.name, Oddity.COMMON if is_twin else Oddity.RARE

    def attributes(self, node: ast.Attribute) -> Iterator[tuple[str, Oddity]]:
        """The others that the file reads of the same object."""
        base, parents = ast.dump(node.value), self._source.parents
        names = {
            other.attr
            for other in ast.walk(self._source.tree)
            if isinstance(other, ast.Attribute)
            and getattr(parents[other], "func", None) is not other
            and ast.dump(other.value) == base
        }
        for name in sorted(names - {node.attr}):
            yield name, Oddity.CLASSIC if are_opposite(name, node.attr) else Oddity.RARE


def _parameters(function: Function) -> list[str]:
    return [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]


def _bound(function: Function) -> Iterator[str]:
    yield from _parameters(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _side_by_side(node: ast.AST) -> list[str]:
    parts: list[ast.expr] = []
    match node:
        case ast.Compare():
            parts = [node.left, *node.comparators]
        case ast.Call(func=ast.Name(id="max" | "min")):
            parts = node.args
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            parts = [*targets, *values]
        case ast.Assign(value=ast.Call(func=ast.Name(id="max" | "min"), args=values)):
            parts = [*node.targets, *values]
        case ast.Assign():
            parts = [*node.targets, node.value]
        case ast.IfExp():
            parts = [node.body, node.orelse]
    return [part.id for part in parts if isinstance(part, ast.Name)]
