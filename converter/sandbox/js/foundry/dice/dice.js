/** The terms that are dice. */

import { raise } from "../../doubt.js";
import { withPlaceholders } from "../../placeholder.js";
import { classOf } from "../data/model.js";
import { applyModifier, sumOf } from "./results.js";
import { PoolTerm, RollTerm } from "./terms.js";

/** @import { Data } from "../utils/objects.js" */
/** @import { Result } from "./results.js" */
/** @import { Evaluation } from "./terms.js" */

export class DiceTerm extends RollTerm {
  static DENOMINATION = "";
  /** @type {Data} */
  static MODIFIERS = {};
  static MODIFIERS_REGEXP_STRING = "([^ (){}[\\]+\\-*/]+)";
  static MODIFIER_REGEXP = /([A-z]+)([^A-z\s()+\-*/]+)?/g;
  static REGEXP = new RegExp(
    `^([0-9]+)?[dD]([A-z]|[0-9]+)${DiceTerm.MODIFIERS_REGEXP_STRING}?${RollTerm.FLAVOR_REGEXP_STRING}?$`,
  );
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];

  /** @param {Data} [data] `number` and `faces` may be rolls, as in `(1 + 2)d6`. */
  constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
    super({ options });
    /** @type {any} */
    this._number = number;
    /** @type {any} */
    this._faces = faces;
    this.modifiers = modifiers;
    /** @type {Result[]} */
    this.results = results;
    this._evaluated = results.length > 0;
  }

  /** @returns {number} */
  get number() {
    return isRoll(this._number) ? this._number.total : this._number;
  }

  set number(number) {
    this._number = number;
  }

  /** @returns {number} */
  get faces() {
    return isRoll(this._faces) ? this._faces.total : this._faces;
  }

  set faces(faces) {
    this._faces = faces;
  }

  get denomination() {
    return classOf(this).DENOMINATION;
  }

  get expression() {
    const written = (/** @type {any} */ part) => isRoll(part) ? `(${part.formula})` : part;
    const faces = classOf(this).DENOMINATION === "d" ? written(this._faces) : classOf(this).DENOMINATION;
    return `${written(this._number)}d${faces}${this.modifiers.join("")}`;
  }

  get total() {
    return this._evaluated ? sumOf(this.results) : undefined;
  }

  get isDeterministic() {
    return false;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  /** The lowest and highest result of one die. */
  get _range() {
    return [1, this.faces];
  }

  alter(multiply = 1, add = 0) {
    this.number = Math.round(this.number * multiply) + add;
    return this;
  }

  /** @param {Evaluation} options */
  _evaluateSync(options) {
    for (const part of [this._number, this._faces]) {
      if (isRoll(part) && !part._evaluated) part.evaluateSync(options);
    }
    if (this.number > 999) throw new Error("A term may have at most 999 dice");
    if (!options.minimize && !options.maximize) raise({ reason: "it depends on a roll of the dice" });
    const result = this._range[options.maximize ? 1 : 0];
    this.results = Array.from({ length: this.number }, () => ({ result, active: true }));
    for (const modifier of this.modifiers) applyModifier(this.results, modifier);
  }
}

withPlaceholders(
  "DiceTerm.",
  DiceTerm.prototype,
  "mapRandomFace roll randomFace getResultLabel getResultCSS getTooltipData",
);

export class Die extends DiceTerm {
  static DENOMINATION = "d";
  static MODIFIERS = { ...PoolTerm.MODIFIERS, r: "reroll", x: "explode", min: "minimum", max: "maximum" };

  get denomination() {
    return `d${this.faces}`;
  }
}

withPlaceholders(
  "Die.",
  Die.prototype,
  "countFailures countSuccess drop explode explodeOnce keep maximum minimum reroll",
);

export class Coin extends DiceTerm {
  static DENOMINATION = "c";

  get _range() {
    return [0, 1];
  }
}

export class FateDie extends DiceTerm {
  static DENOMINATION = "f";

  get _range() {
    return [-1, 1];
  }
}

/**
 * @param {unknown} part The number of dice, or of their faces.
 * @returns {boolean}
 */
function isRoll(part) {
  return part instanceof Object;
}
