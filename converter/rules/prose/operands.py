"""What an operator works on: a number, dice, a name, a bracket, "half of ...", "the average of ..."."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction

from converter import limits
from converter.arithmetic.expression import (
    FUNCTIONS,
    Binary,
    Call,
    Expression,
    FormulaError,
    Negate,
    Number,
    Variable,
    variables_of,
)
from converter.arithmetic.names import variable_name
from converter.arithmetic.notation import TIME_UNITS, UNITS, dice
from converter.rules.prose.combinations import addends, combined, scaled
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import OPERATOR, Noun, is_content, is_verb, noun_at
from converter.rules.prose.qualifiers import qualifier_end
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import ANAPHORS, CLASSIFIERS, DENOMINATORS, DETERMINERS, MEASURES, MULTIPLES, NOTE_WORD

HIGHER = r"(?:higher|highest|greater|greatest|larger|largest|better|best|more|bigger) "
LOWER = r"(?:lower|lowest|lesser|least|less|smaller|smallest|worse|worst|fewer) "

_OF_THESE = r"(?:\w+ )?(?:of|among|between|from|out of) (?:either |both |the following : )?"
_ADJECTIVE = r"(?:(?:the|your|their|its|his|her|an?) )?"
_AGGREGATES = {
    "sum": (
        r"(?:the )?(?:sum total|sum|total|combination|combined (?:total|value)) of (?:both )?"
        rf"|{_ADJECTIVE}combined "
    ),
    "mean": rf"{_ADJECTIVE}(?:average|mean) {_OF_THESE}",
    "max": rf"{_ADJECTIVE}(?:{HIGHER}|maximum ){_OF_THESE}|whichever is (?:the )?{HIGHER}(?:of|[,:]) ",
    "min": rf"{_ADJECTIVE}(?:{LOWER}|minimum ){_OF_THESE}|whichever is (?:the )?{LOWER}(?:of|[,:]) ",
    "median": rf"{_ADJECTIVE}(?:middle|median) {_OF_THESE}",
    "difference": r"the difference (?:between|of) ",
    "product": r"the product of ",
}
_ANY_AGGREGATE = "|".join(_AGGREGATES.values())
_COUNTED = (
    r"(?:(?:\w+ ){1,2}?of (?:\w+ ){1,2}?|(?:[\w-]+ ){1,3}?)(?=(?:, )?(?:\+|plus|minus|multiplied"
    r"|times (?:your|their|its|the)|per(?! (?:day|hour|night|week|round|turn) )|for each|for every) )"
)


class Operands(ABC):
    """Each reading is remembered and their depth is bounded, so no sentence is slow or overflows the stack."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.nouns: dict[str, Noun] = {}
        """The phrase behind each variable."""
        self._readings: dict[tuple[str, int], Phrase | None] = {}
        self._depth = 0

    @abstractmethod
    def _value(self, start: int) -> Phrase | None: ...

    @abstractmethod
    def sum(self, start: int) -> Phrase | None: ...

    @abstractmethod
    def product(self, start: int) -> Phrase | None: ...

    def value(self, start: int) -> Phrase | None:
        """The longest value that starts at a token."""
        return self._remembered(self._value, start)

    def factor(self, start: int) -> Phrase | None:
        return self._remembered(self._power, start)

    def _remembered(self, read: Callable[[int], Phrase | None], start: int) -> Phrase | None:
        key = (read.__name__, start)
        if key not in self._readings and self._depth < limits.FORMULA_DEPTH:
            self._depth += 1
            self._readings[key] = read(start)
            self._depth -= 1
        return self._readings.get(key)

    def variable(self, noun: Noun) -> Variable:
        name = variable_name(" ".join((*noun.owners, *noun.words)))
        self.nouns[name] = noun
        return Variable(name)

    def nouns_of(self, value: Phrase) -> list[Noun]:
        return [self.nouns[name] for name in variables_of(value.expression)]

    def names_a_term(self, value: Phrase) -> bool:
        return any(noun.is_term for noun in self.nouns_of(value))

    def _power(self, start: int) -> Phrase | None:
        start = self.sentence.skip(
            r"(?:an? (?:number|amount|value|bonus) (?:of (?:\w+ ){1,3})?)?equal to |either |the (?:result|value) of ",
            start,
        )
        base = (
            self._part(start)
            or self._offset(start)
            or self._aggregate(start)
            or self.excess(start)
            or self._bracket(start)
            or self._atom(start)
        )
        if base and self.sentence[base.end].word == "^" and (exponent := self.factor(base.end + 1)):
            return Phrase(Binary("**", base.expression, exponent.expression), exponent.end)
        return base

    def _part(self, start: int) -> Phrase | None:
        """As in "half your level", "twice Wits", "a third of it", "50% of the price", "-2"."""
        sentence, token = self.sentence, self.sentence[start]
        if token.word in ("+", "-"):
            operand = self.factor(start + 1)
            return Phrase(Negate(operand.expression), operand.end) if operand and token.word == "-" else operand
        if (at := sentence.match("the tens digit of ", start)) and (whole := self.factor(at)):
            return Phrase(Call("floor", (scaled(whole.expression, Fraction(1, 10)),)), whole.end)
        if (at := sentence.match("the absolute value of ", start)) and (whole := self.factor(at)):
            return Phrase(Call("abs", (whole.expression,)), whole.end)
        if at := sentence.match(rf"(?:an? )?half (?:of )?|an? (?:{'|'.join(DENOMINATORS)}) of ", start):
            share = Fraction(1, DENOMINATORS[sentence[start + (token.word != "half")].word])
        elif token.word in MULTIPLES:
            share, at = Fraction(MULTIPLES[token.word]), start + 1
        elif at := sentence.match(r"# (?:%|percent) of ", start):
            share = token.value / 100
        elif (
            token.value.denominator > 1 and {".", ","}.isdisjoint(token.text) and sentence[start + 1].word not in UNITS
        ):
            share, at = token.value, sentence.skip("of ", start + 1)
        else:
            return None
        whole = self.factor(at) if sentence[at].kind != "sign" else None
        return Phrase(scaled(whole.expression, share), whole.end) if whole else None

    def _offset(self, start: int) -> Phrase | None:
        """As in "2 less than your Wits"."""
        at = self.sentence.match(rf"# (?:points? )?(?:{HIGHER}|{LOWER})than ", start)
        if not at or not (base := self.product(at)):
            return None
        sign = "+" if self.sentence.has(HIGHER, start, at) else "-"
        return Phrase(Binary(sign, base.expression, Number(self.sentence[start].value)), base.end)

    def _aggregate(self, start: int) -> Phrase | None:
        if not self.sentence.match(_ANY_AGGREGATE, start):
            return None
        kind, at = next((kind, at) for kind, words in _AGGREGATES.items() if (at := self.sentence.match(words, start)))
        is_bracketed = self.sentence[at].word == "(" and not self.factor(at)
        items = self._slashed(at) or self.listed(at + is_bracketed)
        if len(items) == 1 and kind in ("sum", "mean") and (whole := self.sum(at)):
            parts, end = addends(whole.expression), whole.end
        else:
            parts, end = self.share_noun(items, alternatives=kind in ("max", "min")), items[-1].end if items else at
        expression = combined(kind, parts) if len(parts) > 1 else None
        return Phrase(expression, end + is_bracketed) if expression else None

    def _slashed(self, start: int) -> list[Phrase]:
        """The names in "the best of | Wits/Grace/Might"."""
        items: list[Phrase] = []
        while (not items or self.sentence[start - 1].word == "/") and (noun := noun_at(self.sentence, start)):
            items.append(Phrase(self.variable(noun), noun.end))
            start = noun.end + 1
        return items if items[1:] else []

    def excess(self, start: int) -> Phrase | None:
        """As in "the amount by which A exceeds B"."""
        at = self.sentence.match(r"(?:the )?(?:number of )?\w+ by which ", start)
        more = self.sum(at) if at else None
        at = self.sentence.match("(?:exceeds|exceeded|beats?) ", more.end) if more else None
        less = self.sum(at) if at else None
        return Phrase(Binary("-", more.expression, less.expression), less.end) if more and less else None

    def _bracket(self, start: int) -> Phrase | None:
        function = self.sentence[start].word.replace("ceiling", "ceil")
        is_call = function in FUNCTIONS and self.sentence[start + 1].word == "("
        at = start + is_call
        if self.sentence[at].word != "(":
            return None
        arguments: list[Expression] = []
        while (not arguments or (is_call and self.sentence[at].word == ",")) and (inner := self.value(at + 1)):
            arguments.append(inner.expression)
            at = inner.end
        if self.sentence[at].word != ")" or (function in ("min", "max")) != (len(arguments) > 1):
            return None
        return Phrase(Call(function, tuple(arguments)) if is_call else arguments[0], self._unit_end(at + 1))

    def _atom(self, start: int) -> Phrase | None:
        sentence = self.sentence
        start = sentence.skip(
            r"(?:an?|the) (?=[#§] )|(?:m?cr|[$£€¥]) (?=# )|an (?:additional|extra) (?:\+ )?(?=# )"
            r"|(?:an?|the) (?:base|roll) of (?=[#§] )",
            start,
        )
        token = sentence[start]
        if token.kind == "dice":
            try:
                return Phrase(dice(token.text), self._counted_end(sentence.skip("roll ", start + 1)))
            except FormulaError:
                return None
        if token.kind == "number":
            number, after = Number(token.value), sentence[start + 1]
            is_coefficient = after.start == token.end and (after.word == "(" or after.text[:1].isupper())
            at = start + 1 if is_coefficient and after.word not in UNITS else sentence.match("# times ", start)
            if at and (factor := self.factor(at)):
                return Phrase(Binary("*", number, factor.expression), factor.end)
            return Phrase(number, self._counted_end(start + 1))
        noun = noun_at(sentence, start, as_value=True)
        if not noun or (token.word in ("this", "that") and noun.name in ANAPHORS):
            return None
        noun = self._with_alternative(noun)
        if sentence[noun.end + 1].word in TIME_UNITS and sentence.match(rf"per \w+ {OPERATOR}", noun.end):
            noun = noun._replace(words=(*noun.words, "per", sentence[noun.end + 1].text), end=noun.end + 2)
        is_a_verb = noun.end == 1 and not noun.is_measure and sentence[1].word in DETERMINERS  # "Set your Luck"
        return Phrase(self.variable(noun), noun.end if is_a_verb else qualifier_end(sentence, noun.end))

    def _with_alternative(self, noun: Noun) -> Noun:
        """As in "Might or Grace modifier" is one variable, where nothing says which of the two to take."""
        sentence = self.sentence
        is_slashed = sentence.match(r"/ \w+ mod(?:ifier)? ", noun.end) and not noun.words[1:]
        if not (is_slashed or sentence[noun.end].word == "or"):
            return noun
        if sentence.has(f"{HIGHER}|{LOWER}|maximum of |minimum of "):
            return noun
        other = noun_at(sentence, noun.end + 1, as_value=True)
        if not other or not (noun.is_capitalised and other.is_capitalised) or is_verb(sentence, other.end):
            return noun
        return noun._replace(words=(*noun.words, "or", *other.words), end=other.end)

    def _unit_end(self, at: int) -> int:
        """A raised digit after a unit is a footnote or part of the unit, and no power."""
        return self.sentence.skip("(?:pieces )?(?:[¹²³] )?", at + 1) if self.sentence[at].word in UNITS else at

    def _counted_end(self, at: int) -> int:
        """Past what a number counts, as in "6 hit points + Vigor"."""
        end = self.sentence.match(_COUNTED, at)
        if end and all(
            is_content(self.sentence, index) or self.sentence[index].word == "of" for index in range(at, end)
        ):
            return end
        return self._unit_end(at)

    def listed(self, start: int) -> list[Phrase]:
        """As in "A, B and C". An operation after the last belongs to the whole, unless the first has one too."""
        if spelled_out := self._spelled_out(start):
            return spelled_out
        items: list[Phrase] = []
        at: int | None = start
        is_last = False
        while at is not None:
            item, longer = self.factor(at), self.sum(at)
            if not item or not longer or (items and self._is_a_clause(at, item)):
                break
            if is_last and not self.names_a_term(item):
                break  # "A and B | and refreshes daily"
            is_last = bool(items) and self.sentence[at - 1].word in ("and", "or", "&")
            if not is_last or (isinstance(items[0].expression, Binary) and items[0].end > self._first_end(start)):
                item = longer
            items.append(item)
            at = None if is_last and self.sentence[item.end].word == "," else self._separator_end(item.end)
        return items

    def _spelled_out(self, start: int) -> list[Phrase]:
        """The items in "your three wards (Body, Mind and Soul)"."""
        at = self.sentence.match(r"(?:all )?(?:the|your|their) (?:# )?(?:[a-z]+ )?[a-z]+s \( (?=[^()]*\) )", start)
        items = self.listed(at) if at else []
        if not items[1:] or self.sentence[items[-1].end].word != ")":
            return []
        return [*items[:-1], items[-1]._replace(end=items[-1].end + 1)]

    def _is_a_clause(self, start: int, item: Phrase) -> bool:
        """Whether what looked like the next item is "and your Pace drops" or "and consult the table"."""
        noun = self.nouns[item.expression.name] if isinstance(item.expression, Variable) else None
        is_an_order = (
            noun
            and not noun.is_term
            and noun.end == start + 1
            and self.sentence[noun.end].word in DETERMINERS | {"it", "them"}
        )
        is_second_verb = is_verb(self.sentence, item.end) and any(is_verb(self.sentence, at) for at in range(start))
        return bool(is_an_order) or is_second_verb

    def _first_end(self, start: int) -> int:
        first = self.factor(start)
        return first.end if first else start

    def _separator_end(self, at: int) -> int | None:
        return self.sentence.match(f"(?:(?:, )?(?:and|or|&) |, )(?!{NOTE_WORD}|then |drop|ignor)", at)

    def further_terms(self, first: Phrase) -> list[Phrase]:
        """After "plus A", the rest of "plus A, B and C"."""
        terms = [first]
        while at := self.sentence.match("(?:, )?and |, ", qualifier_end(self.sentence, terms[-1].end, in_a_list=True)):
            term = self.product(at)
            noun = self.nouns.get(term.expression.name) if term and isinstance(term.expression, Variable) else None
            is_quantity = noun and (noun.is_measure or noun.words[-1][0].isupper())
            if not term or not (is_quantity or self.sentence.match(f"(?:half|twice) |{_ANY_AGGREGATE}", at)):
                break
            if is_verb(self.sentence, term.end) or self.sentence.match(r"equal |of |: |# ", term.end):
                break
            terms.append(term)
            if self.sentence[at - 1].word == "and":
                return terms
        return [first]

    def share_noun(self, items: Sequence[Phrase], *, alternatives: bool = False) -> list[Expression]:
        """In "Might and Grace modifiers" and "Might or Grace modifier", the last word belongs to each."""
        expressions = [item.expression for item in items]
        nouns = [self.nouns[item.name] if isinstance(item, Variable) else None for item in expressions]
        *others, last = nouns or [None]
        if not last or not others or len(last.words) < 2:
            return expressions
        head = last.words[-1].lower()
        is_plural = head.endswith("s") and head != "bonus"
        bare = [noun for noun in others if noun and noun.words[-1].lower() not in MEASURES]
        if head not in MEASURES or not (is_plural or alternatives) or head == "points" or not bare:
            return expressions
        singular = () if head in CLASSIFIERS else (head.removesuffix("es" if head == "bonuses" else "s" * is_plural),)
        shared = {noun: noun.words + singular for noun in bare} | {last: last.words[:-1] + singular}
        return [
            self.variable(noun._replace(words=shared[noun], owners=noun.owners or bare[0].owners))
            if noun and noun in shared
            else expression
            for noun, expression in zip(nouns, expressions, strict=True)
        ]
