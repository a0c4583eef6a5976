import pytest

from converter.lint.checks.influences import find
from tests.lint.checks.books import document, faults_in, journal, loose, marked

GUARD = "Your Guard equals 10 + Wits + Reflex."


def test_a_cause_that_the_formula_lacks() -> None:
    [fault] = faults_in(find, [journal("Rules", Traits="Might affects Guard.", Defenses=GUARD)])
    assert fault.code == "rule-influence"
    assert fault.message == "Might is said to affect Guard, but the formula at Defenses.txt:1 uses Wits and Reflex"
    assert "Guard" in marked(fault)


def test_a_heading_gives_a_formula_its_short_name() -> None:
    assert len(faults_in(find, "Might affects Ward.\nWard\nWard Defense = 10 + Wits")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Wits affects Guard.",
        "Grace affects Guard.\nYour Reflex equals twice your Grace.",
        "Grace affects Guard.\nGrace affects Reflex.",
        "Might can affect Guard.",
        "Might affects Vigor.",
        "Each point of Wits increases Guard by 1.",
        "Grace (GR)\nGrace affects Guard.\nReflex = 2 x GR",
    ],
)
def test_influences_that_hold(text: str) -> None:
    assert faults_in(find, f"{text}\n{GUARD}") == []


def test_rules_that_use_each_other_are_followed_once() -> None:
    assert len(faults_in(find, f"Might affects Guard.\nYour Reflex equals half your Guard.\n{GUARD}")) == 1


def test_another_amount_for_each_point_is_a_conflict() -> None:
    [fault] = faults_in(find, "Each point of Might increases Vigor by 3.\nYour Vigor equals 10 + 2 x Might.")
    assert fault.code == "rule-conflict"
    assert "by 3 here, but by 2" in fault.message


def test_other_things_editions_and_games_are_not_compared() -> None:
    assert faults_in(find, [document("Item", "Ring", "Might affects Guard."), document("Item", "Cloak", GUARD)]) == []
    assert faults_in(find, [journal("Old", Traits="Might affects Guard.")], [journal("New", Guard=GUARD)]) == []
    assert faults_in(find, [journal("Classes", Warden="Might affects Guard.", Seer=GUARD)]) == []
    assert faults_in(find, [loose("one", "Might affects Guard."), loose("other", GUARD)]) == []
    assert faults_in(find, [loose("traits", "Wits is speed. Might affects Guard."), loose("defenses", GUARD)])
