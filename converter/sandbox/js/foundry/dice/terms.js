/** The terms that a roll is made of. */

import { raise } from "../../doubt.js";
import { Open } from "../../open.js";
import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { classOf } from "../data/model.js";
import { Roll } from "./roll.js";

/** @import { Data } from "../utils/objects.js" */
/** @typedef {{minimize?: boolean, maximize?: boolean, strict?: boolean, allowStrings?: boolean}} Evaluation */

export class RollTerm extends Open {
  static FLAVOR_REGEXP_STRING = "(?:\\[([^\\]]+)\\])";
  static FLAVOR_REGEXP = new RegExp(RollTerm.FLAVOR_REGEXP_STRING, "g");
  /** @type {string[]} */
  static SERIALIZE_ATTRIBUTES = [];

  /** @param {Data} [data] */
  constructor({ options = {} } = {}) {
    super();
    this.options = options;
    this._evaluated = false;
  }

  /** @returns {string} */
  get expression() {
    return "";
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  /** @returns {any} */
  get total() {
    return undefined;
  }

  get isDeterministic() {
    return true;
  }

  /** @param {Evaluation} [options] */
  evaluate(options = {}) {
    this._evaluateSync(options);
    this._evaluated = true;
    return this;
  }

  /** @param {Evaluation} _options */
  _evaluateSync(_options) {}

  /** @returns {Data} */
  toJSON() {
    const type = classOf(this);
    const own = Object.fromEntries(type.SERIALIZE_ATTRIBUTES.map((/** @type {string} */ key) => [key, this[key]]));
    return { class: type.name, options: { ...this.options }, evaluated: this._evaluated, ...own };
  }

  /** @param {Data} data */
  static fromData(data) {
    const known = [...Object.values(CONFIG.Dice.termTypes), ...Object.values(CONFIG.Dice.terms)];
    const type = known.find((each) => each.name === data.class) ?? Die;
    return Object.assign(new type(data), { _evaluated: data.evaluated ?? false });
  }
}

export class NumericTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number"];

  /** @param {Data} data */
  constructor({ number, options }) {
    super({ options });
    this.number = Number(number);
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static OPERATORS = ["+", "-", "*", "/", "%"];
  static PRECEDENCE = { "+": 10, "-": 10, "*": 20, "/": 20, "%": 20 };
  static SERIALIZE_ATTRIBUTES = ["operator"];

  /** @param {Data} data */
  constructor({ operator, options }) {
    super({ options });
    this.operator = operator;
    this._evaluated = true;
  }

  get expression() {
    return ` ${this.operator} `;
  }

  get total() {
    return this.expression;
  }
}

/** Text that is no other term, such as a reference to data that was not given. */
export class StringTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term"];

  /** @param {Data} data */
  constructor({ term, options }) {
    super({ options });
    this.term = term;
  }

  get expression() {
    return this.term;
  }

  get total() {
    return this.term;
  }

  /** @param {Evaluation} options */
  _evaluateSync({ allowStrings }) {
    if (!allowStrings) throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
  }
}

export class ParentheticalTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term"];
  isIntermediate = true;

  /** @param {Data} data */
  constructor({ term, roll, options }) {
    super({ options });
    this.term = roll?.formula ?? term;
    this.roll = roll ?? Roll.create(term);
  }

  get expression() {
    return `(${this.term})`;
  }

  get dice() {
    return this.roll.dice;
  }

  get total() {
    return this.roll.total;
  }

  get isDeterministic() {
    return this.roll.isDeterministic;
  }

  /** @param {Evaluation} options */
  _evaluateSync(options) {
    if (!this.roll._evaluated) this.roll.evaluateSync(options);
  }
}

/** The base of the terms that hold several formulas. */
class ListTerm extends RollTerm {
  /** @param {Data} data */
  constructor({ terms = [], options }) {
    super({ options });
    /** @type {string[]} */
    this.terms = terms;
    /** @type {Roll[]} */
    this.rolls = this.terms.map((formula) => Roll.create(formula));
  }

  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }

  /** @returns {boolean} */
  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }
}

