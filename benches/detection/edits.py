"""Every small edit to some functions. It shares nothing with the search for a fix."""

import ast
import copy
import difflib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
#: Each of these may be written for another that the function uses.
VALUES = {"alpha", "beta", "best", "value", "floor", "lower", "upper"}
OPPOSITES = {"max": "min", "min": "max"}


class Edit(NamedTuple):
    #: The whole program.
    text: str
    #: The lines that go, and those that come.
    change: str


def edits(text: str, functions: Sequence[str]) -> list[Edit]:
    tree = ast.parse(text)
    usual = ast.unparse(tree)
    texts = []
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and function.name in functions:
            names = VALUES & {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
            for node in (node for line in function.body for node in ast.walk(line)):
                # A copy takes whatever its memo holds for an object in place of that object.
                texts += [
                    ast.unparse(copy.deepcopy(tree, {id(node): other}))
                    for other in _others(node, sorted(names))
                ]
    return [Edit(one, _change(usual, one)) for one in dict.fromkeys(texts) if one != usual]


def _others(node: ast.AST, names: list[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, ops, rights):
            for place, op in enumerate(ops):
                for other in OPERATORS.get(type(op), []):
                    yield ast.Compare(left, [*ops[:place], other(), *ops[place + 1 :]], rights)
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            yield from (left, right)
        case ast.BoolOp(op, parts):
            yield from (ast.BoolOp(other(), parts) for other in OPERATORS[type(op)])
            yield from parts
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, then, otherwise):
            yield from (then, otherwise)
        case ast.Call(ast.Name(name), arguments) if name in OPPOSITES:
            yield ast.Call(ast.Name(OPPOSITES[name]), arguments, [])
            yield from arguments if arguments[1:] else []
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other) for other in names if other != name)
        case ast.Return(ast.expr() as value) if not isinstance(value, ast.Tuple):
            yield ast.Return(ast.UnaryOp(ast.USub(), value))
    if isinstance(node, ast.stmt):
        yield ast.Pass()


def _change(before: str, after: str) -> str:
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return "\n".join(f"{line[0]} {line[1:].strip()}" for line in lines if line[0] in "-+")
