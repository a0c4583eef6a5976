import pytest

from tests.builders import a_module, an_id
from tests.lint.checks.data.records import a_thing, an_actor, gear


def activity(kind, **fields):
    return {an_id("use"): {"_id": an_id("use"), "type": kind, **fields}}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It deals 3d4 cold damage.", 1),
        ("It deals [[/r 3d4]] cold damage.", 1),
        ("It deals 2d6 cold damage, or 3d4 fire damage.", 0),
        ("It deals an extra 3d4 cold damage.", 0),
        ("It deals [[/damage average]] damage. Then it deals 3d4 fire damage.", 0),
        ("It lasts 3d4 rounds. It does damage.", 0),
    ],
)
def test_dice(found, text, count):
    uses = activity("damage", damage={"parts": [{"number": 2, "denomination": 6, "scaling": {"formula": "3d4"}}]})
    assert len(found("data-text", a_module("dnd5e", gear=[a_thing(html=f"<p>{text}</p>", activities=uses)]))) == count


def test_dice_that_grow_with_a_level_are_not_compared(found):
    thing = a_thing(html="<p>It deals 3d4 cold damage.</p>", damage=["(@level)d4", "1d6"])
    assert found("data-text", a_module(gear=[thing])) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Make a DC 13 Wisdom saving throw.", []),
        ("Make a DC 13 Charisma saving throw.", ["Charisma saving throw, but its data has Wisdom"]),
        ("Make a DC 15 Wisdom save.", ["DC 15, but its data has DC 13"]),
        ("It has advantage on Charisma saving throws.", []),
    ],
)
def test_saving_throws(found, text, said):
    uses = activity("save", save={"ability": ["wis"], "dc": {"calculation": "", "formula": "13"}})
    findings = found("data-text", a_module("dnd5e", gear=[a_thing(html=f"<p>{text}</p>", activities=uses)]))
    assert len(findings) == len(said)
    assert all(words in finding.message for words, finding in zip(said, findings, strict=True))


def a_copy(html="<p>A straight dart.</p>", damage="3d8", name="Dart"):
    return a_thing(name, html, {"_stats": {"compendiumSource": gear("Dart")}}, damage=damage)


def stale(found, *copies):
    folk = [an_actor(f"Hag{number}x", copy) for number, copy in enumerate(copies)]
    return [finding.message for finding in found("data-stale", a_module(gear=[a_copy()], folk=folk))]


@pytest.mark.parametrize(
    ("copy", "words"),
    [
        (a_copy(damage="2d8"), "rolls 2d8, but its source rolls 3d8"),
        (a_copy("<p>A stright dart.</p>"), 'says "A stright dart.", where its source says "A straight dart."'),
    ],
)
def test_a_copy_with_other_dice_or_words(found, copy, words):
    assert stale(found, a_copy(), copy, copy) == [f'this copy of "Dart" {words}'] * 2


def test_a_renamed_copy_or_other_markup_is_not_stale(found):
    assert stale(found, a_copy(damage="2d8", name="Barb"), a_copy("<p>A <b>straight</b> dart.</p>")) == []


def test_items_that_are_usually_adapted_are_not_compared(found):
    assert stale(found, *(a_copy(damage=f"{number}d8") for number in range(1, 8))) == []
