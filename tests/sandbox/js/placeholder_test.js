import { deepStrictEqual as equal, throws } from "node:assert";
import { watch } from "../../../converter/sandbox/js/doubt.js";
import { partial, placeholder, placeholderIn } from "../../../converter/sandbox/js/placeholder.js";

const canvas = placeholder("canvas");

Deno.test("every use of a placeholder is a doubt", () => {
  const uses = [() => canvas.grid, () => canvas(), () => new canvas(), () => +canvas, () => [...canvas]];
  for (const use of [...uses, () => `${canvas}`, () => ({ ...canvas })]) {
    equal(watch(use).doubt?.reason.startsWith("it needs Foundry's canvas"), true, String(use));
  }
});

Deno.test("what is built or assigned is no doubt, and neither is instanceof", () => {
  const ui = partial("ui", { windows: 0 });
  ui.chat = 1;
  equal(watch(() => [ui.windows, ui.chat, {} instanceof canvas]), { value: [0, 1, false], doubt: null });
});

Deno.test("a class can extend a placeholder, also through a mixin", () => {
  class Sheet extends canvas.Mixin(canvas.Base) {
    static PARTS = { ...super.PARTS, own: 1 };
    width = 3;
  }
  equal([Sheet.PARTS, new Sheet().width], [{ own: 1 }, 3]);
});

Deno.test("a text that was made from a placeholder is recognised later", () => {
  equal([`${canvas.units} deep`, "plain"].map(placeholderIn), ["canvas.units", undefined]);
});

Deno.test("a loop over a placeholder's parents ends", () => {
  throws(() => {
    for (let layer = canvas; layer; layer = layer.parent);
  }, /canvas\.parent/);
});
