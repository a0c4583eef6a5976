"""Parses a roll formula by the grammar of Foundry 12 and later.

    sum     = product { ("+" | "-") product }
    product = signed { ("*" | "/" | "%") signed }
    signed  = { "+" | "-" } term [ "[" flavor "]" ]
    term    = name "(" [ sum { "," sum } ] ")"
            | [ amount ] "d" ( amount | letter ) modifiers
            | "{" sum { "," sum } "}" modifiers
            | amount
    amount  = number | reference | "(" sum ")"

No space is allowed inside dice, or before a flavor. Foundry parses any other word too, but then fails to roll it, so
here a word is an error except as the argument of a system's own function.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn

from converter import limits
from converter.arithmetic.expression import FormulaError
from converter.arithmetic.names import word_set
from converter.arithmetic.rolls.functions import CORE_FUNCTIONS
from converter.arithmetic.rolls.references import REFERENCE, references_in
from converter.arithmetic.rolls.terms import DiceTerm, Extension, Modifier, Operation, Pool, Roll, Term, Text

MOST_DICE = 999
"""Foundry refuses to roll more dice than this in one term."""

_CORE_DICE = ("f", "c")
_CORE_MODIFIERS = word_set("r rr x xo k kh kl d dh dl min max even odd cs cf df sf ms c")
_LONGEST_FIRST = "|".join(sorted(_CORE_MODIFIERS, key=len, reverse=True))
_CORE_MODIFIER = re.compile(_LONGEST_FIRST)
_FOREIGN_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/"}
_CLOSERS = {"(": ")", "{": "}"}

_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_FUNCTION = re.compile(r"(?![dD]\()([A-Za-z_$][\w$]*)\(", re.ASCII)
_DICE_WITHOUT_COUNT = re.compile(r"[dD](?:[0-9(@%]|[A-Za-z]\b)")
_WORD = re.compile(r"(?:@\{[\w.-]+\}|@[\w.-]+|[^\s(){}\[\]+*/,−–—×÷-])+")
_MODIFIER = re.compile(r"(@[\w.{}-]+)|([A-Za-z]+)((?:@[\w.{}-]+|[^A-Za-z])*)|[^A-Za-z@]+")
_FLAVOR = re.compile(r"\[([^\[\]]*)\]")


@lru_cache(maxsize=4096)
def parse_roll(formula: str) -> Roll:
    """Parses a formula. Raises `FormulaError`, with the cause and its offset, for one that Foundry cannot roll."""
    if len(formula) > limits.FORMULA_LENGTH:
        raise FormulaError(f"it is over the limit of {limits.FORMULA_LENGTH} characters")
    if not formula.strip():
        raise FormulaError("it is empty")
    return _Parser(formula).roll()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0
        self.operations = 0
        self.allows_words = False
        self.dice: list[DiceTerm] = []
        self.flavors: list[str] = []
        self.extensions: list[Extension] = []

    def roll(self) -> Roll:
        term = self._sum()
        if self._next_character():
            self._fail_after_value()
        return Roll(term, tuple(self.dice), references_in(self.text), tuple(self.flavors), tuple(self.extensions))

    def _character(self) -> str:
        return self.text[self.at : self.at + 1]

    def _next_character(self) -> str:
        """Skips spaces, and gives the character after them."""
        self._take(_SPACE)
        return self._character()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _operation(self, name: str, *operands: Term) -> Operation:
        self.operations += 1
        if self.operations > limits.FORMULA_OPERATORS:
            raise FormulaError(f"it is over the limit of {limits.FORMULA_OPERATORS} operations", self.at)
        return Operation(name, operands)

    def _sum(self) -> Term:
        term = self._product()
        while (sign := self._next_character()) in ("+", "-"):
            self.at += 1
            term = self._operation(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._signed()
        while (sign := self._next_character()) in ("*", "/", "%"):
            self.at += 1
            term = self._operation(sign, term, self._signed())
        return term

    def _signed(self) -> Term:
        is_negative = False
        while (sign := self._next_character()) in ("+", "-"):
            self.at += 1
            is_negative ^= sign == "-"
        term = self._term()
        self._flavor()
        return self._operation("-", 0, term) if is_negative else term

    def _flavor(self) -> None:
        start = self.at
        if self._character() != "[":
            return
        flavor = self._take(_FLAVOR)
        if not flavor:
            raise FormulaError('"[" is never closed', start)
        if not flavor[1]:
            raise FormulaError("the square brackets are empty", start)
        self.flavors.append(flavor[1])

    def _term(self) -> Term:
        start = self.at
        if self._character() == "{":
            return Pool(self._bracketed(), self._modifiers())
        if function := _FUNCTION.match(self.text, start):
            return self._call(function[1])
        if _DICE_WITHOUT_COUNT.match(self.text, start):
            return self._dice(1, start)
        amount = self._amount()
        if amount is None:
            return self._word()
        if self._character() in ("d", "D"):
            return self._dice(amount, start)
        if self._character() == "@":
            # The value of the reference can be the rest of the dice, as in `2@scale.die`.
            self._take(_WORD)
            return Text(self.text[start : self.at])
        return amount

    def _amount(self) -> Term | None:
        start = self.at
        if number := self._take(_NUMBER):
            return Fraction(number[0]) if "." in number[0] else int(number[0])
        if reference := self._take(REFERENCE):
            return Text(reference[0])
        if self._character() != "(":
            return None
        members = self._bracketed()
        if len(members) > 1:
            raise FormulaError("these brackets have a comma, but no function before them", start)
        self._flavor()
        return members[0]

    def _call(self, name: str) -> Term:
        start, allowed_words = self.at, self.allows_words
        if name not in CORE_FUNCTIONS:
            self.extensions.append(Extension("function", name, self.at))
            self.allows_words = True
        self.at += len(name)
        if self.text.startswith("()", self.at):
            self.at += 2
            arguments: tuple[Term, ...] = ()
        else:
            arguments = self._bracketed()
        self.allows_words = allowed_words
        if _DICE_WITHOUT_COUNT.match(self.text, self.at):
            raise FormulaError(f'the number of dice needs brackets of its own, as in "({name}(...))d6"', start)
        return self._operation(name, *arguments)

    def _bracketed(self) -> tuple[Term, ...]:
        """Reads an opening bracket, one or more sums with commas between them, and the closing bracket."""
        start, opener = self.at, self._character()
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise FormulaError(f"its brackets are nested over the limit of {limits.FORMULA_DEPTH}", start)
        self.at += 1
        members = [self._sum()]
        while self._next_character() == ",":
            self.at += 1
            members.append(self._sum())
        if not self._character():
            raise FormulaError(f'"{opener}" is never closed', start)
        if self._character() != _CLOSERS[opener]:
            self._fail_after_value()
        self.at += 1
        self.depth -= 1
        return tuple(members)

    def _dice(self, count: Term, start: int) -> Term:
        if isinstance(count, int) and count > MOST_DICE:
            raise FormulaError(f"Foundry rolls at most {MOST_DICE} dice at once", start)
        self.at += 1
        amount = self._amount()
        faces = self._die_letter(start) if amount is None else amount
        term = DiceTerm(count, faces, self._modifiers())
        self.dice.append(term)
        return term

    def _die_letter(self, start: int) -> str:
        letter = self._character().lower()
        if letter == "%":
            raise FormulaError('Foundry has no "d%": write "d100"', start)
        if not "a" <= letter <= "z":
            raise FormulaError(f'the dice "{self.text[start : self.at]}" have no number of sides', start)
        self.at += 1
        if self._take(_NUMBER):
            raise FormulaError(f'the dice "{self.text[start : self.at]}" are mistyped', start)
        if letter not in _CORE_DICE:
            self.extensions.append(Extension("die", letter, self.at - 1))
        return letter

    def _modifiers(self) -> tuple[Modifier, ...]:
        start = self.at
        if not self._take(_WORD):
            return ()
        modifiers = []
        for found in _MODIFIER.finditer(self.text, start, self.at):
            name = (found[2] or found[0]).lower()
            joined = _CORE_MODIFIER.findall(name)
            if name in _CORE_MODIFIERS or found[1]:
                modifiers.append(Modifier(name, found[3] or ""))
            elif "".join(joined) == name:
                # Foundry splits `xkh2` into `x` and `kh`, and drops the argument.
                modifiers += [Modifier(part, "") for part in joined]
            else:
                modifiers.append(Modifier(name, found[3] or ""))
                self.extensions.append(Extension("modifier", name, found.start()))
        return tuple(modifiers)

    def _word(self) -> Term:
        start, character = self.at, self._character()
        word = self._take(_WORD)
        if word and self.allows_words:
            return Text(word[0])
        if word:
            raise FormulaError(f'"{word[0]}" is not a number, dice or an @reference', start)
        self._refuse_foreign_sign()
        if character:
            raise FormulaError(f'a value is missing before "{character}"', start)
        last = len(self.text.rstrip()) - 1
        raise FormulaError(f'a value is missing after "{self.text[last]}"', last)

    def _refuse_foreign_sign(self) -> None:
        sign = self._character()
        if sign in _FOREIGN_SIGNS:
            raise FormulaError(f'Foundry does not know the sign "{sign}": write "{_FOREIGN_SIGNS[sign]}"', self.at)

    def _fail_after_value(self) -> NoReturn:
        """Explains why the text cannot go on as it does after a complete value."""
        self._refuse_foreign_sign()
        start, character = self.at, self._character()
        if character in ")}]":
            raise FormulaError(f'"{character}" closes nothing', start)
        if character == "[" and self.text[start - 1].isspace():
            raise FormulaError('there must be no space before "["', start)
        if not (character.isalnum() or character in "@({"):
            raise FormulaError(f'"{character}" is out of place', start)
        word = self._take(_WORD)
        raise FormulaError(f'an operator is missing before "{word[0] if word else character}"', start)
