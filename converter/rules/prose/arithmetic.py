"""The grammar of a value in words and signs: "10 plus half your Wits (rounded down), to a maximum of 20".

It reads as far as it can and says where it stopped. Whether that was the whole of a rule is for its callers to judge.
"""

from fractions import Fraction

from converter.arithmetic.expression import Binary, Call, Expression, Negate, Number, Variable, variables_of
from converter.arithmetic.notation import TIME_UNITS, UNITS
from converter.rules.prose.combinations import addends, combined, total_of
from converter.rules.prose.notes import Phrase, note_at
from converter.rules.prose.nouns import is_verb, noun_at
from converter.rules.prose.operands import HIGHER, LOWER, Operands
from converter.rules.prose.qualifiers import qualifier_end
from converter.rules.prose.words import ORDINALS

_PLUS = (
    r"(?:, )?(?:and )?(?:\+ (?:/ - )?|± |plus (?:or minus )?|added to |combined with "
    r"|(?:increased|modified) by (?!this ))"
)
_GROWS = r"(?:, )?and (?:increases|rises|goes up|improves) by (?=(?:\+ )?# (?:\w+ )?(?:per|for) )"
_MINUS = r"(?:, )?(?:and )?(?:minus |less (?!than )|reduced by |decreased by )|- "
_TIMES = r"\* |times (?!per |a |each |equal |between )|multiplied (?:by|with) "
_DIVIDED = r"/ |divided by "
_ALL_OF_IT = r"(?:, )?(?:and |then |all |(?:with )?the (?:total|result|sum) )*"
_EACH = r"(?:per|for (?:each|every)) "
_WHICHEVER = (
    rf"(?:[,(—-] )?(?:whichever|whatever|(?:use|using|take|choose) (?:the|whichever)) (?:\w+ ){{0,3}}?(?:{HIGHER}"
    rf"|{LOWER})(?:\) )?|(?:[,(] )?if (?:(?:it|that) is )?(?:{HIGHER}|{LOWER})(?!than )(?:\) )?"
)
_GATHERED = r"(?:, )?(?:added together|combined|averaged) (?!with )"
_IN_SOME_CASES = r"(?:if|when|while|against) (?!any|app)"
_FULL = r"(?:full|complete|whole) "
_OR_PART = r"(?:[,(] )?or (?:part|fraction|portion) (?:thereof )?(?:[,)] )?"
_NO_COUNT = ("day", "round", "turn", "hour", "week", "point")
_POSTFIXES = {"squared": ("**", 2), "²": ("**", 2), "cubed": ("**", 3), "³": ("**", 3)}
_POSTFIXES |= {"halved": ("/", 2), "doubled": ("*", 2), "tripled": ("*", 3)}


