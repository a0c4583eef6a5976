"""What a running system answers, on fixtures/skiff."""

import json
from contextlib import closing

import pytest

from converter.model import CompendiumError
from converter.profile import read_profiles
from converter.sandbox import Complaint, Unknown
from converter.sandbox.system import start_system
from tests.builders import an_id
from tests.sandbox.systems import SKIFF, packages_in, write_system


@pytest.fixture(scope="module")
def packages():
    return packages_in(SKIFF)


@pytest.fixture(scope="module")
def skiff(packages):
    with closing(start_system(packages)) as system:
        yield system
        assert system.faults == []


@pytest.fixture(scope="module")
def profile(packages, skiff):
    profile = read_profiles(packages).declare("skiff")
    skiff.fill(profile)
    return profile


def named(packages, name):
    return next(document for package in packages for document in package.documents() if document.name == name)


def sailor(**traits):
    return {"type": "sailor", "system": {"traits": traits}}


def test_the_profile_has_the_schema(profile):
    wits = profile.types["Actor", "sailor"].field_at("system.traits.wit")
    assert (wits.kind, wits.label, wits.minimum, wits.maximum, wits.default) == ("number", "Wits", 0, 12, 1)
    material = profile.types["Item", "gear"].field_at("system.material")
    assert (material.label, material.choices["iron"]) == ("Material", "Bog iron")


def test_the_profile_has_what_preparation_and_getters_derive(profile):
    fields = profile.types["Actor", "sailor"].field_at("system").fields
    assert {key for key, field in fields.items() if field.derived} == {"guard", "vigor", "haul"}


def test_the_profile_has_tables_conditions_and_enrichers(profile):
    assert profile.tables["traits"] == {"mgt": "Might", "wit": "Wits"}
    assert profile.conditions == {"soaked": "Soaked"}
    assert [pattern.id for pattern in profile.enrichers] == ["test"]


def test_an_actor_is_prepared_with_its_items_and_their_effects(packages, skiff):
    odda, oilskin = named(packages, "Odda"), named(packages, "Oilskin")
    values = dict(skiff.prepare([odda]))
    assert [values[odda]["system"][key] for key in ("guard", "vigor", "haul")] == [13, 30, 31]
    assert values[oilskin]["system"]["cover"] == 1


def test_two_items_with_one_id_do_not_get_the_values_of_their_neighbours(tmp_path, skiff):
    items = [
        {"_id": an_id(key), "name": f"Coat {cover}", "type": "gear", "system": {"cover": cover}}
        for cover, key in enumerate(("coat", "coat", "cape"))
    ]
    (tmp_path / "finn.json").write_text(json.dumps({"name": "Finn", "type": "sailor", "items": items}))
    found = [values for _, values in skiff.prepare(packages_in(tmp_path)[0].documents())]
    assert found == [Unknown("two of its items have the same id")] * 4


def test_a_probe_reads_paths_of_made_up_documents(skiff):
    armoured = sailor(wit=3) | {"items": [{"type": "gear", "system": {"cover": 2, "worn": True}}]}
    paths = ["system.guard", "items.0.system.material", "system.luck"]
    assert skiff.probe("Actor", [sailor(wit=9), armoured], paths) == [[13, None, None], [13, "wood", None]]


def test_a_probe_is_unknown_if_the_schema_changes_its_input(skiff):
    assert skiff.probe("Actor", [sailor(wit=13)], ["system.guard"]) == [
        [Unknown("system.traits.wit must be at most 12")]
    ]


def test_settings_hold_for_one_probe(skiff):
    assert skiff.probe("Actor", [sailor()], ["system.vigor"], {"skiff.grim": True}) == [[12]]
    assert skiff.probe("Actor", [sailor()], ["system.vigor"]) == [[22]]
    with pytest.raises(CompendiumError, match=r"no setting skiff\.merry"):
        skiff.probe("Actor", [sailor()], ["system.vigor"], {"skiff.merry": True})


def test_all_numbers_of_more_than_one_batch(skiff):
    found = skiff.numbers("Actor", [sailor(mgt=number % 12) for number in range(150)])
    assert [numbers["system.vigor"] for numbers in found] == [20 + 2 * (number % 12) for number in range(150)]


def test_a_type_that_the_system_lacks_is_unknown(skiff):
    assert skiff.blank("Actor", "kraken") == Unknown("the system has no Actor of the type kraken")


def test_enrichers_give_their_words_or_refuse(packages, skiff):
    hook = named(packages, "Boathook")
    texts = ["[[/test wit 8]]", "[[/test luck 8]]", "[[/r 1d6]]"]
    assert list(skiff.enrich((text, hook) for text in texts).values()) == ["Wits test against 8", None, None]


def test_loading_migrates_and_complains_for_each_document(tmp_path, skiff):
    items = [{"name": "Oar", "type": "gear", "system": {"stuff": "tin", "cover": "much"}}]
    record = {"name": "Finn", "type": "sailor", "system": {"traits": {"wit": 2.5}}, "items": items}
    (tmp_path / "finn.json").write_text(json.dumps(record))
    loaded = {document.name: found for document, found in skiff.load(packages_in(tmp_path)[0].documents())}
    assert loaded["Finn"].data["system"]["traits"] == {"mgt": 1, "wit": 3}
    assert loaded["Finn"].complaints == (Complaint(("system", "traits", "wit"), 2.5, "must be a whole number"),)
    assert set(loaded["Oar"].complaints) == {
        Complaint(("system", "material"), "tin", "is not one of the choices", ("canvas", "iron", "wood")),
        Complaint(("system", "cover"), "much", "must be a number"),
    }


def test_of_several_systems_the_one_that_the_input_is_made_for_starts(tmp_path, packages):
    record = {"name": "Finn", "type": "sailor", "items": [], "_stats": {"systemId": "skiff"}}
    (tmp_path / "finn.json").write_text(json.dumps(record))
    raft = packages_in(write_system(tmp_path / "raft", {"raft.mjs": ""}))
    with closing(start_system([*packages_in(tmp_path / "finn.json"), *raft, *packages])) as system:
        assert system.id == "skiff"


def test_without_a_system_the_error_says_what_to_give():
    with pytest.raises(CompendiumError, match="--with"):
        start_system([])


def test_without_the_extra_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr("converter.sandbox.process.installed_program", lambda name: None)
    with pytest.raises(CompendiumError, match=r'pip install "\.\[system]"'):
        start_system(packages_in(write_system(tmp_path, {"raft.mjs": ""})))
