"""Splits an equation into the terminals of its grammar. Most of what authors do differently is settled here."""

import re
from typing import NamedTuple
from unicodedata import normalize

from converter import limits
from converter.arithmetic.expression import FUNCTIONS, FormulaError
from converter.arithmetic.names import is_letter
from converter.arithmetic.notation import PLAIN_SIGNS, SUPERSCRIPTS, UNITS, VULGAR, rounding_in


class Terminal(NamedTuple):
    kind: str
    text: str
    start: int


_SIGNS = PLAIN_SIGNS | str.maketrans("–—", "--")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_KINDS = {"+": "ADD", "-": "ADD", "*": "MULTIPLY", "/": "MULTIPLY", "**": "_POWER", "^": "_POWER"}
_KINDS |= {",": "_COMMA", ";": "_COMMA"} | dict.fromkeys("([{", "_OPEN") | dict.fromkeys(")]}", "_CLOSE")
_ENDS_A_VALUE = frozenset(("NUMBER", "DICE", "NAME", "_CLOSE", "ROUNDING", "INNER_ROUNDING", "BOUND"))
_SYNONYMS = {"ceiling": "ceil", "minimum": "min", "maximum": "max", "máx": "max", "mín": "min"}
_SYNONYMS |= {"plafond": "ceil", "plancher": "floor", "techo": "ceil", "piso": "floor"}

_DICE = re.compile(r"(?:\d*[dD]|\d+[wWкК])(?:\d+|%)(?![^\Wx²³])")
_NUMBER = re.compile(rf"\d* ?[{VULGAR}]|\d{{1,3}}(?:[,\u00a0\u202f]\d{{3}})+(?!\d)|\d*[.,]\d+|\d+")
_ARGUMENT_NUMBER = re.compile(rf"\d* ?[{VULGAR}]|\d*\.\d+|\d+")
_DIGITS_IN_A_NAME = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+[^\W\d]*_")
_EXPONENT = re.compile(f"[{SUPERSCRIPTS}]+")
_TIMES = re.compile(r"x(?![a-z_])|X(?=\s*[\d(]|\s+\w)")
_JOINED_TIMES = re.compile(r"x\d+$")
_REMARK = re.compile(r"\(([^()+*/^]*)\)|\[([^\[\]+*/^]*)\]|,([^\d()+*/^,]+)$")
# Words that touch a roll, as in `3d8[+Boons, -Banes]`, say how it is rolled.
_ANNOTATION = re.compile(r"(?<=\S)\[[^\d\[\]]+\]")
_LIMIT_WORD = re.compile(r"(?:^|[,;])\s*(?:min|max)(?:imum)?\b\W+\w", re.IGNORECASE)
_BOUND = re.compile(r"\s*(m[ií]n|m[aá]x)\w*\.?:? (?:of |de |von )?\+?(-?\d+)\s*", re.IGNORECASE)
_SIGN_IN_A_REMARK = re.compile(r"\s-|-\s|-\d|\sx\s")
_SPACED_SIGN = re.compile(r"\s[-+*/]\s")


def terminals(equation: str) -> list[Terminal]:
    if len(equation) > limits.FORMULA_LENGTH:
        raise FormulaError(f"it is over the limit of {limits.FORMULA_LENGTH} characters")
    return _Lexer(equation.translate(_SIGNS).rstrip().removesuffix(".").removesuffix("。")).run()


