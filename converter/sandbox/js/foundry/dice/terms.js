/** The terms that a roll is made of. */

import { Open } from "../../open.js";
import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { classOf } from "../data/model.js";
import { applyModifier, sumOf } from "./results.js";

/** @import { Data } from "../utils/objects.js" */
/** @import { Result } from "./results.js" */
/** @import { Roll } from "./roll.js" */
/** @typedef {{minimize?: boolean, maximize?: boolean, strict?: boolean, allowStrings?: boolean}} Evaluation */

/**
 * Makes a roll of the class that the system has chosen.
 * @param {string} formula
 * @returns {Roll}
 */
export function rollOf(formula) {
  return new CONFIG.Dice.rolls[0](formula);
}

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
    const type = known.find((each) => each.name === data.class) ?? CONFIG.Dice.terms.d;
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
    this.roll = roll ?? rollOf(term);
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
    this.rolls = this.terms.map((formula) => rollOf(formula));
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
    return CONFIG.Dice.functions[this.fn] ?? CONFIG.Dice.rolls[0].MATH_PROXY[this.fn];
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

withPlaceholders(
  "RollTerm.",
  RollTerm,
  "REGEXP fromJSON fromMatch fromParseNode fromRolls fromTerms matchTerm _fromData",
);
