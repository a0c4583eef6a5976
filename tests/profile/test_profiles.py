import pytest

from converter.cache import Cache
from converter.profile import FieldProfile, learn_from_data, learn_from_scripts, learning, read_profiles
from converter.read.files import read_text
from converter.read.inputs import read_inputs
from tests.builders import an_id


def a_rod(number, **system):
    return {"_id": an_id(f"rod{number}x"), "name": f"Rod {number}", "type": "rod", "system": system}


@pytest.fixture
def packages(write):
    def read(rods=(), strings=None, files=None, **manifest):
        languages = [{"lang": code, "path": f"{code}.json"} for code in ("en", "de") if code == "en" or files]
        head = {"id": "reef", "title": "Reef", "packs": [{"name": "gear", "type": "Item"}], "languages": languages}
        sources = {f"packs/_source/gear/{number}.json": rod for number, rod in enumerate(rods)}
        folder = write({"system.json": head | manifest, "en.json": strings or {}} | sources | (files or {}))
        return read_inputs([str(folder)])[0]

    return read


def rod_profile(packages, language=None):
    profiles = read_profiles(packages, language)
    learn_from_scripts(profiles, packages, read_text)
    learn_from_data(profiles, packages)
    return profiles.systems["reef"].types["Item", "rod"]


def test_the_manifest_says_which_fields_are_text_files_and_private(packages):
    declared = {"htmlFields": ["lore"], "filePathFields": {"parts.*.img": ["IMAGE"]}, "gmOnlyFields": ["curse"]}
    rod = rod_profile(
        packages([a_rod(1, lore="Bare.", parts={"tip": {"img": ""}})], documentTypes={"Item": {"rod": declared}})
    )
    assert rod.field_at("system.lore").kind == "html"
    assert rod.field_at("system.parts.tip.img").kind == "file"
    assert rod.field_at("system.curse").private
    assert not rod.exact


def test_the_template_gives_defaults_and_a_type_overrides_what_it_includes(packages):
    shared = {"goods": {"price": 1, "bulk": {"value": 2}}}
    template = {"Item": {"types": ["rod"], "templates": shared, "rod": {"templates": ["goods"], "price": 5}}}
    [package] = packages()
    package.template = template
    rod = rod_profile([package])
    assert [(path, field.default) for path, field in rod.root.walk() if field.kind == "number"] == [
        ("system.price", 5),
        ("system.bulk.value", 2),
    ]


@pytest.mark.parametrize("odd", [None, 3, "rod", [[]], {"Item": 3}, {"Item": {"rod": {"htmlFields": 7}}}])
def test_odd_declarations_are_passed_over(packages, odd):
    assert rod_profile(packages([a_rod(1, price=2)], documentTypes=odd)).field_at("system.price").kind == "number"


def test_usage_counts_how_often_a_field_is_set_and_its_values(packages):
    rods = [
        a_rod(1, wood="ash", tags=["long"]),
        a_rod(2, wood="ash", tags=["long"]),
        a_rod(3, wood="", tags=[]),
        a_rod(4),
    ]
    rod = rod_profile(packages(rods))
    wood = rod.field_at("system.wood").usage
    assert (wood.chances, wood.filled, wood.share("ash")) == (4, 2, 0.5)
    assert dict(rod.field_at("system.tags").usage.values) == {("long",): 2}


def test_entries_keyed_by_id_are_one_field_but_long_words_are_not(packages):
    rods = [a_rod(number, uses={an_id(f"use{number}x"): {"cost": number}}, damageImmunities=1) for number in (1, 2)]
    paths = [path for path, _ in rod_profile(packages(rods)).root.walk()]
    assert paths == ["system", "system.uses", "system.uses.*", "system.uses.*.cost", "system.damageImmunities"]


def test_only_a_sample_of_a_large_type_is_read(packages, monkeypatch):
    monkeypatch.setattr(learning, "SAMPLE_SIZE", 3)
    rod = rod_profile(packages([a_rod(number, wood=f"w{number}") for number in range(9)]))
    assert rod.field_at("system").usage.chances == 3
    assert [value for value, _ in rod.field_at("system.wood").usage.values] == ["w0", "w3", "w6"]