export class FunctionTerm extends ListTerm {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "result"];
  isIntermediate = true;

  /** @param {Data} data */
  constructor(data) {
    super(data);
    this.fn = data.fn;
    this.result = data.result;
  }

  get expression() {
    return `${this.fn}(${this.terms.join(",")})`;
  }

  get function() {
    return CONFIG.Dice.functions[this.fn] ?? Roll.MATH_PROXY[this.fn];
  }

  get total() {
    return this.result;
  }

  /** @param {Evaluation} options */
  _evaluateSync(options) {
    if (!this.function) throw new Error(`There is no function ${this.fn}`);
    const values = this.rolls.map((roll) => {
      const isText = roll.terms.length === 1 && roll.terms[0] instanceof StringTerm;
      return isText ? roll.terms[0].term : roll.evaluateSync(options).total;
    });
    this.result = this.function(...values);
  }
}

export class PoolTerm extends ListTerm {
  static SERIALIZE_ATTRIBUTES = ["terms", "modifiers"];
  static MODIFIERS = { k: "keep", kh: "keep", kl: "keep", d: "drop", dh: "drop", dl: "drop" };

  /** @param {Data} data */
  constructor(data) {
    super(data);
    this.modifiers = data.modifiers ?? [];
    /** @type {Result[]} */
    this.results = [];
  }

  get expression() {
    return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
  }

  get total() {
    return this._evaluated ? sumOf(this.results) : undefined;
  }

  /** @param {Evaluation} options */
  _evaluateSync(options) {
    this.results = this.rolls.map((roll) => ({ result: roll.evaluateSync(options).total, active: true }));
    for (const modifier of this.modifiers) applyModifier(this.results, modifier);
  }
}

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
    return this._number instanceof Roll ? this._number.total : this._number;
  }

  set number(number) {
    this._number = number;
  }

  /** @returns {number} */
  get faces() {
    return this._faces instanceof Roll ? this._faces.total : this._faces;
  }

  set faces(faces) {
    this._faces = faces;
  }

  get denomination() {
    return classOf(this).DENOMINATION;
  }

  get expression() {
    const written = (/** @type {any} */ part) => part instanceof Roll ? `(${part.formula})` : part;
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
      if (part instanceof Roll && !part._evaluated) part.evaluateSync(options);
    }
    if (this.number > 999) throw new Error("A term may have at most 999 dice");
    if (!options.minimize && !options.maximize) raise({ reason: "it depends on a roll of the dice" });
    const result = this._range[options.maximize ? 1 : 0];
    this.results = Array.from({ length: this.number }, () => ({ result, active: true }));
    for (const modifier of this.modifiers) applyModifier(this.results, modifier);
  }
}

withPlaceholders(
  "RollTerm.",
  RollTerm,
  "REGEXP fromJSON fromMatch fromParseNode fromRolls fromTerms matchTerm _fromData",
);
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

/** @typedef {{result: number, active: boolean}} Result */

/** @param {Result[]} results */
function sumOf(results) {
  return results.reduce((sum, { result, active }) => active ? sum + result : sum, 0);
}

/**
 * Keeps or drops some results. Any other modifier is a doubt.
 * @param {Result[]} results @param {string} modifier
 */
function applyModifier(results, modifier) {
  const [, action, end, digits] = modifier.match(/^([kd])([hl]?)(\d*)$/i) ?? [];
  if (!action) return raise({ reason: `it needs Foundry's dice modifier ${modifier}` });
  const keeps = action === "k";
  const fromHighest = end ? end === "h" : keeps;
  const ranked = results.filter(({ active }) => active).sort((a, b) => a.result - b.result);
  if (fromHighest) ranked.reverse();
  const count = Number(digits || 1);
  for (const dropped of keeps ? ranked.slice(count) : ranked.slice(0, count)) dropped.active = false;
}
