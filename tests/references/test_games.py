import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from converter.arithmetic.expression import FormulaError, evaluate, variables_of
from converter.arithmetic.grammar import parse
from converter.references import BUILT_IN, choose_reference, games, validate
from converter.references.calc import calculate_with
from converter.references.reference import dice_named, parameter_key
from converter.rules.records import Rule
from tests.references.records import record

CRUCIBLE = {
    "Physical Defense": "armor + dodge + parry + block",
    "Fortitude Defense": "12 + ((strength + wisdom) / DIVISOR) + fortitude_bonus",
    "Willpower Defense": "12 + ((toughness + presence) / DIVISOR) + willpower_bonus",
    "Reflex Defense": "12 + ((dexterity + intellect) / DIVISOR) + reflex_bonus",
    "Healing Threshold": "12 + (wounds / 10) - bonus",
    "Rallying Threshold": "12 + (madness / 10) - bonus",
}
EDITIONS = [("crucible", "4"), ("crucible-legacy", "2")]


def crucible_rules(divisor: str) -> list[Rule]:
    return [record(name, formula.replace("DIVISOR", divisor)) for name, formula in CRUCIBLE.items()]


@pytest.mark.parametrize(("edition", "divisor"), EDITIONS)
def test_each_edition_of_crucible_is_recognised(edition: str, divisor: str) -> None:
    rules = crucible_rules(divisor)
    assert choose_reference(rules) is BUILT_IN[edition]
    validation = validate(rules, BUILT_IN[edition])
    assert [result.status for result in validation.results] == ["match"] * 6
    assert validation.failed(strict=True) == (edition == "crucible-legacy")


def single_token_changes(formula: str) -> Iterator[str]:
    """Each token dropped, and replaced by every other that could stand there; and a sign put before each."""
    tokens = re.findall(r"\w+|\S", formula)
    names = [token for token in tokens if token.isidentifier()]
    others = [*map(str, (*range(15), 20, 100, 812)), "1.5", "1d6", "luck", *names, "+", "-", "*", "/", "**", "(", ")"]
    for index, token in enumerate(tokens):
        for other in ("", f"- {token}", *others):
            yield " ".join((*tokens[:index], other, *tokens[index + 1 :]))


def has_the_same_value(original: str, changed: str) -> bool:
    names = variables_of(parse(original))
    points = [dict(zip(names, map(Fraction, point), strict=True)) for point in product((3, 7, 19), repeat=len(names))]
    try:
        return all(evaluate(parse(original), point) == evaluate(parse(changed), point) for point in points)
    except FormulaError:
        return False


@pytest.mark.parametrize(
    ("name", "edition", "divisor"),
    [(name, *edition) for name in CRUCIBLE for edition in (EDITIONS if "DIVISOR" in CRUCIBLE[name] else EDITIONS[:1])],
)
def test_every_single_token_change_that_changes_a_value_is_caught(edition: str, divisor: str, name: str) -> None:
    original = CRUCIBLE[name].replace("DIVISOR", divisor)
    rules = []
    for changed in single_token_changes(original):
        try:
            rules.append(record(name, changed))
        except FormulaError:
            continue  # caught sooner, as formula-syntax
    results = validate(rules, BUILT_IN[edition]).results[: len(rules)]
    assert len(rules) > 100
    assert {rule.text for rule, result in zip(rules, results, strict=True) if result.status != "mismatch"} == {
        rule.text for rule in rules if has_the_same_value(original, rule.text)
    }


def test_crucible_s_other_defenses_are_checked_where_a_text_has_them() -> None:
    others = [
        record("Base Dodge", "10 - floor(base_armor / 2)", condition="Light"),
        record("Base Dodge", "10 - (base_armor - 1) / 2", condition="Medium"),
        record("Base Engagement", "1"),
    ]
    results = validate([*crucible_rules("4"), *others], BUILT_IN["crucible"]).results[6:]
    assert [result.status for result in results] == ["match", "mismatch", "match"]
    assert results[1].explanation == "with Base Armor 9 the text gives 6, the game 5"
    assert choose_reference([*crucible_rules("2"), *others]) is BUILT_IN["crucible-legacy"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_parameter_has_a_declared_range(game: str) -> None:
    parameters = {name for function in BUILT_IN[game].functions for name in function.parameters}
    assert set(BUILT_IN[game].ranges) >= {parameter_key(name) for name in parameters if not dice_named(name)}


def test_references_share_no_code_with_the_extractor() -> None:
    imported = {
        node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
        for path in Path(games.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert {name for name in imported if name and not name.startswith(games.__name__)} == {"fractions", "math"}


@pytest.mark.parametrize(
    ("game", "inputs", "expected"),
    [
        ("crucible", "strength=1 wisdom=1 fortitude_bonus=0", {"fortitude-defense": 13}),
        ("crucible-legacy", "strength=4 wisdom=1 fortitude_bonus=1", {"fortitude-defense": 16}),
        ("genesys", "brawn=3 species_wound_threshold=10 incoming_damage=8", {"wound-threshold": 13, "wounds": 5}),
        ("genesys", "soak=6 incoming_damage=4", {"wounds": 0}),
        ("darkmaster", "swiftness=-10", {"defense": 0, "move-rate-sprinting": 30}),
        (
            "darkmaster",
            "is_wizard=0 is_animist=1 wits=5 wisdom=25 bearing=0 kin_mp_bonus=1 vocation_mp_gain=2",
            {"mp-stat": 25, "magic-points": 5},
        ),
        ("2297ad", "agility=3 cunning=4", {"initiative": (8, 13), "dodge-heavy-armor": 16, "dodge-active": 11}),
        ("wire", "constitution=2 resolve=3", {"temporary-health": 25, "temporary-health-max": Fraction(75, 2)}),
        ("wire", "reaction=-11 constitution=0 composure=0", {"action-points": 1}),
        ("wire", "reaction=-10 constitution=0 composure=0", {"action-points": 0}),
    ],
)
def test_characters_worked_by_hand(game: str, inputs: str, expected: dict[str, object]) -> None:
    given = {name: Fraction(value) for name, value in (pair.split("=") for pair in inputs.split())}
    values = calculate_with(BUILT_IN[game], given).values
    assert {name: values.get(name) for name in expected} == expected
