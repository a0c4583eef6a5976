from fractions import Fraction

import pytest

from converter import schemas
from converter.model import CompendiumError
from converter.rules.calc import calculate, check_inputs
from converter.rules.calculation import Calculation
from converter.rules.records import Rule
from tests.references.records import record

GUARD = record("Guard", "10 + floor(wits / 2)", aliases=("GRD",))
VIGOR = record("Vigor", "2 * might + guard_score")


def worked(rules: list[Rule], **inputs: int) -> Calculation:
    calculation = calculate(rules, {name: Fraction(value) for name, value in inputs.items()})
    assert schemas.violation("calc", calculation.to_json()) is None
    return calculation


def test_rules_use_rules_in_any_order_and_show_their_working() -> None:
    assert worked([VIGOR, GUARD], Wits=-3, might=2).lines() == [
        "Vigor = 2 * might + guard_score = 2 * 2 + 8 = 12",
        "Guard = 10 + floor(wits / 2) = 10 + floor((-3) / 2) = 8",
    ]


def test_an_alias_stands_for_its_rule() -> None:
    assert worked([GUARD, record("Ward", "grd / 4")], wits=0).to_json()["values"] == {"guard": 10, "ward": 2.5}


def test_an_input_takes_the_place_of_a_rule() -> None:
    assert worked([GUARD, VIGOR], guard=20, might=1).values == {"guard": 20, "vigor": 22}


def test_what_is_lacking_is_traced_to_the_inputs_and_a_slip_gets_a_hint() -> None:
    assert worked([GUARD, VIGOR], wtis=1).lines() == [
        "Guard needs wits.",
        "Vigor needs might, wits.",
        "",
        "No rule uses wtis. Did you mean wits?",
    ]


def test_a_variant_builds_on_its_base_and_others_use_the_base() -> None:
    rules = [record("Guard", "guard - 10", condition="active"), GUARD, VIGOR]
    assert worked(rules, wits=4, might=0).values == {"guard-active": 2, "guard": 12, "vigor": 12}


def test_a_circle_is_reported_and_an_input_breaks_it() -> None:
    rules = [record("Hope", "faith + 1"), record("Faith", "hope + 1"), record("Pace", "6")]
    assert worked(rules).values == {"pace": 6}
    assert "circle" in worked(rules).to_json()["uncomputable"]["hope"]
    assert worked(rules, faith=1).values["hope"] == 2


def test_a_limit_holds_its_value_and_what_follows_from_it() -> None:
    calculation = worked([GUARD, record("Guard", "level + 10", bound="max"), VIGOR], wits=8, level=1, might=0)
    assert calculation.values == {"guard": 11, "guard-max": 11, "vigor": 11}
    assert calculation.lines()[0] == "Guard = 11 (10 + floor(wits / 2) = 10 + floor(8 / 2) = 14, but at most 11)"


def test_a_limit_that_builds_on_its_value_is_no_circle() -> None:
    assert worked([GUARD, record("Guard", "guard * 2", bound="max")], wits=0).values == {"guard": 10, "guard-max": 20}


@pytest.mark.parametrize(
    ("expression", "low", "high"),
    [("2d6 + 1", 3, 13), ("10 - 1d4", 6, 9), ("1d6 - 1d6", -5, 5), ("abs(1d6 - 3)", 0, 3), ("900d900", 900, 810_000)],
)
def test_a_roll_has_a_lowest_and_a_highest(expression: str, low: int, high: int) -> None:
    values = worked([record("Blow", expression), record("Wound", "blow + 1")]).to_json()["values"]
    assert values == {"blow": {"min": low, "max": high}, "wound": {"min": low + 1, "max": high + 1}}


def test_of_several_definitions_the_neighbour_is_meant_and_a_stranger_must_be_told() -> None:
    rules = [
        record("DC", "8", key="bard"),
        record("DC", "12", key="monk", suffix="-2"),
        record("Stun", "dc + 1", key="monk"),
        record("Trap", "dc + 2", key="dungeon"),
    ]
    calculation = worked(rules)
    assert calculation.values == {"dc": 8, "dc-2": 12, "stun": 13}
    assert calculation.to_json()["lacking"] == {"trap": ["dc"]}


def test_the_rules_of_an_item_stay_in_it() -> None:
    ring = [record("Might", "19", key="Item.ring:text"), record("Guard", "5", bound="max", key="Item.ring:text")]
    assert worked([*ring, GUARD, VIGOR], wits=0).values == {"might": 19, "guard-max": 5, "guard": 10}


def test_what_cannot_be_computed_says_why() -> None:
    assert worked([record("Guard", "1 / wits"), VIGOR], wits=0, might=1).lines() == [
        "Guard cannot be computed: it divides by zero.",
        "Vigor cannot be computed: it uses Guard.",
    ]


def test_a_long_chain_needs_no_deep_stack() -> None:
    rules = [record(f"Rank{n}", f"rank{n + 1} + 1") for n in range(1500)]
    assert worked(rules, rank1500=0).values["rank0"] == 1500


def test_one_value_comes_with_those_that_it_uses():
    rules = [record("Guard", "10 + wits"), record("Pace", "6"), record("Max Vigor", "2 * guard")]
    calculation = calculate(rules, {"wits": Fraction(1)})
    assert calculation.only(["max_vigor"]).values == {"guard": 11, "max-vigor": 22}
    with pytest.raises(CompendiumError, match="Did you mean guard"):
        calculation.only(["gaurd"])


def test_a_mistyped_input_is_an_error_and_any_other_unused_one_a_warning():
    rules = [record("Guard", "10 + wits")]
    with pytest.raises(CompendiumError, match=r"No rule uses witts\. Did you mean wits"):
        check_inputs(calculate(rules, {"witts": Fraction(1)}))
    with pytest.warns(UserWarning, match="No rule uses height"):
        check_inputs(calculate(rules, {"wits": Fraction(1), "height": Fraction(6)}))
