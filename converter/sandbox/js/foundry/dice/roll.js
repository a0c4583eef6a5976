/** `Roll`. It computes arithmetic and the lowest and highest results of dice. A real throw of the dice is a doubt. */

import { Open } from "../../open.js";
import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { classOf } from "../data/model.js";
import { isNumeric } from "../primitives.js";
import { getProperty } from "../utils/objects.js";
import { parse } from "./parser.js";
import { DiceTerm } from "./dice.js";
import { NumericTerm, OperatorTerm, RollTerm } from "./terms.js";

/** @import { Data } from "../utils/objects.js" */
/** @import { Evaluation } from "./terms.js" */

export class Roll extends Open {
  /** @type {any} */
  static MATH_PROXY = new Proxy(Math, { has: () => true });

  /** @param {string} [formula] @param {Data} [data] @param {Data} [options] */
  constructor(formula = "", data = {}, options = {}) {
    super();
    if (typeof formula !== "string") throw new Error("A roll formula must be text");
    this.data = this._prepareData(data);
    this.options = options;
    /** @type {RollTerm[]} */
    this.terms = classOf(this).parse(formula, this.data);
    this._evaluated = false;
    this._dice = /** @type {DiceTerm[]} */ ([]);
    this._formula = this.resetFormula();
  }

  /** @param {Data} data */
  _prepareData(data) {
    return data;
  }

  get formula() {
    return classOf(this).getFormula(this.terms);
  }

  /** @returns {DiceTerm[]} */
  get dice() {
    return this.terms.flatMap((term) => term instanceof DiceTerm ? [term] : term.dice ?? []);
  }

  /** @returns {boolean} */
  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }

  get result() {
    return this.terms.map((term) => term.total).join("");
  }

  /** @returns {any} */
  get total() {
    return this._total;
  }

  get product() {
    return this._total;
  }

  /** @returns {string} */
  resetFormula() {
    return this._formula = this.formula;
  }

  clone() {
    return new (classOf(this))(this._formula, this.data, this.options);
  }

  /** @param {number} multiply @param {number} add */
  alter(multiply, add, { multiplyNumeric = false } = {}) {
    for (const term of this.terms) {
      if (term instanceof DiceTerm) term.alter(multiply, add);
      else if (term instanceof NumericTerm && multiplyNumeric) term.number *= multiply;
    }
    this.resetFormula();
    return this;
  }

  /** @param {Evaluation & {async?: boolean}} [options] Up to Foundry 11, `async: false` asked for the roll itself. */
  evaluate(options = {}) {
    const evaluated = () => this.#evaluate(options, this.terms);
    return options.async === false ? evaluated() : Promise.try(evaluated);
  }

  /** @param {Evaluation} [options] */
  roll(options) {
    return this.evaluate(options);
  }

  /**
   * Evaluates without rolling. Dice are an error, or with `strict: false` count as 0.
   * @param {Evaluation} [options]
   */
  evaluateSync(options = {}) {
    if (options.minimize || options.maximize) return this.#evaluate(options, this.terms);
    if (options.strict !== false && !this.isDeterministic) throw new Error("This roll has dice, and must be awaited");
    return this.#evaluate(options, this.terms.filter((term) => term.isDeterministic));
  }

  /** @param {Evaluation} options @param {RollTerm[]} terms */
  #evaluate(options, terms) {
    if (this._evaluated) throw new Error("This roll has already been evaluated");
    this._evaluated = true;
    for (const term of terms) {
      if (!term._evaluated) term.evaluate(options);
    }
    this._total = this._evaluateTotal();
    return this;
  }

  _evaluateTotal() {
    const addends = [Number(this.terms[0]?.total ?? 0)];
    for (let index = 1; index < this.terms.length; index += 2) {
      const { operator } = this.terms[index];
      const value = Number(this.terms[index + 1].total ?? 0);
      const last = addends.length - 1;
      if (operator === "*") addends[last] *= value;
      else if (operator === "/") addends[last] /= value;
      else if (operator === "%") addends[last] %= value;
      else addends.push(operator === "-" ? -value : value);
    }
    return addends.reduce((sum, value) => sum + value);
  }

  toString() {
    return this._formula;
  }

  toJSON() {
    const { options, total, _formula: formula, _evaluated: evaluated } = this;
    return { class: classOf(this).name, options, formula, total, evaluated, terms: this.terms.map((t) => t.toJSON()) };
  }

  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0];
  }

  /** @param {string} formula @param {Data} [data] @param {Data} [options] @returns {Roll} */
  static create(formula, data, options) {
    return new this.defaultImplementation(formula, data, options);
  }

  /** @param {string} formula @param {Data} [data] */
  static parse(formula, data = {}) {
    return parse(this.replaceFormulaData(formula ?? "", data, { missing: "0" }));
  }

  /** @param {RollTerm[]} terms */
  static getFormula(terms) {
    return terms.map((term) => term.formula).join("");
  }

  /** @param {RollTerm[]} terms @param {Data} [options] */
  static fromTerms(terms, options = {}) {
    const roll = new this("", {}, options);
    roll.terms = terms;
    roll.resetFormula();
    if (terms.length && terms.every((term) => term._evaluated)) roll.#evaluate({}, []);
    return roll;
  }

  /** @param {Data} data */
  static fromData(data) {
    return this.fromTerms(data.terms.map(RollTerm.fromData), data.options);
  }

  /**
   * Drops the operators at the ends of a list of terms, but for a leading minus.
   * @param {RollTerm[]} terms
   */
  static simplifyTerms(terms) {
    const isLoose = (/** @type {RollTerm} */ term, /** @type {number} */ index) =>
      term instanceof OperatorTerm && (index === terms.length - 1 || (index === 0 && term.operator !== "-"));
    return terms.filter((term, index) => !isLoose(term, index));
  }

  /**
   * Fills in the `@` references of a formula.
   * @param {string} formula @param {Data} data @param {{missing?: string}} [options]
   */
  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@{([\w.-]+)}|@([\w.-]+)/g, (whole, braced, bare) => {
      const value = getProperty(data, braced ?? bare);
      return value === undefined || value === null ? String(missing ?? whole) : String(value).trim();
    });
  }

  /**
   * Computes a JavaScript expression in which only the members of `Math` have names.
   * @param {string} expression
   */
  static safeEval(expression) {
    let result;
    try {
      result = new Function("names", `with (names) { return ${expression}; }`)(this.MATH_PROXY);
    } catch {
      result = undefined;
    }
    if (!isNumeric(result)) throw new Error(`${expression} does not give a number`);
    return result;
  }

  /** @param {string} formula */
  static validate(formula) {
    try {
      new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }
}

withPlaceholders("Roll.", Roll.prototype, "getTooltip propagateFlavor render reroll toAnchor toMessage");
withPlaceholders("Roll.", Roll, "CHAT_TEMPLATE TOOLTIP_TEMPLATE fromJSON instantiateAST simulate _classifyStringTerm");
