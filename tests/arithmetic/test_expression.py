from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converter.arithmetic.expression import (
    Binary,
    Call,
    Dice,
    Expression,
    FormulaError,
    Negate,
    Number,
    Variable,
    dice_of,
    evaluate,
    format_expression,
    variables_of,
)
from converter.arithmetic.grammar import parse

NAMES = ("wits", "x", "max", "round", "tier_2_bonus", "1st_level_slots", "力量", "शक्ति", "feet", "d")
LEAVES = st.one_of(
    st.integers(0, 100_000).map(lambda hundredths: Number(Fraction(hundredths, 100))),
    st.sampled_from(NAMES).map(Variable),
    st.builds(Dice, st.integers(1, 9), st.integers(1, 100)),
)
EXPRESSIONS = st.recursive(
    LEAVES,
    lambda parts: st.one_of(
        st.builds(Negate, parts),
        st.builds(Binary, st.sampled_from(("+", "-", "*", "/", "**")), parts, parts),
        st.builds(Call, st.sampled_from(("floor", "ceil", "round", "abs")), st.tuples(parts)),
        st.builds(Call, st.sampled_from(("min", "max")), st.tuples(parts, parts)),
    ),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(EXPRESSIONS)
def test_canonical_text_reads_back_as_the_same_tree(expression: Expression) -> None:
    assert parse(format_expression(expression)) == expression


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("((a + b)) + (c * d)", "a + b + c * d"),
        ("a - (b - c)", "a - (b - c)"),
        ("(a ^ b) ^ c", "(a ** b) ** c"),
        ("-(a ^ 2)", "-a ** 2"),
        ("(-a) ^ 2", "(-a) ** 2"),
        ("d20 + 1.50", "1d20 + 1.5"),
    ],
)
def test_only_needed_parentheses_are_kept(written: str, canonical: str) -> None:
    assert format_expression(parse(written)) == canonical


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("wits / 3 * 3", 7),
        ("round(wits / 2)", 4),
        ("round(-wits / 2)", -3),
        ("floor(-wits / 2)", -4),
        ("ceil(wits / 2) + abs(-1)", 5),
        ("min(wits, 2d6, 20)", 5),
        ("2 ** -1", Fraction(1, 2)),
    ],
)
def test_values_are_exact_and_halves_go_up(formula: str, value: Fraction) -> None:
    assert evaluate(parse(formula), {"wits": Fraction(7), "2d6": Fraction(5)}) == value


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("1 / 0", "divides by zero"),
        ("0 ^ -1", "divides by zero"),
        ("4 ^ 0.5", "not a whole number"),
        ("9^9^9^9", "exponent is over the limit"),
        ("((99^99)^99)^99", "result is over the limit"),
        ("wits + 1", "wits has no value"),
    ],
)
def test_what_cannot_be_computed_is_refused(formula: str, cause: str) -> None:
    with pytest.raises(FormulaError, match=cause):
        evaluate(parse(formula), {})


def test_variables_and_dice_come_once_in_order_of_use() -> None:
    expression = parse("max(b, 2d6) - a * b + d4 + 2d6")
    assert variables_of(expression) == ("b", "a")
    assert dice_of(expression) == (Dice(2, 6), Dice(1, 4))
