"""Copies, compares and shows the user's objects, whatever their types."""

import contextlib
import copy
import dataclasses
import enum
import inspect
import math
import numbers
import re
from collections import deque
from collections.abc import Iterator
from types import MemberDescriptorType
from typing import Any

ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes})
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")

UNSET = (None, 0, math.inf, -math.inf)

#: A move that is a whole board is named by at most this many of its changes.
CHANGES = 4
#: Objects are looked into only so deep, since they may refer to each other.
DEEPEST = 8


def is_frozen(thing: Any) -> bool:
    """Whether nothing in it can change, so that it needs no copy."""
    if type(thing) in ATOMS or isinstance(thing, enum.Enum):
        return True
    if isinstance(thing, tuple | frozenset):
        return all(map(is_frozen, thing))
    is_sealed = getattr(getattr(thing, "__dataclass_params__", None), "frozen", False)
    return is_sealed and all(
        is_frozen(getattr(thing, field.name)) for field in dataclasses.fields(thing)
    )


def is_plain_data(thing: Any, depth: int = 0) -> bool:
    """Whether it is made of built-in containers, arrays and atoms, which always copy rightly."""
    kind = type(thing)
    if kind in (list, tuple, set, frozenset, dict) and depth < DEEPEST:
        parts = thing.items() if kind is dict else thing
        return all(is_plain_data(part, depth + 1) for part in parts)
    is_array = kind.__module__ == "numpy" and getattr(thing, "dtype", object) != object  # noqa: E721
    return kind in ATOMS or is_array or isinstance(thing, enum.Enum)


def clone(thing: Any, memo: dict[int, Any]) -> Any:
    """`copy.deepcopy`, but several times as fast on the lists that most boards are."""
    kind = type(thing)
    if kind in ATOMS or (kind is tuple and ATOMS.issuperset(map(type, thing))):
        return thing
    if kind is not list or id(thing) in memo:
        return copy.deepcopy(thing, memo)
    new = memo[id(thing)] = thing.copy()
    if not ATOMS.issuperset(map(type, thing)):
        new[:] = [clone(item, memo) for item in thing]
    return new


def fields(thing: Any) -> dict[str, Any] | None:
    """The attributes of an ordinary object."""
    if isinstance(thing, enum.Enum | type) or inspect.isroutine(thing):
        return None
    slots = [name for kind in type(thing).__mro__ for name in _slots(kind)]
    own = {name: getattr(thing, name) for name in slots if hasattr(thing, name)}
    return (own | getattr(thing, "__dict__", {})) or None


def _slots(kind: type) -> list[str]:
    """By the names that they are stored under, which for a private one is not as it is listed."""
    own = vars(kind) if "__slots__" in vars(kind) else {}
    return [name for name, member in own.items() if type(member) is MemberDescriptorType]


def plain(thing: Any, depth: int = 0) -> Any:
    """What it holds, in built-in types that `==` compares by value. A list becomes a tuple."""
    if type(thing) in ATOMS:
        return thing
    if depth > DEEPEST:
        return None
    if hasattr(thing, "tolist"):
        return plain(thing.tolist(), depth + 1)
    if isinstance(thing, list | tuple | deque):
        return tuple(plain(item, depth + 1) for item in thing)
    items = thing if isinstance(thing, dict) else fields(thing)
    if items is None:
        return thing
    return {key: plain(value, depth + 1) for key, value in items.items()}


def places_among(thing: Any, others: list[Any]) -> list[int]:
    """Where it stands in a list: itself, or else by `==`, or else by what it holds."""
    places = [place for place, other in enumerate(others) if other is thing][:1]
    # `==` fails on arrays.
    with contextlib.suppress(Exception):
        places = places or [place for place, other in enumerate(others) if other == thing]
    held = None if places else plain(thing)
    return places or [place for place, other in enumerate(others) if plain(other) == held]


