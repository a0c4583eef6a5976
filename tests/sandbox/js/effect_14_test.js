import { deepStrictEqual as equal } from "node:assert";
import { standIn } from "./stand-in.js";

const { Actor, CONFIG, foundry } = standIn(14);

CONFIG.Actor.dataModels.sailor = class extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    const number = () => new foundry.data.fields.NumberField({ initial: 2 });
    return { wit: number(), might: number() };
  }

  prepareDerivedData() {
    Object.assign(this, { guard: 10 + Reflect.get(this, "wit") });
  }
};

Deno.test("an effect in the old form is migrated", () => {
  const actor = new Actor({ type: "sailor", effects: [{ changes: [{ key: "system.wit", mode: 5, value: "6" }] }] });
  const [{ type, value, phase }] = actor.toObject().effects[0].system.changes;
  equal([type, value, phase, actor.system.guard], ["override", 6, "initial", 16]);
});

Deno.test("a change may be a formula, and may come after derived data", () => {
  const changes = [
    { key: "system.wit", type: "add", value: "2 * @might" },
    { key: "system.guard", type: "subtract", value: 1, phase: "final" },
  ];
  equal(new Actor({ type: "sailor", effects: [{ system: { changes } }] }).system.guard, 15);
});
