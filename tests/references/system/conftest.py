"""One small running system, shared by the tests of this folder."""

import pytest

from converter.profile import read_profiles
from converter.references import Game
from tests.sandbox.systems import packages_in, started, write_system

CODE = """
const { BooleanField, NumberField, SchemaField, StringField } = foundry.data.fields;
const number = (options) => new NumberField({ required: true, integer: true, initial: 0, ...options });
const trait = (label) => new SchemaField({ value: number({ min: 0, max: 12, initial: 1 }) }, { label });

class Rower extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    const traits = new SchemaField({ mgt: trait("Might"), wit: trait("Wits"), grc: trait("Grace") });
    const luring = new StringField();
    const build = new StringField({ choices: ["slight", "burly"], initial: "slight" });
    return { traits, build, age: number({ max: 1e300 }), luring };
  }
  prepareBaseData() {
    this.stamina = { max: 0 };
  }
  prepareDerivedData() {
    const { mgt, wit, grc } = this.traits;
    for (const each of [mgt, wit, grc]) each.mod = Math.floor(each.value / 2) - 2;
    const total = (read) => this.parent.items.reduce((sum, item) => sum + (read(item.system) ?? 0), 0);
    this.guard = 10 + Math.floor(wit.value / 4) + total((item) => item.worn ? item.cover : 0);
    this.vigor = (game.settings.get("raft", "grim") ? 5 : 20) + 2 * mgt.value;
    this.init = { total: grc.mod, passive: 10 + grc.mod };
    const best = Math.max(mgt.value, wit.value, grc.value);
    this.sway = { weak: best - 1, strong: best + 1 };
    this.stamina.winded = Math.floor(this.stamina.max / 2);
    this.pace = Math.min(grc.value, 8);
    this.load = mgt.value * (this.build === "burly" ? 15 : 10);
    this.level = total((item) => item.level);
    this.renown = 3 * this.level;
    this.hp = { max: mgt.value + total((item) => item.health) };
    this.bait = 8 + (this.traits[this.luring]?.mod ?? 0);
    this.knack = `+${wit.value}`;
    this.edge = (wit.value - 3).signedString();
    this.reach = 2 * mgt.value + this.vigor;
    this.notes = { "old.poise": 3 * grc.value };
    this.wisdom = Math.floor(this.age / 5);
  }
  get sight() {
    return this.traits.wit.value * canvas.grid.unknowable;
  }
}
class Ghost extends Rower {
  prepareDerivedData() {
    this.pace = 2 * this.traits.grc.value;
  }
}
const model = (schema) => class extends foundry.abstract.TypeDataModel {
  static defineSchema = schema;
};
class Coat extends model(() => ({ cover: number({ min: 0, max: 6 }), worn: new BooleanField() })) {
  get bulk() {
    return 2 * this.cover;
  }
}
Hooks.once("init", () => {
  CONFIG.Actor.dataModels = { rower: Rower, ghost: Ghost };
  const Trade = model(() => ({ level: number({ min: 0, max: 9 }), health: number() }));
  CONFIG.Item.dataModels = { coat: Coat, trade: Trade };
  game.settings.register("raft", "grim", { type: Boolean, default: false });
});
"""


@pytest.fixture(scope="module")
def raft(tmp_path_factory):
    types = {"Actor": {"rower": {}, "ghost": {}}, "Item": {"coat": {}, "trade": {}}}
    return write_system(tmp_path_factory.mktemp("raft"), {"raft.mjs": CODE}, documentTypes=types)


@pytest.fixture(scope="module")
def game(raft):
    with started(raft) as system:
        profile = read_profiles(packages_in(raft), None).declare(system.id)
        system.fill(profile)
        yield Game(system, profile)
