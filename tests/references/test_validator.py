from collections.abc import Callable
from fractions import Fraction
from types import ModuleType

import pytest

from converter import schemas
from converter.references import BUILT_IN, Reference, Result, choose_reference, validate
from converter.references.modules import from_module
from tests.references.records import record


def reference(guard: Callable[..., object], **ranges: tuple[int, int]) -> Reference:
    module = ModuleType("game")
    vars(module).update(guard=guard, __all__=["guard"], RANGES=ranges)
    return from_module(module, "game")


def judged(expression: str, guard: Callable[..., object], **ranges: tuple[int, int]) -> Result:
    [result] = validate([record("Guard", expression)], reference(guard, **ranges)).results
    return result


def test_formulas_are_compared_by_value() -> None:
    result = judged("(2 * wits + 20) / 2", lambda wits: 10 + wits, wits=(1, 6))
    assert (result.status, result.points, result.rounding) == ("match", 6, None)


def test_names_pair_whatever_their_case_separators_and_trailing_word() -> None:
    rule = record("GUARD Rating", "wits_score + shield_bonus")
    [result] = validate([rule], reference(lambda wits, shieldbonus: wits + shieldbonus)).results
    assert result.status == "match"


def test_an_alias_pairs_only_if_no_name_does() -> None:
    game, aliased = reference(lambda: 1), record("GRD", "1", aliases=("Guard",))
    assert [result.status for result in validate([aliased], game).results] == ["match"]
    assert [result.status for result in validate([aliased, record("Guard", "1")], game).results] == [
        "unchecked",
        "match",
    ]


