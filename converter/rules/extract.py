"""Extracts the rules of a run: each text is read alone, and the results are joined."""

from collections.abc import Iterable

from converter.facts import Text, TextFact
from converter.model import Fault, Passage
from converter.rules.join import join
from converter.rules.records import Rule
from converter.rules.statements import Extraction, Statement


@TextFact
def extraction(text: Text) -> Extraction | tuple[()]:
    """Reads one passage, in a worker if there is one. Gives the empty tuple if it states nothing, as most do."""
    # The grammar is slow to load, and a run that finds every text in the cache does not need it.
    from converter.rules.reading import extract

    found = extract(text.html, text.title)
    return found if any(found) else ()


def statements_in(passage: Passage) -> tuple[Statement, ...]:
    found = extraction(passage)
    return found.statements if found else ()


def rules_in(passages: Iterable[Passage]) -> tuple[list[Rule], list[Fault]]:
    """Extracts the rules in reading order, without line numbers. Each formula that cannot be read becomes a fault."""
    return join((passage, found) for passage in passages if (found := extraction(passage)))
