from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.arithmetic.rolls import (
    FormulaError,
    fill_references,
    parse_roll,
    roll_statistics,
    roll_totals,
    roll_value,
)


@pytest.mark.parametrize(
    "formula",
    [
        "d20",
        " +2D6 - -1 ",
        "4d6r<2kh3[cold] + 1[hot, wet]",
        "(@level)d(2 * @size)x",
        "{1d8, 1d6 + 1}kh[wild]",
        "max(1, floor(@classes.deck-hand.levels / 2))",
        "1d@faces + 2@scale.die + (@count)@scale.die",
        "5d10cs>=@target",
        "4dF + 1dc + 0.5 * 7 % 2",
        "(1d4 + 1)[acid]",
        "@{level}d6",
    ],
)
def test_foundry_s_forms_parse(formula):
    assert parse_roll(formula).extensions == ()


@pytest.mark.parametrize(
    ("formula", "cause", "offset"),
    [
        (" ", "it is empty", 0),
        ("1d6 +", 'a value is missing after "+"', 4),
        ("2 ** 3", 'a value is missing before "*"', 3),
        ("1 + 2d", 'the dice "2d" have no number of sides', 4),
        ("1dl0", 'the dice "1dl0" are mistyped', 0),
        ("d%", 'Foundry has no "d%": write "d100"', 0),
        ("1d4−1", 'Foundry does not know the sign "−": write "-"', 3),
        ("2 * (1d6", '"(" is never closed', 4),
        ("1d6)", '")" closes nothing', 3),
        ("1d6[fire", '"[" is never closed', 3),
        ("1d6 [fire]", 'there must be no space before "["', 4),
        ("1d6 fire", 'an operator is missing before "fire"', 4),
        ("1d6 + damage", '"damage" is not a number, dice or an @reference', 6),
        ("floor(3)d6", 'the number of dice needs brackets of its own, as in "(floor(...))d6"', 0),
        ("1,000", '"," is out of place', 1),
        ("1000d6", "Foundry rolls at most 999 dice at once", 0),
        ("(" * 40 + "1", "its brackets are nested over the limit of 30", 30),
        ("1+" * 200 + "1", "it is over the limit of 100 operations", 203),
    ],
)
def test_an_error_gives_its_cause_and_place(formula, cause, offset):
    with pytest.raises(FormulaError) as raised:
        parse_roll(formula)
    assert (str(raised.value), raised.value.offset) == (cause, offset)


def test_a_roll_lists_its_parts():
    roll = parse_roll("pick(@tier-1, low) + 2dp + 1d6q[salt]")
    assert [(each.path, each.start, each.end) for each in roll.references] == [("tier-1", 5, 12)]
    assert roll.extensions == (("function", "pick", 0), ("die", "p", 23), ("modifier", "q", 30))
    assert (len(roll.dice), roll.flavors) == (2, ("salt",))


def test_references_are_replaced_as_text():
    data = {"die": "d8", "bonus": "1 + 1", "ranks": [2.0], "hull": {}}
    assert fill_references("@ranks.0@die + @hull + @mast", data) == "2d8 + @hull + @mast"
    assert fill_references("@mast", data, missing="0") == "0"
    assert roll_value("2 * @bonus", data) == 3
    assert roll_value("round(@x / 2) + -7 % 4", lambda path: -3) == -4


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("400d20 + 7", (407, 8007, 4207)),
        ("2d20kh", (1, 20, Fraction(553, 40))),
        ("4d6dl", (3, 18, Fraction(15869, 1296))),
        ("1d4r", (1, 4, Fraction(23, 8))),
        ("1d4rr<3", (3, 4, Fraction(7, 2))),
        ("2d4min2", (4, 8, Fraction(11, 2))),
        ("3d6cs>4", (0, 3, 1)),
        ("(1d2)d4", (1, 8, Fraction(15, 4))),
        ("{1d2, 1d4}kl", (1, 2, Fraction(11, 8))),
        ("4df", (-4, 4, 0)),
    ],
)
def test_statistics(formula, expected):
    assert roll_statistics(formula) == expected


@pytest.mark.parametrize(
    "formula", ["1d6x", "@level", "1 / (1d2 - 1)", "pick(1)", "1dp", "50d50kh9", "1d6rr<7", "floor(1, 2)", "1d0", "1 +"]
)
def test_what_cannot_be_known_is_none(formula):
    assert (roll_statistics(formula), roll_totals(formula), roll_value(formula)) == (None, None, None)


def test_totals_can_have_gaps():
    assert roll_totals("1d2 * 10 + 1d3") == (11, 12, 13, 21, 22, 23)


def _dice(count, faces, keep):
    rolls = product(range(1, faces + 1), repeat=count)
    return f"{count}d{faces}{'kh' * keep}", [max(roll) if keep else sum(roll) for roll in rolls]


def _joined(left, form, right):
    text, function = form
    return text.format(left[0], right[0]), [function(a, b) for a in left[1] for b in right[1]]


FORMS = [
    ("({} + {})", lambda a, b: a + b),
    ("({} - {})", lambda a, b: a - b),
    ("({} * {})", lambda a, b: a * b),
    ("min({}, {})", min),
    ("{{{}, {}}}kh", max),
]
# Each is a formula with the total of every way that its dice can fall.
ROLLS = st.recursive(
    st.builds(_dice, st.integers(1, 2), st.integers(1, 3), st.booleans()),
    lambda rolls: st.builds(_joined, rolls, st.sampled_from(FORMS), rolls),
    max_leaves=4,
)


@given(ROLLS)
def test_results_agree_with_trying_every_roll(roll):
    formula, totals = roll
    assert roll_statistics(formula) == (min(totals), max(totals), Fraction(sum(totals), len(totals)))
    assert roll_totals(formula) == tuple(sorted(set(totals)))


@given(st.lists(st.sampled_from([*"0129d+-*/%(){}[],.@ <=xkrfé²−", "max(", "pow(", "cs", "1d6"]), max_size=12))
def test_any_text_parses_or_fails_at_a_place_in_it(pieces):
    formula = "".join(pieces)
    offset = 0
    try:
        parse_roll(formula)
    except FormulaError as error:
        offset = error.offset
    assert 0 <= offset <= len(formula)
    statistics = roll_statistics(formula)
    assert statistics is None or statistics.least <= statistics.mean <= statistics.greatest
