import { deepStrictEqual as equal } from "node:assert";
import { standIn } from "./stand-in.js";

const { Actor, CONFIG, foundry } = standIn();
const { NumberField, SetField, StringField } = foundry.data.fields;

/** @type {string[]} */
const steps = [];

/** @param {string} name @param {any} Base @returns {any} */
function logging(name, Base) {
  return class extends Base {
    prepareBaseData() {
      steps.push(`${name} base`);
    }

    prepareDerivedData() {
      steps.push(`${name} derived`);
    }
  };
}

CONFIG.Actor.dataModels.sailor = class extends logging("model", foundry.abstract.TypeDataModel) {
  static defineSchema() {
    return { wit: new NumberField({ initial: 2 }), tongues: new SetField(new StringField()) };
  }
};
CONFIG.Item.documentClass = logging("item", CONFIG.Item.documentClass);

/** @param {...[string, number, string]} changes */
function effect(...changes) {
  return { changes: changes.map(([key, mode, value]) => ({ key, mode, value })) };
}

Deno.test("an actor is prepared once, in Foundry's order", () => {
  steps.length = 0;
  new (logging("actor", Actor))({ type: "sailor", items: [{ type: "tool" }] });
  equal(steps, ["model base", "actor base", "item base", "item derived", "model derived", "actor derived"]);
});

Deno.test("changes apply in order of priority, and leave the saved data alone", () => {
  const actor = new Actor({ type: "sailor", effects: [effect(["system.wit", 2, "1"], ["system.wit", 1, "3"])] });
  equal([actor.system.wit, actor._source.system.wit, actor.overrides], [7, 2, { system: { wit: 7 } }]);
});

Deno.test("a change can add to a set, and to a value that has no field", () => {
  const changes = effect(["system.tongues", 2, "gull"], ["flags.skiff.luck", 2, "2"], ["flags.skiff.luck", 4, "1"]);
  const actor = new Actor({ type: "sailor", effects: [changes] });
  equal([actor.system.tongues, actor.getFlag("skiff", "luck")], [new Set(["gull"]), 2]);
});

Deno.test("an item's effect applies only if it is transferred and enabled", () => {
  const effects = [{ transfer: true }, { transfer: false }, { disabled: true }].map((state) => ({
    ...effect(["system.wit", 2, "1"]),
    ...state,
  }));
  equal(new Actor({ type: "sailor", items: [{ type: "tool", effects }] }).system.wit, 3);
});

Deno.test("an embedded document has a UUID below its parent's", () => {
  const data = { _id: "a".repeat(16), type: "sailor", items: [{ _id: "b".repeat(16), type: "tool" }] };
  const [tool] = new Actor(data, { pack: "skiff.crew" }).itemTypes.tool;
  equal(tool.uuid, `Compendium.skiff.crew.Actor.${"a".repeat(16)}.Item.${"b".repeat(16)}`);
  equal(foundry.utils.fromUuidSync(`.${tool.id}`, { relative: tool }) === tool, true);
});