def test_a_schema_is_kept_and_what_it_lacks_is_added(packages):
    read = packages([a_rod(1, price="3", old=True)], {"REEF.Price": "Price"})
    profiles = read_profiles(read)
    rod = profiles.declare("reef").declare("Item", "rod")
    rod.root.fields["system"] = FieldProfile("object", closed=True, fields={"price": FieldProfile("number", "Cost")})
    learn_from_data(profiles, read)
    price = rod.field_at("system.price")
    assert (price.kind, price.label) == ("number", "Cost")
    assert rod.field_at("system.old").kind == "boolean"


@pytest.mark.parametrize(
    ("strings", "label"),
    [
        ({"REEF.Item.rod.FIELDS.hp.label": "Toughness", "REEF.Item.net.FIELDS.hp.label": "Mesh"}, "Toughness"),
        ({"ITEM.FIELDS.hp.label": "Toughness"}, "Toughness"),
        ({"REEF.Item.net.FIELDS.hp.label": "Mesh"}, ""),
        ({"REEF.HP": "Hull Points"}, "Hull Points"),
        ({"REEF.Settings.ShowHP": "Show Hull Points"}, ""),
        ({"REEF.HP": "Lose {number} hull points"}, ""),
    ],
)
def test_the_label_of_a_field(packages, strings, label):
    assert rod_profile(packages([a_rod(1, hp=3)], strings)).field_at("system.hp").label == label


def test_values_take_their_labels_from_the_family_named_like_their_field(packages):
    strings = {"REEF.WoodEb": "Ebony", "REEF.WoodDr": "Driftwood", "REEF.TideEb": "Ebb", "REEF.WoodAsh": "Pick one"}
    rods = [a_rod(number, wood=wood) for number, wood in enumerate(("eb", "dr", "ash"))]
    assert rod_profile(packages(rods, strings)).field_at("system.wood").choices == {"eb": "Ebony", "dr": "Driftwood"}


def test_labels_are_in_the_chosen_language_with_english_in_its_gaps(packages):
    english = {"TYPES.Item.rod": "Rod", "REEF.Price": "Price", "REEF.Bulk": "Bulk"}
    german = {"TYPES": {"Item": {"rod": "Rute"}}, "REEF.Price": "Preis"}
    rod = rod_profile(packages([a_rod(1, price=1, bulk=2)], english, {"de.json": german}), "de")
    assert (rod.label, rod.field_at("system.price").label, rod.field_at("system.bulk").label) == (
        "Rute",
        "Preis",
        "Bulk",
    )


@pytest.mark.parametrize(
    "script",
    [
        'REEF.woods = { eb: "REEF.Dark", /* } */ "dr": \'REEF.Pale\' };',
        'export const woods = Object.freeze({ eb: { label: "REEF.Dark", cost: {} }, dr: { label: "REEF.Pale" } });',
    ],
)
def test_a_table_in_a_script_labels_the_values_that_it_covers(packages, script):
    files = {"code/config.mjs": script, "de.json": {}}
    read = packages([a_rod(1, wood="eb")], {"REEF.Dark": "Ebony", "REEF.Pale": "Driftwood"}, files)
    assert rod_profile(read).field_at("system.wood").choices == {"eb": "Ebony", "dr": "Driftwood"}


def test_a_type_is_learned_again_only_if_its_documents_or_its_labels_change(packages, tmp_path, monkeypatch):
    measured, measure = [], learning.measure_usage
    monkeypatch.setattr(learning, "measure_usage", lambda *arguments: measured.append(measure(*arguments)))

    def field_of_reach(rods, strings=None):
        read = packages(rods, strings)
        profiles = read_profiles(read)
        learn_from_data(profiles, read, Cache(tmp_path / ".cache"))
        return profiles.systems["reef"].types["Item", "rod"].field_at("system.reach")

    assert field_of_reach([a_rod(1, reach=3)]) == field_of_reach([a_rod(1, reach=3)])
    assert len(measured) == 1
    assert field_of_reach([a_rod(1, reach="far")]).kind == "text"
    assert field_of_reach([a_rod(1, reach=3)], {"REEF.Reach": "Reach of line"}).label == "Reach of line"
