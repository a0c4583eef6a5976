import { deepStrictEqual as equal } from "node:assert";
import { standIn } from "./stand-in.js";

const { utils } = standIn().foundry;

Deno.test("mergeObject follows its options", () => {
  const merged = (/** @type {object} */ other, options = {}) => utils.mergeObject({ a: { b: 1 } }, other, options);
  equal(merged({ "a.c": 2 }), { a: { b: 1, c: 2 } });
  equal(merged({ a: { b: 2, c: 2 } }, { overwrite: false }), { a: { b: 1, c: 2 } });
  equal(merged({ a: { c: 2 }, d: 3 }, { insertKeys: false }), { a: { b: 1, c: 2 } });
  equal(merged({ a: { c: 2 }, d: 3 }, { insertValues: false }), { a: { b: 1 }, d: 3 });
  equal(merged({ a: { c: 2 } }, { recursive: false }), { a: { c: 2 } });
  equal(merged({ "a.-=b": null }, { performDeletions: true }), { a: {} });
});

Deno.test("flattenObject and expandObject undo each other", () => {
  const nested = { a: { b: [1], c: {} }, d: null };
  equal(utils.flattenObject(nested), { "a.b": [1], "a.c": {}, d: null });
  equal(utils.expandObject(utils.flattenObject(nested)), nested);
});

Deno.test("versions are compared part by part", () => {
  equal(["1.10", "1.9", "1.9.1", "1.8.9"].map((each) => utils.isNewerVersion(each, "1.9")), [true, false, true, false]);
});

Deno.test("a UUID of a pack is split, with or without its class", () => {
  const { type, id, primaryId, embedded } = utils.parseUuid("Compendium.skiff.crew.Actor.odda.Item.oar");
  equal([type, id, primaryId, embedded], ["Item", "oar", "odda", ["Item", "oar"]]);
  equal(utils.parseUuid("Compendium.skiff.gear.oar").id, "oar");
});

Deno.test("HTML is parsed, searched and written back", () => {
  const link = utils.parseHTML('<a class="roll" data-roll-type="wit">1 &lt; 2<br><b>!</b></a>');
  link.querySelector("a.roll b").insertAdjacentHTML("beforebegin", "<i>?</i>");
  equal([link.dataset.rollType, link.textContent], ["wit", "1 < 2?!"]);
  equal(link.outerHTML, '<a class="roll" data-roll-type="wit">1 &lt; 2<br><i>?</i><b>!</b></a>');
});

Deno.test("numbers, texts and sets have Foundry's methods", () => {
  /** @type {any[]} */
  const [number, text, set] = [0.35, " Véga's  Oar ", new Set([1, 2])];
  equal([number.toNearest(0.25), number.signedString()], [0.25, "+0.35"]);
  equal([text.slugify({ strict: true }), set.map((/** @type {number} */ n) => n * 2)], ["vegas-oar", new Set([2, 4])]);
});
