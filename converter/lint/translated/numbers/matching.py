"""Pairs off the numbers of two texts, the surest pairs first, to leave those that nothing accounts for."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import islice
from operator import attrgetter

from converter.lint.translated.numbers.reading import Number
from converter.lint.translated.numbers.units import FOOT, GRID_SQUARE, METRE, USUAL_CONVERSIONS, Unit, is_converted

Test = Callable[[Number], bool]

# A conversion has no key to be looked up by. It is sought among this many numbers, which keeps the time linear.
REACH = 60
_BOTH_WAYS = (*USUAL_CONVERSIONS, *((other, unit) for unit, other in USUAL_CONVERSIONS))


def _in_digits(number: Number) -> bool:
    return number.form == "digits"


def _in_unsigned_digits(number: Number) -> bool:
    return number.form == "digits" and not number.sign


def _is_word(number: Number) -> bool:
    return number.form == "word"


def _is_hint(number: Number) -> bool:
    return number.form == "hint"


def _is_sure(number: Number) -> bool:
    return number.form != "hint"


def _can_be_a_hint(number: Number) -> bool:
    """Whether a hint can stand for a sure number. An article stands for "1 round", but hardly for "+1"."""
    return _is_sure(number) and not (number.sign and number.values == (1,))


def _is_sure_with_unit(number: Number) -> bool:
    return _is_sure(number) and number.unit is not None


def _may_be_an_amount(number: Number) -> bool:
    return _is_sure(number) or number.unit is not None or number.is_bare


class Unmatched:
    """The numbers of each side that nothing on the other accounts for.

    `mentioned` are the units that the translation names anywhere.
    """

    def __init__(self, theirs: Iterable[Number], ours: Iterable[Number], mentioned: Collection[Unit]) -> None:
        self.theirs, self.ours, self._mentioned = dict.fromkeys(theirs), dict.fromkeys(ours), mentioned
        if not self.theirs or not self.ours:
            return
        self._equal(_in_digits, _in_digits, also=attrgetter("sign", "unit"))
        self._converted(_is_sure_with_unit)
        self._equal(_in_digits, _in_digits, also=attrgetter("sign"))
        self._either_way(_in_digits, _in_unsigned_digits)
        self._equal(_is_word, _is_word)
        self._either_way(_in_digits, _is_word)
        self._converted(_is_sure)
        self._either_way(_can_be_a_hint, _is_hint)
        self._converted(_may_be_an_amount)
        self._equal(_is_hint, _is_hint)

    def _either_way(self, one: Test, other: Test) -> None:
        self._equal(one, other)
        self._equal(other, one)

    def _equal(self, of_theirs: Test, of_ours: Test, also: Callable[[Number], Hashable] = lambda _: None) -> None:
        """Pairs off numbers that have the same value, and that agree in `also`."""
        waiting: dict[Hashable, deque[Number]] = defaultdict(deque)
        for number in filter(of_theirs, self.theirs):
            for value in number.values:
                waiting[value, also(number)].append(number)
        if not waiting:
            return
        for number in list(filter(of_ours, self.ours)):
            queues = (waiting[value, also(number)] for value in number.values)
            if twin := next((old for queue in queues for old in _drained(queue) if old in self.theirs), None):
                del self.theirs[twin], self.ours[number]

    def _converted(self, is_candidate: Test) -> None:
        """Pairs off numbers that are one amount in two units."""
        waiting = deque(filter(is_candidate, self.ours))
        if not waiting:
            return
        for old in list(filter(is_candidate, self.theirs)):
            near = islice(waiting, REACH)
            if new := next((new for new in near if converts(old, new, self._mentioned)), None):
                waiting.remove(new)
                del self.theirs[old], self.ours[new]


def _drained(queue: deque[Number]) -> Iterator[Number]:
    while queue:
        yield queue.popleft()


def converts(old: Number, new: Number, mentioned: Collection[Unit]) -> bool:
    """Whether two numbers are one amount in two units."""
    if _is_feet_as_metres(old, new):
        return True
    units = _possible_units(old, new, mentioned)
    return any(is_converted(was, unit, now, other) for unit, other in units for was in old.values for now in new.values)


def _possible_units(old: Number, new: Number, mentioned: Collection[Unit]) -> list[tuple[Unit, Unit]]:
    """Lists the units that two numbers may be in. One may go unsaid, and in a table or a range both."""
    if old.unit and new.unit:
        return [(old.unit, new.unit)]
    if old.unit or new.unit:
        return _usual_with(old.unit, new.unit)
    if old.is_range and new.is_range:
        return [(FOOT, METRE), (FOOT, GRID_SQUARE)]
    return [pair for pair in USUAL_CONVERSIONS if pair[1] in mentioned] if old.is_bare and new.is_bare else []


def _usual_with(old: Unit | None, new: Unit | None) -> list[tuple[Unit, Unit]]:
    return [(unit, other) for unit, other in _BOTH_WAYS if unit == old or other == new]


def _is_feet_as_metres(old: Number, new: Number) -> bool:
    """Whether two numbers that stand alone differ by just the 1.5 m that games give to 5 feet."""
    stand_alone = all(each.is_bare and not each.unit and not each.sign for each in (old, new))
    return stand_alone and old.values[0] % 5 == 0 and new.values[0] == old.values[0] / 5 * 1.5
