import pytest

from tests.builders import a_module
from tests.lint.checks.data.records import a_table, a_thing, severities


def test_the_rolls_that_land_on_nothing_are_listed(found):
    [finding] = found("data-table", a_module(tables=[a_table("1d12", (1, 4), (2, 3), (6, 9))]))
    assert "5, 10 to 12" in finding.message


@pytest.mark.parametrize(
    ("formula", "ranges", "expected"),
    [
        ("2d6", [(2, 12)], []),
        ("1d2 * 10", [(10, 10), (20, 20)], []),
        ("1d6 + @luck", [(1, 2)], []),
        ("", [(1, 2)], []),
        ("1d6", [], []),
        ("1d6", [(1, 6), (7, 8)], ["note"]),
        ("1d6", [(1, 6), (4, 3)], ["warning"]),
    ],
)
def test_tables(found, formula, ranges, expected):
    assert severities(found("data-table", a_module(tables=[a_table(formula, *ranges)]))) == expected


def test_a_tables_formula(found):
    assert [finding.text for finding in found("data-formula", a_module(tables=[a_table("one die", (1, 2))]))] == [
        "one die"
    ]


def hooks(count):
    return [a_thing(f"Hook {number}x", hurt="1d6 + @might") for number in range(count)]


@pytest.mark.parametrize("formula", ["2s6", "1d6 +", "(1d6 + @might", "2 + might.value", "flor(@might / 2)"])
def test_a_slip_in_a_field_whose_other_values_are_formulas(found, formula):
    assert [finding.text for finding in found("data-formula", a_module(gear=[a_thing(hurt=formula), *hooks(10)]))] == [
        formula
    ]


@pytest.mark.parametrize(
    "value", ["1d4 rounds", "1d4 rounds.", '[["1d6", "cold"]]', "1d6[cold]", "lookup(@level, 2)", "heavy"]
)
def test_a_field_may_hold_words_beside_formulas(found, value):
    assert found("data-formula", a_module(gear=[a_thing(hurt=value), *hooks(10)])) == []


def test_a_placeholder_in_many_documents_is_a_note(found):
    things = [a_thing(f"Net {number}x", formula="1d6" if number % 6 else "special") for number in range(60)]
    assert severities(found("data-formula", a_module(gear=things))) == ["note"] * 10


def test_a_field_that_is_called_formula_but_holds_recipes(found):
    recipes = [a_thing(f"Brew {number}x", formula="two herbs and salt") for number in range(10)]
    assert found("data-formula", a_module(gear=recipes)) == []


@pytest.mark.parametrize(("system", "count"), [("sfrpg", 0), ("dnd5e", 1)])
def test_a_system_may_rewrite_a_formula_before_it_is_parsed(found, system, count):
    assert len(found("data-formula", a_module(system, gear=[a_thing(formula="floor(@level / 2)d6")]))) == count
