import pytest

from converter import Compendium
from tests.builders import a_module, an_item
from tests.lint.checks.data.records import a_charm, a_thing

CODE = """
const { NumberField, ObjectField, SchemaField, StringField } = foundry.data.fields;
class Loot extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return {
      description: new SchemaField({ value: new StringField() }),
      price: new NumberField({ min: 0 }),
      wood: new StringField({ choices: ["ash", "birch"] }),
      element: new StringField(),
      burn: new StringField(),
    };
  }
  static migrateData(data) {
    if (data.wood === "oak") data.wood = "ash";
    if ("prices" in data) data.price = data.prices;
    return super.migrateData(data);
  }
}
class Sailor extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return { traits: new SchemaField({ wit: new NumberField({ initial: 1 }) }), extras: new ObjectField() };
  }
  prepareDerivedData() {
    this.guard = this.traits.wit + 2;
  }
}
class Effect extends ActiveEffect {
  static migrateData(data) {
    for (const change of data.changes ?? []) change.key = change.key.replace("system.stats.", "system.traits.");
    return super.migrateData(data);
  }
}
Hooks.once("init", () => {
  CONFIG.DEMO = { elements: { water: "Water", stone: "Stone", flame: "Flame" } };
  CONFIG.ActiveEffect.documentClass = Effect;
  CONFIG.Item.dataModels.loot = Loot;
  CONFIG.Actor.dataModels.sailor = Sailor;
});
"""


def about(write, *things):
    """The advice for each finding, by the name of its item."""
    files = a_module(gear=list(things))
    types = {"Item": {"loot": {}}, "Actor": {"sailor": {}}}
    files["system.json"] = files.pop("module.json") | {"esmodules": ["demo.mjs"], "documentTypes": types}
    findings = Compendium(write(files | {"demo.mjs": CODE}), run_system=True).lint(select=["data", "system"])
    return {
        things[int(finding.file.rpartition("/")[2].removesuffix(".json"))]["name"]: finding.suggestion
        for finding in findings
    }


@pytest.fixture(autouse=True)
def _needs_deno():
    pytest.importorskip("deno")


def test_values_are_held_against_the_schema_after_its_migrations(write):
    elements = [
        a_thing(f"Rod {number}x", element=element) for number, element in enumerate(["water", "stone", "flame"] * 10)
    ]
    things = [
        a_thing("Word", price="dear"),
        a_thing("Negative", price=-1),
        a_thing("Near", wood="birchh"),
        a_thing("Far", wood="tin"),
        a_thing("Old", wood="oak", prices=3, retired=True),
        a_thing("Key", prise=3),
        a_thing("Slip", element="falme"),
        a_thing("Special", element="none"),
        a_thing("Capital", element="Stone"),
    ]
    assert about(write, *things, *elements) == {
        "Word": "Give it a value that the system allows.",
        "Negative": "Give it a value that the system allows.",
        "Near": 'Did you mean "birch"?',
        "Far": "Choose one of: ash, birch.",
        "Key": "Did you mean price?",
        "Slip": 'Did you mean "flame"?',
    }


def test_effect_keys_are_held_against_stored_and_derived_fields(write):
    keys = {
        "Stored": "system.traits.wit",
        "Derived": "system.guard",
        "Free": "system.extras.anything",
        "Old": "system.stats.wit",
        "Blank": "system.traits.[trait]",
        "Unknown": "system.traits.luck",
        "Deep": "system.traits.wit.value",
        "Slip": "system.gaurd",
    }
    assert about(write, *(a_charm(key, name) for name, key in keys.items())) == {
        "Unknown": "Use a path that the system has.",
        "Deep": "Use a path that the system has.",
        "Slip": "Did you mean system.guard?",
    }


def test_a_reference_that_only_the_schema_lacks_is_a_note(write):
    files = a_module(
        gear=[an_item("Dice", "<p>Roll [[/r 1d6 + @traits.luck]].</p>"), a_charm("system.traits.fate", "Bead")]
    )
    types = {"Item": {"loot": {}}, "Actor": {"sailor": {}}}
    files["system.json"] = files.pop("module.json") | {"esmodules": ["demo.mjs"], "documentTypes": types}
    findings = Compendium(write(files | {"demo.mjs": CODE}), run_system=True).lint(select=["data-path"])
    assert [(each.document.partition(" >")[0], each.severity) for each in findings] == [
        ("Dice", "note"),
        ("Bead", "warning"),
    ]