class Arithmetic(Operands):
    def _value(self, start: int) -> Phrase | None:
        value = self._gathered(start) or self.product(start)
        while value and (longer := self._addition(value) or self._choice(value) or self._afterthought(value)):
            value = longer
        return value

    def _gathered(self, start: int) -> Phrase | None:
        """As in "Wits and Grace added together"."""
        items = self.listed(start) if self.sentence.has(_GATHERED, start) else []
        if not items[1:] or not (end := self.sentence.match(_GATHERED, items[-1].end)):
            return None
        whole = combined("mean" if self.sentence[end - 1].word == "averaged" else "sum", self.share_noun(items))
        return Phrase(whole, end) if whole else None

    def sum(self, start: int) -> Phrase | None:
        """Terms joined by plus and minus, with no comma and no note."""
        value = self.product(start)
        while value and self.sentence[value.end].word in ("+", "-", "plus", "minus"):
            if not (term := self.product(value.end + 1)):
                break
            sign = "+" if self.sentence[value.end].word in ("+", "plus") else "-"
            value = Phrase(Binary(sign, value.expression, term.expression), term.end)
        return value

    def _addition(self, value: Phrase) -> Phrase | None:
        sentence = self.sentence
        sign, at = "+", sentence.match(f"{_PLUS}|{_GROWS}", value.end)
        if not at:
            sign, at = "-", sentence.match(_MINUS, value.end)
        term = self.product(at) if at else None
        if not at or not term or (sentence[at - 1].word == "-" and self._is_after_a_dash(at, term)):
            return None
        if sentence[value.end].word == "," and sentence.match(_IN_SOME_CASES, term.end):
            return None  # ", plus 2 if you are mounted" is no part of the base rule
        if sentence[at - 2].word == "modified" and not self.names_a_term(term):
            return None  # ", modified by cover"
        if whole := self._scaled_whole(value, sign, term):
            return whole
        terms = [term]
        if sentence[at - 1].word in ("plus", "minus"):
            terms = self.further_terms(term)
        expression = value.expression
        for addend in self.share_noun(terms):
            expression = Binary(sign, expression, addend)
        return Phrase(expression, terms[-1].end)

    def _is_after_a_dash(self, at: int, term: Phrase) -> bool:
        """Whether a "-" was punctuation, with a new clause after it."""
        names = variables_of(term.expression)
        is_prose = isinstance(term.expression, Variable) and not self.nouns[names[0]].is_term
        is_short = term.end == at + 1 and self.sentence[term.end].kind != "word"
        is_left_side = self.sentence[term.end].word == "=" and not self.sentence.has("= ", 0, at)
        return (is_prose and not is_short) or (bool(names) and is_verb(self.sentence, term.end) and not is_left_side)

    def _scaled_whole(self, value: Phrase, sign: str, term: Phrase) -> Phrase | None:
        """In "Wits minus 10 divided by 2" and "Wits + Grace divided by 2", the words apply to the whole sum."""
        match term.expression:
            case Binary("*" | "/" as scale, Number() | Variable() as last, Number(factor) as by):
                if not self.sentence.match(r"(?:divided|multiplied) by # ", term.end - 3):
                    return None
                terms = addends(value.expression)
                are_names = all(isinstance(part, Variable) for part in terms)
                is_average = scale == "/" and factor == len(terms) + 1
                is_symbolic = self.sentence[value.end].word == "+"
                if are_names and (isinstance(last, Number) or is_average or is_symbolic):
                    return Phrase(Binary(scale, Binary(sign, value.expression, last), by), term.end)
        return None

    def _choice(self, value: Phrase) -> Phrase | None:
        """As in "A or B, whichever is higher"."""
        at = self.sentence.match(r"(?:, )?or |\( or ", value.end)
        other = self.value(at) if at and self.sentence.has(_WHICHEVER, at) else None
        if not other or not (end := self.sentence.match(_WHICHEVER, other.end)):
            return None
        function = "max" if self.sentence.has(HIGHER, other.end, end) else "min"
        match value.expression, other.expression:
            case Binary("+" | "-" as sign, rest, Variable() as last), Variable():
                options = self.share_noun([Phrase(last, value.end), other], alternatives=True)
                return Phrase(Binary(sign, rest, Call(function, tuple(options))), end)
        return Phrase(Call(function, tuple(self.share_noun([value, other], alternatives=True))), end)

    def _afterthought(self, value: Phrase) -> Phrase | None:
        """A note, or an operation on all that went before: ", divided by 2"."""
        if note := note_at(self.sentence, value, self.sum):
            return note
        at = self.sentence.skip(_ALL_OF_IT, value.end)
        if self.sentence[at].word in _POSTFIXES and self.sentence.match(f"{_IN_SOME_CASES}|(?:for|on|in) ", at + 1):
            return None  # ", doubled for giants"
        return self._scaling(Phrase(value.expression, at))

    def product(self, start: int) -> Phrase | None:
        value = self.factor(start)
        while value and (longer := self._scaling(value) or self._rate(value)):
            value = longer
        return value

    def _scaling(self, value: Phrase) -> Phrase | None:
        sentence = self.sentence
        if postfix := _POSTFIXES.get(sentence[value.end].word):
            return Phrase(Binary(postfix[0], value.expression, Number(Fraction(postfix[1]))), value.end + 1)
        for sign, pattern in (("*", _TIMES), ("/", _DIVIDED)):
            if not (at := sentence.match(pattern, value.end)):
                continue
            if sign == "/" and sentence[at].word in TIME_UNITS:
                return Phrase(value.expression, at + 1)
            if sentence[value.end].word == "/" and (rate := self._rate(value)):
                return rate
            if factor := self.factor(at):
                return Phrase(Binary(sign, value.expression, factor.expression), factor.end)
        return None

    def _rate(self, value: Phrase) -> Phrase | None:
        """As in "1 for every 10 full points of Wits", "5 ft./2 levels"."""
        sentence = self.sentence
        is_slashed = sentence[value.end].word == "/" and sentence.match(
            r"(?:# )?(?:\w+ )?(?:levels?|ranks?) ", value.end + 1
        )
        is_slashed = is_slashed and (
            sentence[value.end - 1].word in UNITS | {"min"} or sentence[value.end - 1].value == 1
        )
        start = value.end + 1 if is_slashed else sentence.match(_EACH, value.end)
        amount = value.expression.operand if isinstance(value.expression, Negate) else value.expression
        rate = self.for_each(amount, start) if start and isinstance(amount, Number) else None
        return Phrase(Negate(rate.expression), rate.end) if rate and amount is not value.expression else rate

    def for_each(self, amount: Number, start: int) -> Phrase | None:
        """`amount` for each of the "10 full points of Wits" at `start`."""
        sentence = self.sentence
        at = sentence.skip(_FULL, start)
        step = sentence[at].value or Fraction(1)
        at = sentence.skip(f"(?:# )?(?:{_FULL})?(?:(?:points?|dots?|%) (?:{_OR_PART})?(?:of|in) |of )?", at)
        is_single = step == 1 and sentence.match("per (?!additional |extra )", start - 1) is not None
        if not (counted := self._counted(at, is_single=is_single)):
            return None
        count, end = counted
        if step != 1:
            count = Binary("/", count, Number(step))
        end = sentence.skip(_OR_PART, end)
        if sentence.has(_OR_PART, start, end):
            count = Call("ceil", (count,))
        elif sentence.has(_FULL, start, at):
            count = Call("floor", (count,))
        return Phrase(count if amount.value == 1 != step else Binary("*", amount, count), end)

    def _counted(self, start: int, *, is_single: bool) -> Phrase | None:
        """As in "levels", "levels beyond the first", "points by which A exceeds B"."""
        sentence = self.sentence
        if sentence.match(r"\w+ by which ", start):
            return self.excess(start)
        if not (noun := noun_at(sentence, start, as_value=True)):
            return None
        at = sentence.match(r"(?:you have )?(?:above|beyond|over|after|past) (?:the )?(?:first (?=# ))?", noun.end)
        if (is_single and not (noun.is_term or at)) or noun.name.lower() in _NO_COUNT:
            return None
        count, token = Phrase(self.variable(noun), noun.end), sentence[at or -1]
        base = token.value or ORDINALS.get(token.word) or (token.word[:-2].isdecimal() and int(token.word[:-2]))
        if at and base:
            return Phrase(Binary("-", count.expression, Number(Fraction(base))), at + 1)
        return Phrase(count.expression, qualifier_end(sentence, count.end))

    def listed_sum(self, start: int) -> Phrase | None:
        """As in "your Wits and Grace modifiers"."""
        terms = self.listed(start)
        expression: Expression | None = total_of(self.share_noun(terms)) if terms else None
        return Phrase(expression, terms[-1].end) if expression else None