@pytest.mark.parametrize(
    ("guard", "rounding"),
    [(lambda wits: wits // 4, "floor"), (lambda wits: -(-wits // 4), "ceil"), (lambda wits: (wits + 2) // 4, "round")],
)
def test_unstated_rounding_matches_with_a_note(guard: Callable[..., object], rounding: str) -> None:
    result = judged("wits / 4", guard)
    assert (result.status, result.rounding) == ("match", rounding)
    assert "which the text does not say" in result.explanation


def test_one_rounding_must_explain_every_point() -> None:
    assert judged("wits / 2", lambda wits: round(Fraction(wits, 2))).status == "mismatch"


def test_stated_rounding_gets_no_leeway() -> None:
    assert judged("floor(wits / 2) + grace / 2", lambda wits, grace: wits // 2 + grace // 2).status == "mismatch"


def test_the_counterexample_is_the_smallest_that_rounding_does_not_explain() -> None:
    result = judged("10 + (wits + grace) / 2", lambda wits, grace: 10 + (wits + grace) // 4)
    assert result.explanation == "with Wits 1, Grace 1 the text gives 11, the game 10"
    assert result.to_json()["counterexample"] == {"inputs": {"wits": 1, "grace": 1}, "text": 11, "reference": 10}


def test_a_counterexample_among_many_variables_is_shrunk() -> None:
    result = judged("a + b + c + e", lambda a, b, c, e: a + b + c + e + (a > 6 and c > 8))
    assert result.counterexample
    assert result.counterexample.inputs == {"a": 7, "b": 0, "c": 9, "e": 0}


@pytest.mark.parametrize(("bounds", "status"), [((0, 9), "match"), ((-1, 9), "mismatch"), ((-(10**9), 9), "mismatch")])
def test_only_the_declared_range_counts(bounds: tuple[int, int], status: str) -> None:
    assert judged("wits", lambda wits: max(wits, 0), wits=bounds).status == status


def test_large_values_are_tried_where_no_range_is_declared() -> None:
    assert judged("wits", lambda wits: min(wits, 500)).status == "mismatch"


@pytest.mark.parametrize(
    ("expression", "explanation"),
    [
        ("1d6 + grace", "the text uses Grace where the game uses Wits"),
        ("1d8 + wits", "the text uses 1d8 where the game uses 1d6"),
        ("1d6 + wits + 0 * luck", "the text uses Luck, which the game does not"),
        ("1d6", "the text leaves out Wits; with 1 on 1d6, Wits 1 the text gives 1, the game 2"),
    ],
)
def test_different_variables_are_a_mismatch(expression: str, explanation: str) -> None:
    result = judged(expression, lambda d6, wits: d6 + wits)
    assert result.status == "mismatch"
    assert result.explanation.startswith(explanation)


def test_floats_are_allowed_their_error_and_no_more() -> None:
    assert judged("wits / 10 + 1 / 3", lambda wits: wits * 0.1 + 1 / 3).status == "match"
    assert judged("wits / 10 + 1 / 3", lambda wits: wits * 0.1 + 0.33333).status == "mismatch"


@pytest.mark.parametrize("expression", ["wits / 0", "9 ** 9 ** 9 + wits", "wits + 99 ** 99 * 99 ** 99 / 7"])
def test_a_text_that_is_out_of_all_reach_is_a_mismatch(expression: str) -> None:
    validation = validate([record("Guard", expression)], reference(lambda wits: wits * 0.5))
    assert validation.failed(strict=False)
    assert schemas.violation("validation", validation.to_json()) is None


def test_inputs_that_the_reference_refuses_are_passed_over_and_counted() -> None:
    result = judged("2 * wits", lambda wits: [0, 2, 4][wits] if wits < 3 else "out of range")
    assert (result.status, result.explanation) == ("match", "equal at 3 points (22 more are out of range)")
    assert judged("wits", lambda wits: "out of range").status == "unchecked"


def test_inputs_at_which_both_sides_divide_by_zero_are_passed_over() -> None:
    assert judged("12 / wits", lambda wits: 12 / wits).status == "match"
    assert judged("12 / (0 * wits)", lambda wits: wits / 0).status == "mismatch"


def test_a_failure_of_the_reference_is_shown_before_a_difference() -> None:
    assert "with Wits 3 the text gives 3, the game fails" in judged("wits", lambda wits: [5, 1, 2][wits]).explanation


def test_a_default_argument_is_used_unless_the_text_has_that_variable() -> None:
    def guard(wits, base=10):
        return base + wits

    assert [judged(text, guard).status for text in ("10 + wits", "base + wits", "9 + wits")] == [
        "match",
        "match",
        "mismatch",
    ]


@pytest.mark.parametrize(("first", "second"), [("wits", "unchecked"), ("wits + 1", "mismatch")])
def test_a_definition_in_other_variables_is_unchecked_if_another_matches(first: str, second: str) -> None:
    rules = [record("Guard", "plate + shield", suffix="-2"), record("Guard", first)]
    assert validate(rules, reference(lambda wits: wits)).results[0].status == second


def test_a_reference_that_always_fails_is_no_match() -> None:
    result = judged("wits", lambda wits: None)
    assert result.status == "mismatch"
    assert "it returned None" in result.explanation


def test_each_definition_gets_a_result() -> None:
    rules = [record("Guard", "wits"), record("Guard", "wits + 1", suffix="-2"), record("Guard", "9", bound="max")]
    results = validate(rules, reference(lambda wits: wits)).results
    assert [(result.name, result.status) for result in results] == [
        ("Guard", "match"),
        ("Guard", "mismatch"),
        ("Guard", "unchecked"),
    ]


def test_a_missing_rule_fails_only_when_strict() -> None:
    validation = validate([record("Pace", "6")], reference(lambda: 1))
    assert [result.status for result in validation.results] == ["unchecked", "missing"]
    assert (validation.failed(strict=False), validation.failed(strict=True), validation.compared) == (False, True, 0)
    assert schemas.violation("validation", validation.to_json()) is None


def test_a_built_in_is_chosen_when_over_half_of_it_pairs_by_name_and_variables() -> None:
    rules = [record("Soak", "brawn + 1"), record("Defense", "0")]
    assert choose_reference(rules) is None
    assert choose_reference([*rules, record("Wounds", "incoming_damage - luck")]) is None
    assert choose_reference([*rules, record("Wounds", "incoming_damage - soak")]) is BUILT_IN["genesys"]
