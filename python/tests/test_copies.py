"""Nobody is blamed for our copy of a position, however it is made."""

import copy
import itertools
import threading

from programs import COINS, Case, best_ends, coins, ends, take, value

START = (COINS[:7], 0, 1)
MAX, MIN = object(), object()


def holding(make, read, write, **changes):
    """The coins, in a position that `make` wraps around the usual one. It is changed in place."""
    usual = {
        "start": lambda: make(START),
        "moves": lambda box: ends(read(box)),
        "play": lambda box, end: write(box, take(read(box), end)),
        "turn": lambda box: coins().turn(read(box)),
        "score": lambda box: read(box)[1],
    }
    return coins(**(usual | changes))


def closure(at):
    cell = [at]
    return {"read": lambda: cell[0], "write": lambda new: cell.__setitem__(0, new)}


def in_a_closure(**changes):
    return holding(closure, lambda box: box["read"](), lambda box, at: box["write"](at), **changes)


class Private:
    __slots__ = "__cell"

    def __init__(self, at):
        self.__cell = [at]

    def read(self):
        return self.__cell[0]

    def write(self, at):
        self.__cell[0] = at


class Copies(Case):
    def test_a_closure_is_played_again_from_the_start(self):
        self.passes(in_a_closure(), lambda box: value(box["read"]()))
        self.fails("wrong-answer", in_a_closure(), lambda box: value(box["read"](), 6))

    def test_a_search_that_leaves_a_closure_changed_is_caught(self):
        def search(box):
            row, lead, side = box["read"]()
            box["write"]((row, lead + 1, side))
            return value((row, lead, side))

        self.fails("position-changed", in_a_closure(), search)

    def test_constants_that_are_compared_by_identity(self):
        def make(at):
            return [at[0], at[1], MAX if at[2] > 0 else MIN]

        def read(box):
            return box[0], box[1], 1 if box[2] is MAX else -1

        game = holding(make, read, lambda box, at: box.__setitem__(slice(None), make(at)))
        self.passes(game, lambda box: value(read(box)))

    def test_a_position_that_cannot_be_copied(self):
        game = holding(
            lambda at: [at, threading.Lock()],
            lambda box: box[0],
            lambda b, at: b.__setitem__(0, at),
        )
        self.passes(game, lambda box: value(box[0]))

    def test_private_slots(self):
        game = holding(Private, Private.read, Private.write)
        self.passes(game, lambda box: value(box.read()))
        found = self.fails("wrong-answer", game, lambda box: value(box.read(), 1))
        self.assertIn("__cell=[((", str(found))

    def test_a_move_that_is_a_part_of_its_position_and_equals_the_others(self):
        game = holding(
            lambda at: [at, [], []],
            lambda box: box[0],
            None,
            moves=lambda box: box[1 : 1 + len(ends(box[0]))],
            play=lambda box, end: box.__setitem__(
                0, take(box[0], "left" if end is box[1] else "right")
            ),
        )

        def search(box):
            return box[1 + (best_ends(box[0])[0] == "right")]

        self.passes(game, search, returns="move")
        self.declines(game, lambda box: search(copy.deepcopy(box)), "not clear", returns="move")

    def test_a_constant_that_only_the_search_compares(self):
        class Side:
            def __init__(self, sign):
                self.sign = sign

        sides = {1: Side(1), -1: Side(-1)}
        game = holding(
            lambda at: [*at[:2], sides[at[2]]],
            lambda box: (*box[:2], box[2].sign),
            lambda box, at: [*at[:2], sides[at[2]]],
        )
        self.passes(game, lambda box: value((*box[:2], 1 if box[2] is sides[1] else -1)))

    def test_a_move_with_fields_that_tell_nothing(self):
        serial = itertools.count()

        def move(end, score=None):
            return {"end": end, "id": next(serial), "undo": lambda: end, "score": score}

        game = coins(moves=lambda at: map(move, ends(at)), play=lambda at, m: take(at, m["end"]))
        self.passes(game, lambda at: move(best_ends(at)[0], 7), returns="move")
        self.fails("wrong-move", game, lambda at: move("middle"), "not legal", returns="move")

    def test_a_field_that_is_zero_in_every_legal_move_still_tells(self):
        def moves(at):
            return [{"end": end, "row": int(len(at[0]) > 1)} for end in ends(at)]

        game = coins(moves=moves, play=lambda at, move: take(at, move["end"]))

        def search(at):
            return {"end": best_ends(at)[0], "row": 1}

        self.fails("wrong-move", game, search, "not legal", returns="move")

    def test_part_of_a_move_is_not_taken_for_the_first_that_has_it(self):
        def moves(at):
            twice = [{"end": "left", "way": way} for way in ("up", "down")]
            return [*twice, {"end": "right", "way": "up"}] if at[0] else []

        game = coins(moves=moves, play=lambda at, move: take(at, move["end"]))
        self.declines(game, lambda at: {"end": "left"}, "not clear which", returns="move")

    def test_a_move_may_be_listed_twice(self):
        game = coins(
            moves=lambda at: [{"end": end} for end in 2 * ends(at)],
            play=lambda at, move: take(at, move["end"]),
        )
        self.passes(game, lambda at: {"end": best_ends(at)[0]}, returns="move")

    def test_a_start_that_is_a_global_is_not_played_on(self):
        board = Private(START)
        game = holding(None, lambda box: box[0].read(), lambda box, at: box[0].write(at))
        game = coins(**vars(game) | {"start": lambda: [board]})
        self.passes(game, lambda box: value(box[0].read()))
        self.assertEqual(board.read(), START)

    def test_with_neither_a_copy_nor_a_new_start_there_is_no_verdict(self):
        game = in_a_closure(start=closure(START))
        self.declines(game, lambda box: value(box["read"]()), "makes a new position each time")
