import pytest

from converter.lint.checks.conflicts import find
from tests.lint.checks.books import document, faults_in, journal, loose, marked

TEN, EIGHT = "Your Guard equals 10 + Wits.", "Your Guard equals 8 + Wits."


def test_the_later_definition_is_marked_and_the_earlier_named() -> None:
    [fault] = faults_in(find, f"{TEN}\n{EIGHT}")
    assert fault.message == "Guard is 8 + wits here, but 10 + wits at rules.txt:1: with Wits 0 this gives 8, that 10"
    assert "8 + Wits" in marked(fault)


@pytest.mark.parametrize(
    "text",
    [
        f"Basics\n{TEN}\nCombat\n{EIGHT}",
        f"{TEN}\nYour Guard equals 10 + Grace.",
        "Speed\nYour Speed equals 5 + Grace.\nMovement\nYour Speed equals 6 + Grace.",
        "Guard (GRD)\nFormula: 10 + Wits\nCombat\nGRD = 8 + Wits",
        "Hit Points\nYour Hit Points equal 10 + Might.\nYour Hit Points equal 12 + Might.",
        "Your Guard equals half your Wits, rounded up.\nYour Guard equals half your Wits, rounded down.",
        "You may never reduce your Vigor below 0.\nYou may never reduce your Vigor below 1.",
        "You may never reduce your Vigor below 5.\nYou may never raise your Vigor above 3.",
        "Everyone has a base Pace of 6.\nYou may never raise your Pace above 5.",
        "Your Vigor equals Might - 2 (minimum of 1).\nYou may never reduce your Vigor below 0.",
    ],
)
def test_conflicts(text: str) -> None:
    assert [fault.severity for fault in faults_in(find, text)] == ["warning"]


@pytest.mark.parametrize(
    "text",
    [
        f"{TEN}\nYour Guard equals Wits + 10.",
        f"Wits (WI)\nQuick thinking.\nGuard\n{TEN}\nGuard = 10 + WI",
        "Guard = 10 + Dex mod\nGuard = 10 + Dexterity modifier",
        "Reflex = Wits + Grace\nGuard = 10 + Reflex\nGuard = 10 + Wits + Grace",
        "Your Guard equals half your Wits.\nYour Guard equals half your Wits, rounded down.",
        f"{TEN}\nWhile you are prone, your Guard equals 8 + Wits.",
        "Everyone has a base Pace of 6.\nYou may never raise your Pace above 9.",
        "You may never raise your Pace above 9.\nYou may never reduce your Pace below 1.",
        "Warden\nYour Hit Points equal 10 + Might.\nSeer\nYour Hit Points equal 6 + Might.",
        f"Warden\nA warden is tough. {TEN}\nSeer\nA seer is frail. {EIGHT}",
        f"Warden\n{TEN}\nSeer\n{EIGHT}\nThief\nYour Guard equals 9 + Wits.",
        "Formula: 10 + Wits\nFormula: 8 + Might",
        "You regain Stamina equal to your rank.\nYou regain Stamina equal to twice your rank.",
        "Toll: 2 x Rank\nIt is a long road.\nToll: 3 x Rank",
        "Your Guard equals 10 + Wits.\nYour Guard equals Armor + Shield.",
        "The length is twice the radius.\nThe length is four times the radius.",
        "Heft = Rank x Heft Class\nHeft = Rank x Heft Factor",
        "Hill Folk\nYour base Pace is 6.\nSea Folk\nYour base Pace is 5.",
        "The damage equals 2 + Might.\nThe damage equals 4 + Wits.",
    ],
)
def test_what_is_no_conflict(text: str) -> None:
    assert faults_in(find, text) == []


def test_the_pages_of_a_pack_are_one_book() -> None:
    assert len(faults_in(find, [journal("Rules", Basics=TEN, Combat=EIGHT)])) == 1
    assert len(faults_in(find, [journal("Rules", Basics=TEN), journal("Handout", Combat=EIGHT)])) == 1


def test_each_class_item_and_edition_defines_its_own() -> None:
    assert faults_in(find, [journal("Classes", Warden=TEN, Seer=EIGHT)]) == []
    assert faults_in(find, [document("Item", "Ring", TEN), document("Item", "Cloak", EIGHT)]) == []
    assert faults_in(find, [journal("Rules", Basics=TEN)], [journal("Rules", Basics=EIGHT)]) == []


def test_sections_that_may_be_about_different_things_get_a_note() -> None:
    assert [fault.severity for fault in faults_in(find, f"Warden\n{TEN}\nSeer\n{EIGHT}")] == ["note"]


def test_loose_files_may_not_be_one_book() -> None:
    assert [fault.severity for fault in faults_in(find, [loose("basics", TEN), loose("combat", EIGHT)])] == ["note"]
    assert faults_in(find, [loose("one", TEN), loose("other", "Your Guard equals 8 + Agility.")]) == []
