import pytest

from tests.lint.checks.translated import coded, compared, linted

GLOSSARY = "source,target\nLuck,Glück\nSea Legs,Seefeste Beine\nLegs,Läufe\nrope,Seil|Tau\nProne,Liegend\n"


@pytest.mark.parametrize(
    ("source", "translation", "terms"),
    [
        ("Spend Luck.", "Gib Glück aus.", []),
        ("Spend Luck.", "Gib Gluckspunkte aus.", []),
        ("With some luck.", "Mit etwas Dusel.", []),
        ("It has Sea Legs.", "Es steht auf seefesten Beinen.", []),
        ("Ropes fray.", "Taue reißen.", []),
        ("It is Prone.", "Es ist @Condition[prone].", []),
        ("Spend Luck, more Luck.", "Gib Dusel aus, mehr Dusel.", ["Luck"]),
        ("Two ropes.", "Zwei Leinen.", ["rope"]),
        ("It has Sea Legs.", "Es hat Läufe.", ["Sea Legs"]),
    ],
)
def test_terms_are_found_in_any_form(write, source, translation, terms):
    glossary = write({"terms.csv": GLOSSARY}) / "terms.csv"
    assert [each.text for each in coded(compared(write, source, translation, "de", glossary=glossary), "term")] == terms


def test_a_term_inside_a_name_is_noted_at_the_name_alone(write):
    glossary = write({"terms.csv": GLOSSARY}) / "terms.csv"
    source = {"A": {"name": "Luck Stone", "description": "<p>Rub the Luck Stone.</p>"}}
    translation = {"A": {"name": "Talisman", "description": "<p>Reib den Talisman.</p>"}}
    assert [each.key for each in linted(write, source, translation, "de", glossary=glossary)] == ["entries.A.name"]


@pytest.mark.parametrize(("other", "count"), [("Seile", 0), ("Seil +1", 0), ("Leine", 1)])
def test_one_name_in_two_ways(write, other, count):
    def entries(*names):
        return {f"Sailor {number}": {"items": {"Rope": {"name": name}}} for number, name in enumerate(names)}

    findings = linted(write, entries("Rope", "Rope", "Rope"), entries("Seil", other, "Seil"), "de")
    assert [each.key for each in findings] == ["entries.Sailor 1.items.Rope.name"] * count
