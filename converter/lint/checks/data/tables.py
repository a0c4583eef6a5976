"""Roll tables whose results do not fit their formula."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from converter.arithmetic.rolls import roll_totals
from converter.facts import Data
from converter.lint.check import Code, DocumentCheck, Files
from converter.lint.samples import module_of
from converter.model import DataField, Document, Fault

_MOST_RANGES_SHOWN = 6


def _weather(formula: str) -> Files:
    results = [{"description": "Fog", "range": [1, 2]}, {"description": "Rain", "range": [3, 4]}]
    table = {"_id": "weather000000000", "name": "Weather", "formula": formula, "results": results}
    return module_of(tables=[table])


CODES = (
    Code(
        "data-table",
        "warning",
        "A roll that lands on no result.",
        "Foundry then rolls again in silence, so the chances are not those that the table shows. Results that the "
        "formula cannot reach may be meant for a roll with a modifier, and are a note.",
        bad=_weather("1d6"),
        good=_weather("1d4"),
    ),
)


def _find(table: Document, data: Data) -> Iterator[Fault]:
    formula = data.get("formula")
    if table.kind != "RollTable" or not isinstance(formula, str):
        return
    ranges = dict(_ranges(table))
    for result, (low, high) in ranges.items():
        if low > high:
            message = f"the range {low} to {high} is backwards, so no roll lands on it"
            yield Fault("data-table", "warning", message, DataField(result, ("range",)), "Put the lower number first.")
    totals = [int(total) for total in roll_totals(formula) or () if total == int(total)]
    if ranges and totals:
        yield from _compare(formula, totals, sorted(ranges.values()), DataField(table, ("formula",)))


def _ranges(table: Document) -> Iterator[tuple[Document, tuple[int, int]]]:
    for result in table.children:
        match result.fields().get("range"):
            case [int(low), int(high)]:
                yield result, (low, high)


def _compare(formula: str, totals: list[int], ranges: list[tuple[int, int]], where: DataField) -> Iterator[Fault]:
    lowest, highest = ranges[0][0], max(high for _, high in ranges)
    if missed := list(_uncovered(totals, ranges)):
        message = f"{formula} can roll {_as_ranges(missed)}, and the table has no result for that"
        advice = f"The results go from {lowest} to {highest}. Change the formula or the ranges."
        yield Fault("data-table", "warning", message, where, advice)
    elif beyond := [(low, high) for low, high in ranges if low > totals[-1] or high < totals[0]]:
        message = f"{formula} rolls {totals[0]} to {totals[-1]}, so it never lands on {len(beyond)} result(s)"
        advice = f"The results go from {lowest} to {highest}. Change the formula, unless a modifier is added to it."
        yield Fault("data-table", "note", message, where, advice)


def _uncovered(totals: list[int], ranges: list[tuple[int, int]]) -> Iterator[int]:
    """Yields the totals that are in no range. Both lists are sorted."""
    position = 0
    for total in totals:
        while position < len(ranges) and ranges[position][1] < total:
            position += 1
        if position == len(ranges) or ranges[position][0] > total:
            yield total


def _as_ranges(numbers: Iterable[int]) -> str:
    """Writes 3, 4, 5 and 9 as `3 to 5, 9`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    shown = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES_SHOWN]]
    return ", ".join(shown) + (" and more" if len(runs) > len(shown) else "")


CHECKS = (DocumentCheck(_find),)
