import { deepStrictEqual as equal, match, throws } from "node:assert";
import { standIn, watch } from "./stand-in.js";

const { Roll } = standIn();

Deno.test("arithmetic follows precedence, signs and brackets", () => {
  const totals = {
    "2 + 3 * 4": 14,
    "(2 + 3) * 4": 20,
    "1 - -2": 3,
    "2 * -3": -6,
    "-(1 + 2) + 10": 7,
    "7 % 4": 3,
    "": 0,
  };
  for (const [formula, total] of Object.entries(totals)) equal(new Roll(formula).evaluateSync().total, total, formula);
});

Deno.test("references and functions are computed, and a missing reference is 0", () => {
  equal(new Roll("10 + max(@wit.mod, floor(5 / 2)) + @absent", { wit: { mod: 3 } }).evaluateSync().total, 13);
});

Deno.test("dice have a lowest and a highest total", () => {
  const ranges = {
    "2d6 + 1": [3, 13],
    "4d6kh3": [3, 18],
    "3d6KH": [1, 6],
    "(1 + 1)d(2 * 4)": [2, 16],
    "floor(5 / 2)d6": [2, 12],
    "4df": [-4, 4],
    "{d4, 3}kh": [3, 4],
  };
  for (const [formula, range] of Object.entries(ranges)) {
    const totals = [{ minimize: true }, { maximize: true }].map((way) => new Roll(formula).evaluateSync(way).total);
    equal(totals, range, formula);
  }
});

Deno.test("a formula is written back in its usual form", () => {
  equal(new Roll("d20+@bonus [luck]-1", { bonus: 2 }).formula, "1d20 + 2[luck] - 1");
});

Deno.test("a throw of the dice is never trusted", () => {
  match(String(watch(() => new Roll("1d6").evaluate({ async: false })).doubt?.reason), /dice/);
  throws(() => new Roll("1d6").evaluateSync());
});

Deno.test("a formula that cannot be read is a doubt, even if the error is caught", () => {
  match(String(watch(() => Roll.validate("1 ? 2 : 3")).doubt?.reason), /cannot be read/);
});

Deno.test("only formulas are valid", () => {
  equal(["1d6 + @wit", "1d6 +", "(1", "much", "2 3"].map((each) => Roll.validate(each)), [
    true,
    false,
    false,
    false,
    false,
  ]);
});