class _Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.found: list[Terminal] = []
        self.open: list[tuple[int, bool]] = []
        """Each open bracket's offset, and whether commas separate arguments in it."""

    def run(self) -> list[Terminal]:
        while self.at < len(self.text):
            if self.text[self.at].isspace():
                self.at += 1
            elif not (self._follows_a_value() and self._suffix()):
                self._next()
        if self.open:
            start = self.open[-1][0]
            raise FormulaError(f'"{self.text[start]}" is never closed', start)
        return self.found

    def _follows_a_value(self) -> bool:
        return bool(self.found) and self.found[-1].kind in _ENDS_A_VALUE

    def _emit(self, kind: str, text: str, end: int) -> None:
        self.found.append(Terminal(kind, text, self.at))
        self.at = end

    def _suffix(self) -> bool:
        """Reads what can only follow a value: `x`, `²`, `%`, a remark, or the bracket of `2(Wits + 1)`."""
        character, previous = self.text[self.at], self.found[-1]
        if _TIMES.match(self.text, self.at):
            self._emit("MULTIPLY", "*", self.at + 1)
        elif exponent := _EXPONENT.match(self.text, self.at):
            self._emit("_POWER", "^", self.at)
            self._emit("NUMBER", normalize("NFKC", exponent[0]), exponent.end())
        elif character == "%" and previous.kind == "NUMBER":
            self.at += 1
            if self.text[self.at :].lstrip().startswith(("*", "x")):
                self._emit("MULTIPLY", "/", self.at)
                self._emit("NUMBER", "100", self.at)
        elif previous.kind == "DICE" and (annotation := _ANNOTATION.match(self.text, self.at)):
            self.at = annotation.end()
        elif self._remark():
            pass
        elif character == "(" and previous.kind in ("NUMBER", "_CLOSE"):
            self._emit("MULTIPLY", "*", self.at)
        else:
            return False
        return True

    def _remark(self) -> bool:
        """Reads words in brackets or after a last comma. They count only if they state a rounding or a bound."""
        remark = _REMARK.match(self.text, self.at)
        if not remark:
            return False
        words = remark[remark.lastindex or 0]
        rounding = rounding_in(words)
        bounds = [bound for part in re.split("[,;]", words) if (bound := _BOUND.fullmatch(part))]
        if not rounding and not bounds and not self._is_comment(remark):
            return False
        if len(_LIMIT_WORD.findall(words)) > len(bounds):
            raise FormulaError("this limit is not a number; write it as min(A, B) or max(A, B)", self.at)
        if rounding:
            is_inner = self.text[remark.end() :].lstrip().startswith(("*", "/", "x"))
            self._emit("INNER_ROUNDING" if is_inner else "ROUNDING", rounding, self.at)
        for bound in bounds:
            is_minimum = bound[1].lower().endswith("n")
            self._emit("BOUND", f"{'max' if is_minimum else 'min'} {bound[2]}", self.at)
        self.at = remark.end()
        return True

    def _is_comment(self, remark: re.Match[str]) -> bool:
        """Tells `Wits (see above)` from arithmetic such as `2(Wits)` and `(Wits - 1)`."""
        words = remark[remark.lastindex or 0]
        in_parentheses, after_comma = remark[1], remark[3]
        is_factor = in_parentheses and self.found[-1].kind == "NUMBER" and self.text[self.at - 1].isdigit()
        if is_factor or after_comma or _SIGN_IN_A_REMARK.search(words):
            return False
        return any(map(str.isalpha, words))

    def _next(self) -> None:
        text, at = self.text, self.at
        in_arguments = any(separates for _, separates in self.open)
        sign = "**" if text.startswith("**", at) else text[at]
        if sign in _KINDS:
            self._track_brackets(sign)
            self._emit(_KINDS[sign], sign, at + len(sign))
        elif roll := _DICE.match(text, at):
            self._emit("DICE", roll[0], roll.end())
        elif (number := (_ARGUMENT_NUMBER if in_arguments else _NUMBER).match(text, at)) and (
            not _DIGITS_IN_A_NAME.match(text, at)
        ):
            self._emit("NUMBER", number[0], number.end())
        elif is_letter(sign) or (sign == "@" and text[at + 1 : at + 2].isalpha()):
            self._word()
        else:
            raise FormulaError(f'"{sign}" has no meaning in a formula', at)

    def _track_brackets(self, sign: str) -> None:
        if sign in _CLOSERS:
            previous = self.found[-1][:2] if self.found else None
            separates = previous in (("FUNCTION", "min"), ("FUNCTION", "max")) and ";" not in self.text
            self.open.append((self.at, separates))
            if len(self.open) > limits.FORMULA_DEPTH:
                raise FormulaError(f"its brackets are nested over the limit of {limits.FORMULA_DEPTH}", self.at)
        elif sign in _CLOSERS.values() and (not self.open or _CLOSERS[self.text[self.open.pop()[0]]] != sign):
            raise FormulaError(f'"{sign}" closes nothing', self.at)

    def _word(self) -> None:
        end = self._end_of_word()
        word = self.text[self.at : end]
        previous = self.found[-1].kind if self.found else ""
        function = self._function_called(word, end) if previous != "NAME" else None
        if function:
            self._emit("FUNCTION", function, end)
        elif self.text.startswith("(", end) and _is_identifier(word):
            raise FormulaError(f'"{word}" is not one of the functions {", ".join(FUNCTIONS)}', self.at)
        elif previous in ("NUMBER", "DICE", "_CLOSE") and word.lower().rstrip(".") in UNITS:
            self.at = end
        else:
            self._add_to_name(word, end)

    def _end_of_word(self) -> int:
        """Finds where the word ends. In `Healthx2` that is before the `x`."""
        end = self.at + 1
        while end < len(self.text) and self._continues_a_word(end):
            end += 1
        word = self.text[self.at : end]
        times = _JOINED_TIMES.search(word)
        if times and times.start() and not _is_identifier(word):
            return self.at + times.start()
        return end

    def _function_called(self, word: str, end: int) -> str | None:
        function = _SYNONYMS.get(word.lower(), word.lower())
        if function in FUNCTIONS and self.text[end:].lstrip().startswith("("):
            return function
        return rounding_in(word) if self.text.startswith("(", end) else None

    def _add_to_name(self, word: str, end: int) -> None:
        kinds = [terminal.kind for terminal in self.found[-2:]]
        words = [word]
        # A number between two words belongs to the name, as in "Tier 2 Bonus".
        if kinds == ["NAME", "NUMBER"]:
            words.insert(0, self.found.pop().text)
        if self.found and self.found[-1].kind == "NAME":
            beginning = self.found.pop()
            words.insert(0, beginning.text)
            self.at = beginning.start
        name, rest = " ".join(words), self.text[end:].lstrip()
        # Translators spell a function out, as in "arrondi supérieur (A / 2)".
        spelled = rounding_in(name) if rest.startswith("(") and not _REMARK.match(rest) else None
        if spelled and spelled != "round":
            self._emit("FUNCTION", spelled, end)
        else:
            self._emit("NAME", name, end)

    def _continues_a_word(self, at: int) -> bool:
        before, character, after = self.text[at - 1], self.text[at], self.text[at + 1 : at + 2]
        if character == "-":
            # "Off-hand" is a word, and so is "Off-Hand" if the author puts spaces around real signs.
            is_compound = after.islower() or (before.islower() and bool(_SPACED_SIGN.search(self.text)))
            return before.isalpha() and after.isalpha() and is_compound
        return character in "_'.\u200c\u200d・" or (is_letter(character) and character not in SUPERSCRIPTS)


def _is_identifier(word: str) -> bool:
    return word.isascii() and word.islower()
