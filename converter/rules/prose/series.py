"""Reads several values in a row: "A, B and C", "A/B", "your Might and Grace modifiers"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from converter.arithmetic.expression import Expression
from converter.rules.prose.combinations import Phrase, variable
from converter.rules.prose.lexicon import CLASSIFIERS, DETERMINERS, MEASURES, NOTE_WORD, STEPS, Words
from converter.rules.prose.nouns import Noun, has_verb, is_verb

if TYPE_CHECKING:
    from converter.rules.prose.arithmetic import Sentence

_VERBS = Words(*(verb for verbs in STEPS.values() for verb in verbs - MEASURES))
_SEPARATOR = f"(?:(?:, )?(?:and|or|&) |, )(?!{NOTE_WORD}|then |drop|ignor|{_VERBS})"
_NEXT_TERM = r"(?:, )?and |, |\w+ed (?:\w+ ){1,8}?and (?=your |their )"  # "the stat | used for it and | your rank"
_ANY = r"any (?:\w+ ){1,3}(?:[,)] |$)"  # "and any cover"
_IN_SEVERAL = r"(?:\w+ ){1,3}in the \w+ , \w+ , "  # "your levels in the bard, cleric, and druid classes"
_BASIS = r"based on (?:\S+ ){2,6}$"  # "a bonus based on your clan and | rank"
_SPELLED_OUT = r"(?:(?:all )?(?:the|your|their) (?:# )?(?:[a-z]+ )?[a-z]+s )?\( (?=[^()]*\) )"


def listed(sentence: Sentence, start: int) -> list[Phrase]:
    """Reads "A, B and C", also in "your three wards (A, B and C)"."""
    inside = sentence.match(_SPELLED_OUT, start)
    items = _items(sentence, inside) if inside else []
    if items[1:] and sentence[items[-1].end].word == ")":
        return [*items[:-1], items[-1]._replace(end=items[-1].end + 1)]
    return _items(sentence, start)


def _items(sentence: Sentence, start: int) -> list[Phrase]:
    """Reads the items. An operation after the last belongs to the whole, unless the first has one too."""
    first, first_operand = sentence.sum(start), sentence.factor(start)
    if not first or sentence.match(_IN_SEVERAL, start):
        return []
    items, is_last = [first], False
    while (at := sentence.match(_SEPARATOR, items[-1].end)) and (item := sentence.factor(at)):
        is_closed = is_last and (sentence[items[-1].end].word == "," or not item.names_a_term)
        if is_closed or _is_a_clause(sentence, at, item):
            break
        is_last = sentence[at - 1].word != ","
        items.append(item if is_last and first == first_operand else sentence.sum(at) or item)
    return items


def _is_a_clause(sentence: Sentence, start: int, item: Phrase) -> bool:
    """Whether what looked like the next item is "and your Pace drops" or "and consult the table"."""
    noun = item.noun
    if noun and not noun.is_term and noun.end == start + 1 and sentence[noun.end].word in DETERMINERS | {"it", "them"}:
        return True
    return is_verb(sentence, item.end) and has_verb(sentence, 0, start)


def further_terms(sentence: Sentence, first: Phrase) -> list[Phrase]:
    """Reads the rest of "plus A, B and C" after "plus A"."""
    terms = [first]
    while at := sentence.match(_NEXT_TERM, terms[-1].end):
        term = sentence.product(at)
        is_a_value = term and sentence[at].kind == "word" and (term.names_a_term or sentence.match(_ANY, at))
        if not term or not is_a_value or is_verb(sentence, term.end) or sentence.match("equal |of |: |# ", term.end):
            break
        terms.append(term)
        if sentence[at - 1].word == "and":
            return [first] if sentence.has(_BASIS, 0, at) else terms
    return [first]


def share_noun(items: Sequence[Phrase]) -> list[Expression]:
    """Lists the items' values. In "Might and Grace modifiers" or "Might or Grace modifier", each gets the last word."""
    expressions = [item.expression for item in items]
    nouns = [item.noun for item in items]
    bare = {index: noun for index, noun in enumerate(nouns[:-1]) if noun and noun.words[-1].lower() not in MEASURES}
    last = nouns[-1] if bare else None
    if not last or (shared := _shared_word(last)) is None:
        return expressions
    owners = next(iter(bare.values())).owners
    bare[len(items) - 1] = last._replace(words=last.words[:-1])
    for index, noun in bare.items():
        expressions[index] = variable(noun._replace(words=noun.words + shared, owners=noun.owners or owners))
    return expressions


def _shared_word(last: Noun) -> tuple[str, ...] | None:
    """Returns the word that all items share, in the singular. "Characteristics" is shared, and no part of a name."""
    head = last.words[-1].lower()
    if len(last.words) < 2 or head not in MEASURES - {"points"}:
        return None
    if head in CLASSIFIERS:
        return ()
    return ("bonus" if head.startswith("bonus") else head.removesuffix("s"),)
