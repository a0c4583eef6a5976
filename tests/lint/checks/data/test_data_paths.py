import pytest

from tests.builders import a_module
from tests.lint.checks.data.records import a_charm, a_thing, an_actor

TRAITS = {name: {"value": 1} for name in ("might", "grace", "wits", "nerve")}
STATS = {"traits": TRAITS, "combat": {"size": {"value": 1}}, "immunities": {"cold": 0}, "melee": {"mwak": 0}}
FOLK = [an_actor(f"Eel{number}x", **STATS) for number in range(5)]


def advice(found, *things, system=None):
    return [finding.suggestion for finding in found("data-path", a_module(system, gear=list(things), folk=FOLK))]


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("system.trait.might.value", "system.traits.might.value"),
        ("system.traits.Might.value", "system.traits.might.value"),
        ("system.traits.mig.value", "system.traits.might.value"),
        ("system.immunity.cold", "system.immunities.cold"),
        ("system.combat.sizevalue", "system.combat.size.value"),
        ("system.size.value", "system.combat.size.value"),
        ("combat.size.value", "system.combat.size.value"),
        ("system.combat.size.value ", "system.combat.size.value"),
    ],
)
def test_an_effect_key_near_one_that_actors_store(found, key, meant):
    assert advice(found, a_charm(key)) == [f"Did you mean {meant}?"]


@pytest.mark.parametrize(
    "key",
    [
        "system.traits.might.mod",
        "system.guard",
        "system.melee.rwak",
        "flags.demo.lucky",
        "name",
        "data.immunities.cold",
    ],
)
def test_a_key_that_may_be_derived_is_left_alone(found, key):
    assert advice(found, a_charm(key)) == []


def test_an_entry_that_a_fixed_table_lacks(found):
    assert len(advice(found, a_charm("system.traits.luck.value"))) == 1


def test_copies_of_a_slip_do_not_make_it_right(found):
    charms = [a_charm("system.swimming", f"Charm {number}x") for number in range(5)]
    bearers = [an_actor(f"Crab{number}x", a_charm("system.swiming", "Fin")) for number in range(6)]
    assert len(found("data-path", a_module(gear=charms, folk=bearers))) == 6


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("[[/r 1d6 + @traits.mihgt.value]]", ["Did you mean @traits.might.value?"]),
        ("[[/r @traits.might.value-2]]", ["Did you mean @traits.might.value - 2?"]),
        ("[[/r @might.value]] and @traits.mihgt.value outside a roll", []),
        ("[[/r 1d6]]{mail@traits.mihgt.value}", []),
    ],
)
def test_references_in_text(found, html, expected):
    assert advice(found, a_thing(html=f"<p>{html}</p>")) == expected


@pytest.mark.parametrize(
    ("path", "count"),
    [("diver.deep-breaths.die", 0), ("diver.gulps", 1), ("divver.deep-breaths", 1), ("pilot.gulps", 0)],
)
def test_scale_values(found, path, count):
    scale = {"type": "ScaleValue", "title": "Deep Breaths", "configuration": {"identifier": "", "scale": {}}}
    things = a_thing("Diver", advancement=[scale]), a_thing(uses=f"@scale.{path}")
    assert len(advice(found, *things, system="dnd5e")) == count


@pytest.mark.parametrize(
    ("tag", "count"), [("feat:savaga-bite", 1), ("feat:savage-bite-2", 0), ("feat:gentle-bite", 0)]
)
def test_a_tag_one_slip_from_a_common_one(found, tag, count):
    things = [a_thing(f"Fang {number}x", needs=["feat:savage-bite"]) for number in range(10)]
    assert len(advice(found, a_thing(needs=[tag]), *things)) == count
