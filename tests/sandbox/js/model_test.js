import { deepStrictEqual as equal, throws } from "node:assert";
import { complaintsIn } from "../../../converter/sandbox/js/foundry/data/complaints.js";
import { standIn } from "./stand-in.js";

const { foundry } = standIn();
const { fields } = foundry.data;

/** @param {() => object} schema @returns {any} */
function modelOf(schema) {
  return class extends foundry.abstract.DataModel {
    static defineSchema = schema;
  };
}

/** @param {any} field @param {unknown} saved */
function loaded(field, saved) {
  const model = new (modelOf(() => ({ value: field })))({ value: saved }, { strict: false });
  return [model.value, ...complaintsIn(model._source).map((each) => `${each.pointer.join(".")} ${each.message}`)];
}

Deno.test("a missing value gets the field's default", () => {
  const defaults = [
    [new fields.NumberField(), undefined],
    [new fields.NumberField({ required: true }), null],
    [new fields.NumberField({ initial: () => 3 }), 3],
    [new fields.StringField(), undefined],
    [new fields.StringField({ required: true }), ""],
    [new fields.BooleanField(), false],
    [new fields.SetField(new fields.StringField()), new Set()],
    [new fields.SchemaField({ open: new fields.BooleanField() }), { open: false }],
  ];
  for (const [field, expected] of defaults) equal(loaded(field, undefined), [expected]);
});

Deno.test("a value that only needs casting draws no complaint", () => {
  equal(loaded(new fields.NumberField(), "3"), [3]);
  equal(loaded(new fields.NumberField(), ""), [null]);
  equal(loaded(new fields.StringField(), 3), ["3"]);
  equal(loaded(new fields.StringField({ choices: ["oak"], initial: "oak" }), ""), ["oak"]);
  equal(loaded(new fields.ArrayField(new fields.NumberField()), { 0: 1, 1: 2 }), [[1, 2]]);
});

Deno.test("a value that is refused or altered draws one, at its path", () => {
  equal(loaded(new fields.NumberField({ max: 5 }), 9), [5, "value must be at most 5"]);
  equal(loaded(new fields.NumberField({ initial: 1 }), "many"), [1, "value must be a number"]);
  equal(loaded(new fields.NumberField({ validate: () => false }), 1), [undefined, "value is not allowed"]);
  const woods = new fields.SetField(new fields.StringField({ choices: () => ({ oak: "Oak" }) }));
  equal(loaded(woods, ["oak", "tin"]), [new Set(["oak"]), "value.1 is not one of the choices"]);
});

Deno.test("a typed schema is chosen by the value's type", () => {
  const types = new fields.TypedSchemaField({ oar: { length: new fields.NumberField({ min: 1 }) }, sail: {} });
  const saved = { left: { type: "oar", length: 0 }, main: { type: "sail", length: 9 } };
  equal(loaded(new fields.TypedObjectField(types), saved), [
    { left: { type: "oar", length: 1 }, main: { type: "sail" } },
    "value.left.length must be at least 1",
  ]);
});

Deno.test("choices that came from a placeholder refuse nothing", () => {
  const Model = modelOf(() => ({ way: new fields.StringField({ choices: Object.keys(foundry.canvas.ways) }) }));
  equal(new Model({ way: "row" }).way, "row");
});

Deno.test("a strict model throws on invalid data", () => {
  throws(() => new (modelOf(() => ({ oars: new fields.NumberField() })))({ oars: "many" }), /must be a number/);
});

Deno.test("an embedded model is migrated, knows its parent, and follows an update", () => {
  class Oar extends modelOf(() => ({ length: new fields.NumberField() })) {
    /** @param {any} source */
    static migrateData(source) {
      source.length ??= source.size;
      return super.migrateData(source);
    }
  }
  const boat = new (modelOf(() => ({ oar: new fields.EmbeddedDataField(Oar) })))({ oar: { size: 4 } });
  equal([boat.oar instanceof Oar, boat.oar.parent === boat, boat.toObject()], [true, true, { oar: { length: 4 } }]);
  boat.updateSource({ "oar.length": 5 });
  equal(boat.oar.length, 5);
});
