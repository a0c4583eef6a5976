import pytest

from tests.lint.checks.translated import coded, compared, linted

GLOSSARY = (
    "source,target\nLuck,Glück\nSea Legs,Seefeste Beine\nLegs,Läufe\nrope,Seil|Tau\nProne,Liegend\nParry,Parade\n"
)


@pytest.mark.parametrize(
    ("source", "translation", "terms"),
    [
        ("Spend Luck.", "Gib Glück aus.", []),
        ("Spend Luck.", "Gib Gluckspunkte aus.", []),
        ("With some luck.", "Mit etwas Dusel.", []),
        ("It has Sea Legs.", "Es steht auf seefesten Beinen.", []),
        ("Ropes fray.", "Taue reißen.", []),
        ("It is Prone.", "Es ist @Condition[prone].", []),
        ("Luck runs out.", "Der Dusel endet.", []),
        ("Roll. Luck runs out.", "Würfle. Der Dusel endet.", []),
        ("<h2>Wheel of Luck</h2>", "<h2>Schicksalsrad</h2>", []),
        ("Make a Luck Roll now.", "Mach jetzt einen Schicksalswurf.", []),
        ("Then you Parry it.", "Dann wehrst du es ab.", []),
        ("Try to Parry it.", "Versuche, es zu parieren.", []),
        ("Make a Parry now.", "Mach jetzt eine Abwehr.", ["Parry"]),
        ("<h2>Luck</h2>", "<h2>Dusel</h2>", ["Luck"]),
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
    source = {"A": {"name": "Sea Legs Charm", "description": "<p>Rub the Sea Legs Charm.</p>"}}
    translation = {"A": {"name": "Talisman", "description": "<p>Reib den Talisman.</p>"}}
    assert [each.key for each in linted(write, source, translation, "de", glossary=glossary)] == ["entries.A.name"]


@pytest.mark.parametrize(("other", "count"), [("Seile", 0), ("Seil +1", 0), ("Leine", 1)])
def test_one_name_in_two_ways(write, other, count):
    def entries(*names):
        return {f"Sailor {number}": {"items": {"Rope": {"name": name}}} for number, name in enumerate(names)}

    findings = linted(write, entries("Rope", "Rope", "Rope"), entries("Seil", other, "Seil"), "de")
    assert [each.key for each in findings] == ["entries.Sailor 1.items.Rope.name"] * count


def test_an_item_is_noted_and_not_its_copies(write):
    glossary = write({"terms.csv": GLOSSARY}) / "terms.csv"

    def entries(text):
        return {"Sailor": {"items": {"Coin": {"description": text}}}, "Coin": {"description": text}}

    findings = linted(write, entries("Spend Luck."), entries("Gib Dusel aus."), "de", glossary=glossary)
    assert [each.key for each in coded(findings, "term")] == ["entries.Coin.description"]


def test_the_name_of_an_item_counts_for_more_than_those_of_its_copies(write):
    def entries(own, copied):
        return {name: {"items": {"Rope": {"name": copied}}} for name in ("Ann", "Bo")} | {"Rope": {"name": own}}

    findings = linted(write, entries("Rope", "Rope"), entries("Seil", "Leine"), "de")
    assert [each.key for each in findings] == ["entries.Ann.items.Rope.name"]
