import pytest

from converter.lint.checks.abbreviations import find
from tests.lint.checks.books import faults_in, journal, loose, marked


def test_one_term_with_two_abbreviations() -> None:
    [fault] = faults_in(find, "Nerve (NRV)\nIt steadies you.\nFright\nA fright tests your Nerve (NER).")
    assert (fault.message, marked(fault)) == ("Nerve is abbreviated NER here, but NRV earlier", "NER")


def test_one_abbreviation_with_two_terms() -> None:
    [fault] = faults_in(find, [journal("Rules", Magic="Spend Mana Points (MP).", Travel="Spend move points (MP).")])
    assert fault.message == 'MP stands for move points here, but for Mana Points in "Magic"'
    assert fault.severity == "note"


@pytest.mark.parametrize(
    "text",
    [
        "Lose a Hit Point (HP). Regain your total <b>Hit Points</b> (HPs).",
        "Your Defense score (DEF) is low. Raise your Defense (DEF).",
        "Ten Gold Pieces (GP) are a lot of Gold (GP).",
        "Climb (STR)\nGo up.\nSwim (STR)\nGo across.\nStrength (STR)\nBe strong.\nClimb (DEX)\nGo up nimbly.",
        "Stealth (DEX)\nHide.\nIntelligence (INT)\nThink.\nLore (INT)\nKnow.\nIntimidation (INT)\nScare.",
        "Invocation (II)\nStronger.\nInvocation (III)\nStrongest.",
    ],
)
def test_what_is_no_clash(text: str) -> None:
    assert faults_in(find, f"<p>{text}</p>" if "<" in text else text) == []


def test_packs_are_apart_and_loose_files_may_be() -> None:
    old, new = "Roll Strength (ST).", "Roll Strength (STR)."
    assert faults_in(find, [journal("Old", Traits=old)], [journal("New", Traits=new)]) == []
    assert [fault.severity for fault in faults_in(find, [loose("one", old), loose("other", new)])] == ["note"]
