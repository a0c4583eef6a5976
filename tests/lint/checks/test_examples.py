import pytest

from converter.lint.checks.examples import find
from tests.lint.checks.books import faults_in, journal, marked

RULES = """\
Wits (WI)
Quick thinking.
Grace (GR)
Light feet.
Might (MI)
Strong arms.
Vigor
Formula: Guard + Might / 2
Initiative
Formula: 1d6 + Wits
Guard
Formula: 10 + Wits + Grace
"""


@pytest.mark.parametrize(
    ("example", "right", "wrong"),
    [
        ("Example: With Wits of 2 and Grace of 3, your Guard is 10 + 2 + 3 = {}.", "15", "16"),
        ("Example: With Wits of 2 and Grace of 3, your Guard is {}.", "10 + 2 + 3 = 15", "8 + 2 + 3 = 13"),
        ("For example, Ada has WI 2 and GR 3, so she has a Guard of {}.", "15", "14"),
        ("If your Wits score is 2 and your Grace is -1, your Guard would be {}.", "11", "13"),
        ("For instance, a hero with 2 Wits and 3 Grace has {} Guard.", "15", "5"),
        ("Example\nAda has Wits 2 and Grace 3. That makes {}.", "10 + 2 + 3", "12 + 2 + 3"),
        ("Example: 10 + 2 (Wits) + 3 (Grace) = {}.", "15", "16"),
        ("Example: Ada is quick (10 + 4 + 3 = {}).", "17", "18"),
        ("Example: With WI of 2 and {} of 3, you have 10 + 2 + 3.", "GR", "MI"),
        ("Example: With WI of 2 and GR of 3, you roll {}.", "1d20 + 10 + 2 + 3", "1d20 + 2 + 3"),
        ("Example: With Wits 2, Grace 3 and Might 5, your Vigor is {}.", "17", "19"),
        ("Example: With Guard 12 and Might 5, your Vigor is 12 + 5 / 2 = {}.", "15", "16"),
        ("Example: With Wits 2, your Initiative is {}.", "1d6 + 2", "1d8 + 2"),
        ("Example: With Wits 2, your Initiative is {}.", "7", "9"),
        ("Example: At level 1, with Wits +2 and Grace +3, your Guard comes to {}.", "15", "16"),
        ("Load = Might x 10 kg\nFor example, with a Might of 3 your Load is {}kg.", "30", "40"),
        ("Your Ward is half your Wits, rounded down.\nFor example, with Wits 5 your Ward is 5 / 2 = {}.", "2", "3"),
        ("Example: With Wits 2, Grace 3 and a shield (+2), your Guard is {}.", "17", "18"),
    ],
)
def test_a_wrong_example_is_found_and_a_right_one_left_alone(example: str, right: str, wrong: str) -> None:
    assert faults_in(find, RULES + example.format(right)) == []
    assert [fault.code for fault in faults_in(find, RULES + example.format(wrong))] == ["rule-example"]


@pytest.mark.parametrize(
    "example",
    [
        "Example: With Wits 2 and Grace 3, a curse makes you lose 4 Guard.",
        "Example: Ada has Wits 2 and Grace 3. Bo has Wits 4, and a Guard of 19.",
        "Example: With Wits 2, your Guard is 15.",
        "Example: An ogre with Might 4 rolls 1d20 + 4 to hit you.",
        "Example: An imp with Wits 2 and Might 1 rolls 1d20 + 2 + 1 against your Guard.",
        "Example: With Wits 2 and Grace 3, make a Guard(+2) check.",
        "Example: 10 + Wits 2 + 3 = 15.",
        "Your Reach is 10 feet per rank. For example, at rank 4 it is 40 feet.",
        "Example: With Wits 2 and Grace 3 your Guard is 15, of which 2 + 3 is your own doing.",
        "Example: half of 6 + 2 = 5.",
        "Example: 2 + 3 = 5 x 2 = 10, and 1/2 = 50%.",
        "Example: 3 x 500 = 1,500, and 1 / 0 = 4.",
        "Example: With Wits 2 and Grace 3, your Guard is 10 + 2 + Grace.",
    ],
)
def test_what_cannot_be_judged_is_left_alone(example: str) -> None:
    assert faults_in(find, RULES + example) == []


def test_the_formula_of_one_species_says_nothing_of_other_pages() -> None:
    example = journal("Rules", Travel="For example, with Grace 3 and a Pace of 9 you cross the hall.")
    assert faults_in(find, [journal("Species", Sprite="Your Pace equals twice your Grace."), example]) == []
    assert faults_in(find, [journal("Basics", Moving="Your Pace equals twice your Grace."), example])


def test_the_fault_marks_the_working_and_shows_the_formula() -> None:
    pages = journal("Rules", Basics=RULES, Sample="For example, with Wits 2 and Grace 3 your Guard is 9 + 2 + 3.")
    [fault] = faults_in(find, [pages])
    assert marked(fault) == "9 + 2 + 3"
    assert fault.message == (
        "The example has 9 + 2 + 3 = 14, but the formula of Guard at Basics.txt:12 gives 10 + 2 + 3 = 15"
    )