def places_by_fields(
    thing: Any, others: list[Any], again: list[Any], in_use: set[Any]
) -> list[int]:
    """Where an object or a dict stands in a list, by the fields that can tell.

    `again` is the same list made anew. A field that differs there, such as a serial number, tells
    nothing. Nor does one that is unset in all, since a search may write its score into a move,
    unless it is known to be `in_use`: a column may be 0 in every move that is left.
    """
    if any(type(other) is not type(thing) for other in others) or not _has_fields(thing):
        return []
    own, *theirs = (_fields_of(one) for one in [thing, *others])
    anew = list(map(_fields_of, again))

    def tells(key: Any) -> bool:
        values = [their.get(key) for their in theirs]
        later = [their.get(key) for their in anew]
        is_set = any(value not in UNSET or value != values[0] for value in values)
        return (is_set or key in in_use) and all(value in later for value in values)

    keys = list(filter(tells, own))
    return [
        at for at, their in enumerate(theirs) if all(own[key] == their.get(key) for key in keys)
    ]


def fields_in_use(moves: list[Any]) -> set[Any]:
    """Those in which some move has a whole number other than 0."""
    items = (item for move in moves for item in _items(move).items())
    return {key for key, value in items if isinstance(value, numbers.Integral) and value}


def _has_fields(thing: Any) -> bool:
    return isinstance(thing, dict) or callable(thing) or fields(thing) is not None


def _items(thing: Any) -> dict[Any, Any]:
    return thing if isinstance(thing, dict) else fields(thing) or {}


def _fields_of(thing: Any) -> dict[Any, Any]:
    return {key: plain(value) for key, value in _items(thing).items()}


def describe(thing: Any, depth: int = 0) -> str:
    """A short text with no address in it, so that it is the same in every run."""
    kind: Any = type(thing)
    if kind in ATOMS:
        return repr(thing)
    if depth > DEEPEST // 2:
        return "…"
    if hasattr(thing, "tolist"):
        return describe(thing.tolist(), depth)
    if kind in (list, tuple):
        inside = ", ".join(describe(item, depth + 1) for item in thing)
        return f"[{inside}]" if kind is list else f"({inside}{',' * (len(thing) == 1)})"
    if kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__:
        return ADDRESS.sub("", str(thing))
    items = (fields(thing) or {}).items()
    inside = ", ".join(f"{key}={describe(value, depth + 1)}" for key, value in items)
    return f"{kind.__name__}({inside})"


def picture(position: Any) -> str:
    """As `print` shows it, but with a line for each row of a list of lists."""
    if type(position) is list and position and all(type(row) is list for row in position):
        return "[" + ",\n ".join(map(describe, position)) + "]"
    # So does a board that is paired with the side to move.
    if type(position) is tuple and any("\n" in picture(part) for part in position):
        return "\n".join(map(picture, position))
    # Quotes show the blank cells at the ends of a board that is one line.
    if (isinstance(position, str) and "\n" in position) or hasattr(position, "tolist"):
        return str(position)
    return describe(position)


def describe_change(before: Any, after: Any) -> str:
    """Names a move that is a whole board by the cells that it changes, as in `[1][2] = 'X'`."""
    if isinstance(before, str):
        before, after = tuple(before), tuple(after)
    found = list(_changes(plain(before), plain(after), ""))
    return " and ".join(found[:CHANGES] + ["…"] * (len(found) > CHANGES)) or "no change"


def _changes(before: Any, after: Any, path: str) -> Iterator[str]:
    if isinstance(before, tuple) and isinstance(after, tuple):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in after.items():
            yield from _changes(before.get(key, ...), value, f"{path}[{key!r}]")
    elif before != after:
        yield f"{path} = {describe(after)}"


def number_word(value: Any) -> str | None:
    """A real number as the protocol writes it, or `None` if it is not one."""
    is_single = str(getattr(value, "dtype", "")).endswith(("float32", "float16"))
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if hasattr(value, "__float__") and not hasattr(value, "__len__"):
        return repr(float(value)) + "f" * is_single
    return None
