"""Reads an equation, as an author writes it or as rules.json holds it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from converter import limits
from converter.arithmetic.expression import (
    Binary,
    Call,
    Expression,
    FormulaError,
    Negate,
    Number,
    Variable,
    format_expression,
    walk,
)
from converter.arithmetic.lexer import Terminal, terminals
from converter.arithmetic.names import variable_name
from converter.arithmetic.notation import dice, numeral, rounded

if TYPE_CHECKING:
    from lark import Lark, Token

_GRAMMAR = """
?sum: product
    | sum ADD product                       -> binary
    | sum ROUNDING                          -> rounding
    | sum BOUND                             -> bound
?product: signed
    | product MULTIPLY signed               -> binary
    | product INNER_ROUNDING                -> rounding
?signed: power
    | ADD signed                            -> sign
?power: atom
    | atom _POWER signed                    -> raised
?atom: NUMBER                               -> number
    | DICE                                  -> roll
    | NAME                                  -> variable
    | FUNCTION _OPEN sum (_COMMA sum)* _CLOSE -> call
    | _OPEN sum _CLOSE

%declare ADD MULTIPLY _POWER _OPEN _CLOSE _COMMA NUMBER DICE NAME FUNCTION ROUNDING INNER_ROUNDING BOUND
"""
_STARTS_A_VALUE = ("NUMBER", "DICE", "NAME", "FUNCTION", "_OPEN")


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Parses an equation. Raises `FormulaError`, with the place and the cause."""
    from lark import Token, UnexpectedToken

    found = terminals(text)
    if not found:
        raise FormulaError("it is empty")
    parser = _parser().parse_interactive()
    for terminal in found:
        try:
            parser.feed_token(Token(terminal.kind, terminal.text, terminal.start))
        except UnexpectedToken as error:
            raise FormulaError(_cause(terminal, "NUMBER" in error.expected), terminal.start) from None
    try:
        expression: Expression = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise FormulaError(f'a value is missing after "{found[-1].text}"', found[-1].start) from None
    check_size(expression)
    return expression


def check_size(expression: Expression) -> None:
    """Refuses a tree that is too deep to compute, or whose canonical text could not be read back."""
    if sum(isinstance(node, Binary | Call | Negate) for node in walk(expression)) > limits.FORMULA_OPERATORS:
        raise FormulaError(f"it is over the limit of {limits.FORMULA_OPERATORS} operations")
    text = format_expression(expression)
    if len(text) > limits.FORMULA_LENGTH:
        raise FormulaError(f"it is over the limit of {limits.FORMULA_LENGTH} characters")
    if max(accumulate((sign == "(") - (sign == ")") for sign in text)) > limits.FORMULA_DEPTH:
        raise FormulaError(f"its brackets are nested over the limit of {limits.FORMULA_DEPTH}")


def _cause(terminal: Terminal, wants_a_value: bool) -> str:
    if wants_a_value:
        return f'a value is missing before "{terminal.text}"'
    if terminal.kind in _STARTS_A_VALUE:
        return f'an operator is missing before "{terminal.text}"'
    return f'"{terminal.text}" is out of place'


def _roll(token: Token) -> Expression:
    try:
        return dice(token)
    except FormulaError as error:
        raise FormulaError(str(error), token.start_pos or 0) from None


def _variable(words: Token) -> Expression:
    name = variable_name(words)
    if [terminal.kind for terminal in terminals(name)] != ["NAME"]:
        raise FormulaError(f'"{words}" cannot be the name of a value', words.start_pos or 0)
    return Variable(name)


def _call(function: Token, *arguments: Expression) -> Expression:
    takes_several = function in ("min", "max")
    if takes_several != (len(arguments) > 1):
        wanted = "two or more values" if takes_several else "one value"
        raise FormulaError(f"{function} takes {wanted}", function.start_pos or 0)
    return Call(str(function), arguments)


def _bound(value: Expression, note: Token) -> Expression:
    function, limit = note.split()
    return Call(function, (value, Number(Fraction(limit))))


_BUILDERS: dict[str, Callable[..., Expression]] = {
    "binary": lambda left, sign, right: Binary(str(sign), left, right),
    "rounding": lambda value, function: rounded(value, str(function)),
    "bound": _bound,
    "sign": lambda sign, value: Negate(value) if sign == "-" else value,
    "raised": lambda base, exponent: Binary("**", base, exponent),
    "number": lambda token: Number(numeral(str(token))),
    "roll": _roll,
    "variable": _variable,
    "call": _call,
}


@cache
def _parser() -> Lark:
    from lark import Lark

    # Nodes are built as the parser reduces, so no walk over a parse tree can overflow the stack.
    builders: Any = SimpleNamespace(
        **{name: lambda parts, build=build: build(*parts) for name, build in _BUILDERS.items()}
    )
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=builders)
