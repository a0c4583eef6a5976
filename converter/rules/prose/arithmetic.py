"""The grammar of a value in words and signs: "10 plus half your Wits (rounded down), to a maximum of 20".

It reads as far as it can and says where it stopped. `remainder.completed` then judges whether that was all.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from converter import limits
from converter.arithmetic.expression import Binary, Call, Number, Variable
from converter.arithmetic.notation import TIME_UNITS
from converter.rules.prose import lexicon
from converter.rules.prose.combinations import Phrase, combined, joined, parts_of, with_number
from converter.rules.prose.lexicon import COMPARATIVE, EACH, HIGHER, POSTFIXES
from converter.rules.prose.notes import note_at
from converter.rules.prose.operands import operand_at
from converter.rules.prose.rates import rate_after
from converter.rules.prose.series import further_terms, listed, share_noun
from converter.rules.prose.tokens import Tokens

_ADDITIONS = {
    "+": rf"(?:, )?(?:\+ (?:/ - )?|± |(?:and (?:is )?(?!added ))?{lexicon.PLUS}(?:or minus )?(?!this ))"
    rf"|(?:, )?and (?:(?:increases|rises|goes up|improves) by |another |an additional )(?=(?:\+ )?# (?:\w+ )?{EACH})",
    "-": rf"(?:, )?(?:and (?:is )?)?{lexicon.MINUS}(?!(?:\w+ )?than )|- ",
}
_SCALINGS = {
    "*": rf"\* |{lexicon.TIMES_A_VALUE}",
    "/": rf"/ (?!{lexicon.Words(*TIME_UNITS)})|{lexicon.DIVIDED}"
    r"|(?<!# )over (?=# (?![a-z%])|# (?:plus|minus|rounded) )",
}
_ALL_OF_IT = r"(?:, )?(?:and |then |all |(?:with )?the (?:total|result|sum) )*"
_WHICHEVER = (
    rf"(?:[,(—-] )?(?:whichever|whatever|(?:use|using|take|choose) (?:the|whichever)) (?:\w+ ){{0,3}}?{COMPARATIVE}"
    rf"(?:\) )?|(?:[,(] )?if (?:(?:it|that) is )?{COMPARATIVE}(?!than )(?:\) )?"
)
_GATHERED = rf"(?:, )?(?:{lexicon.GATHERED}(?!with )|(?:and |then )*add(?:ing)? (?:them|the #)(?: together| up)? )"
# ", +2 XP" is another thing, and ", plus 20%" may be a share of the whole.
_NO_TERM = r", \+ # (?!per |for )[a-z]{2,3} (?!per |for )|(?<!% ), plus # % (?!of |per |for )"
_SMALLEST_SHARE = 25
"""In "Luck x 5%" the sign is a unit. From this number on, as in "Price x 50%", it makes a share."""


class Sentence(Tokens):
    """A sentence whose values can be read. Readings are remembered and their depth is bounded, so none is slow."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._readings: dict[tuple[object, int], Phrase | None] = {}
        self._depth = 0

    def value(self, start: int) -> Phrase | None:
        """Reads the longest value that starts at a token."""
        return self._remembered(Sentence._value, start)

    def factor(self, start: int) -> Phrase | None:
        return self._remembered(operand_at, start)

    def _remembered(self, read: Callable[["Sentence", int], Phrase | None], start: int) -> Phrase | None:
        if (read, start) not in self._readings and self._depth < limits.FORMULA_DEPTH:
            self._depth += 1
            self._readings[read, start] = read(self, start)
            self._depth -= 1
        return self._readings.get((read, start))

    def _value(self, start: int) -> Phrase | None:
        value = self._gathered(start) or self.product(start)
        return self.continued(value) if value else None

    def continued(self, value: Phrase) -> Phrase:
        """Reads on through the terms, choices and notes that follow a value."""
        while value.end < len(self) and not self.match(lexicon.SPECIAL_CASE, value.end):
            if not (longer := self._addition(value) or self._choice(value) or self._afterthought(value)):
                break
            value = longer
        return value

    def _gathered(self, start: int) -> Phrase | None:
        """Reads "Wits and Grace added together"."""
        items = listed(self, start) if self.has(_GATHERED, start) else []
        if not items or not (end := self.match(_GATHERED, items[-1].end)):
            return None
        whole = combined("mean" if self[end - 1].word == "averaged" else "sum", share_noun(items))
        return Phrase(whole, end) if whole else None

    def sum(self, start: int) -> Phrase | None:
        """Reads terms that are joined by plus and minus, with no comma and no note."""
        value = self.product(start)
        while value and (at := self.match("[-+] |plus |minus ", value.end)) and (term := self.product(at)):
            sign = "+" if self[value.end].word in ("+", "plus") else "-"
            value = Phrase(Binary(sign, value.expression, term.expression), term.end)
        return value

    def _addition(self, value: Phrase) -> Phrase | None:
        for sign, pattern in _ADDITIONS.items():
            at = self.match(pattern, value.end)
            if at and (term := self.product(at)) and self._is_a_term(value, at, term):
                terms = further_terms(self, term) if self[at - 1].word in ("plus", "minus", "add") else [term]
                whole = Phrase(joined(sign, [value.expression, *share_noun(terms)]), terms[-1].end)
                return self._scaled_whole(value, sign, term) or whole
        return None

    def _is_a_term(self, value: Phrase, at: int, term: Phrase) -> bool:
        """Whether what follows a plus or a minus is part of the sum."""
        is_in_a_roll = self.match(rf"§ [-+] # (?:\w+ ){{1,4}}{EACH}", at - 2) and self.touches(at - 1)
        if self.match(_NO_TERM, value.end) or is_in_a_roll:  # all of "1d6+1 harm per rank" may be for each rank
            return False
        if self[at - 2].word in ("modified", "adjusted"):
            return term.names_a_term and not self.has("table |chart ", at)  # not ", modified by cover"
        is_a_plain_phrase = term.noun and not term.names_a_term and self[at + 1].kind == "word"
        return not (self[at - 1].word == "-" and is_a_plain_phrase)  # after a dash

    def _scaled_whole(self, value: Phrase, sign: str, term: Phrase) -> Phrase | None:
        """Applies the words in "Wits minus 10 divided by 2" and "Wits + Grace divided by 2" to the whole sum."""
        terms, is_in_words = parts_of(value.expression), self.match(r"(?:divided|multiplied) by # ", term.end - 3)
        match term.expression:
            case Binary(scale, Number() | Variable() as last, Number(factor) as by) if is_in_words:
                is_meant = isinstance(last, Number) or factor == len(terms) + 1 or self[value.end].word == "+"
                if is_meant and all(isinstance(part, Variable) for part in terms):
                    return Phrase(Binary(scale, Binary(sign, value.expression, last), by), term.end)
        return None

    def _choice(self, value: Phrase) -> Phrase | None:
        """Reads "A or B, whichever is higher"."""
        at = self.match(r"(?:, )?or |\( or ", value.end)
        other = self.value(at) if at and self.has(_WHICHEVER, at) else None
        if not other or not (end := self.match(_WHICHEVER, other.end)):
            return None
        function = "max" if self.has(str(HIGHER), other.end, end) else "min"
        match value.expression, other.expression:
            case Binary("+" | "-" as sign, rest, Variable() as last), Variable():
                options = share_noun([Phrase(last, value.end), other])
                return Phrase(Binary(sign, rest, Call(function, tuple(options))), end)
        return Phrase(Call(function, tuple(share_noun([value, other]))), end)

    def _afterthought(self, value: Phrase) -> Phrase | None:
        """Reads a note, or an operation on all that went before: ", divided by 2"."""
        if note := note_at(self, value):
            return note
        return self._scaling(Phrase(value.expression, self.skip(_ALL_OF_IT, value.end)))

    def product(self, start: int) -> Phrase | None:
        value = self.factor(start)
        while value and value.end < len(self) and (longer := rate_after(self, start, value) or self._scaling(value)):
            value = longer
        return value

    def _scaling(self, value: Phrase) -> Phrase | None:
        if postfix := POSTFIXES.get(self[value.end].word):
            return Phrase(with_number(value.expression, *postfix), value.end + 1)
        for sign, pattern in _SCALINGS.items():
            at = self.match(pattern, value.end)
            may_mean_per = at and self.touches(at) and self.match("# / [a-z]+ ", value.end - 1)  # "3/Bolt"
            if at and (not may_mean_per or self.has("= |equals? ")) and (factor := self.factor(at)):
                percentage = self[at].value if self.match("# % ", at) == factor.end else 0
                by = Number(Fraction(percentage) / 100) if percentage >= _SMALLEST_SHARE else factor.expression
                return Phrase(Binary(sign, value.expression, by), factor.end)
        return None


sentence_of = lru_cache(maxsize=2_000)(Sentence)
"""Gives equal sentences one reading, since a system repeats many."""
