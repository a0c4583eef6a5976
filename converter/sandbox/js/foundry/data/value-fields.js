/** Fields that hold one number, text or flag. */

import { Roll } from "../dice/roll.js";
import { clamp, isNumeric, toNearest } from "../primitives.js";
import { release } from "../release.js";
import { Color } from "../utils/color.js";
import { isValidId } from "../utils/helpers.js";
import { DataField } from "./field.js";

/** @import { Data } from "../utils/objects.js" */

export class AnyField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true };
  }
}

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  /** @param {unknown} value */
  _cast(value) {
    if (typeof value === "string") return value === "true";
    return typeof value !== "object" && Boolean(value);
  }

  /** @param {unknown} saved */
  _lossInCleaning(saved) {
    return ["true", "false", "", "0", "1"].includes(String(saved)) ? undefined : "must be true or false";
  }

  /** @param {boolean} value @param {boolean} delta */
  _applyChangeAdd(value, delta) {
    return value || delta;
  }

  /** @param {boolean} value @param {boolean} delta */
  _applyChangeMultiply(value, delta) {
    return value && delta;
  }
}

export class NumberField extends DataField {
  /** @param {Data} [options] @param {Data} [context] */
  constructor(options = {}, context = {}) {
    super(options, context);
    if (this.choices) this.nullable = options.nullable ?? false;
  }

  /** @returns {Data} */
  static get _defaults() {
    const unset = { min: undefined, max: undefined, step: undefined, choices: undefined };
    const initial = release.generation < 13 ? null : undefined;
    return { ...super._defaults, ...unset, initial, nullable: true, integer: false, positive: false };
  }

  /** @param {unknown} value */
  _cast(value) {
    return value === "" && this.nullable ? null : Number(value);
  }

  /** @param {number} value */
  _cleanType(value) {
    const rounded = this.integer ? Math.round(value) : value;
    const stepped = this.step ? toNearest(rounded, this.step, "round", this.min ?? 0) : rounded;
    return clamp(stepped, this.min ?? -Infinity, this.max ?? Infinity);
  }

  /** @param {any} saved @param {number | null} cleaned */
  _lossInCleaning(saved, cleaned) {
    if (Number.isNaN(cleaned)) return "must be a number";
    if (!isNumeric(saved) || Number(saved) === cleaned) return undefined;
    if (saved < (this.min ?? -Infinity)) return `must be at least ${this.min}`;
    if (saved > (this.max ?? Infinity)) return `must be at most ${this.max}`;
    return this.step ? `must be a multiple of ${this.step}` : "must be a whole number";
  }

  /** @param {any} value */
  _validateType(value) {
    if (!Number.isFinite(value)) throw new Error("must be a number");
    if (this.positive && value <= 0) throw new Error("must be more than 0");
    if (!this._isValidChoice(value)) throw new Error("is not one of the choices");
  }

  /**
   * Since Foundry 14, a change may be a formula.
   * @param {any} delta @param {Data} [replacementData]
   */
  _castChangeDelta(delta, replacementData) {
    const isFormula = release.generation >= 14 && typeof delta === "string" && delta.trim() && !isNumeric(delta);
    return isFormula ? new Roll(delta, replacementData).evaluateSync().total : this._cast(delta);
  }

  /** @param {number} value @param {number} delta */
  _applyChangeSubtract(value, delta) {
    return value - delta;
  }

  /** @param {number} value @param {number} delta */
  _applyChangeMultiply(value, delta) {
    return value * delta;
  }
}

export class AlphaField extends NumberField {
  static get _defaults() {
    return { ...super._defaults, required: true, nullable: false, initial: 1, min: 0, max: 1 };
  }
}

export class HueField extends AlphaField {
  static get _defaults() {
    return { ...super._defaults, initial: 0 };
  }
}

export class AngleField extends NumberField {
  static get _defaults() {
    return { ...super._defaults, required: true, nullable: false, initial: 0, normalize: true };
  }
}

export class IntegerSortField extends NumberField {
  static get _defaults() {
    return { ...super._defaults, required: true, nullable: false, integer: true, initial: 0 };
  }
}

export class StringField extends DataField {
  /** @param {Data} [options] @param {Data} [context] */
  constructor(options = {}, context = {}) {
    super(options, context);
    if (this.choices) Object.assign(this, { nullable: options.nullable ?? false, blank: options.blank ?? false });
  }

  /** @returns {Data} */
  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true, choices: undefined, textSearch: false };
  }

  _emptyValue() {
    return this.blank ? "" : super._emptyValue();
  }

  /** @param {unknown} value @param {Data} [options] */
  clean(value, options) {
    const trimmed = typeof value === "string" && this.trim ? value.trim() : value;
    if (trimmed === "" && this.blank) return "";
    return super.clean(trimmed === "" ? undefined : trimmed, options);
  }

  /** @param {any} value @returns {any} */
  _cast(value) {
    return String(value);
  }

  /** @param {unknown} _saved @param {unknown} cleaned */
  _lossInCleaning(_saved, cleaned) {
    return cleaned === "[object Object]" ? "must be text" : undefined;
  }

  /** @param {unknown} value */
  _validateSpecial(value) {
    if (value === "" && !this.blank) throw new Error("may not be blank");
    return value === "" ? true : super._validateSpecial(value);
  }

  /** @param {any} value */
  _validateType(value) {
    if (typeof value !== "string") throw new Error("must be text");
    if (!this._isValidChoice(value)) throw new Error("is not one of the choices");
  }

  /** @param {any} value @param {string} delta */
  _applyChangeAdd(value, delta) {
    return (value ?? "") + delta;
  }
}

export class HTMLField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
}

export class JavaScriptField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true, async: false };
  }
}

export class FilePathField extends StringField {
  static get _defaults() {
    const paths = { categories: [], base64: false, wildcard: false, virtual: false };
    return { ...super._defaults, ...paths, nullable: true, blank: false, initial: null };
  }
}

export class ColorField extends StringField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, blank: false, initial: null };
  }

  /** @param {unknown} value */
  _cast(value) {
    const text = typeof value === "string" ? value : Color.from(value).css;
    return text.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
  }

  /** @param {string} value */
  _validateType(value) {
    if (!/^#[\da-f]{6}$/i.test(value)) throw new Error("must be a colour such as #336699");
  }

  /** @param {unknown} value */
  initialize(value) {
    return value ? Color.from(value) : value;
  }

  /** @param {unknown} value */
  toObject(value) {
    return value instanceof Color ? value.css : value;
  }
}

export class JSONField extends StringField {
  static get _defaults() {
    return { ...super._defaults, blank: false, trim: false };
  }

  /** @param {unknown} value */
  _cast(value) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  /** @param {string} value */
  _validateType(value) {
    JSON.parse(value);
  }

  /** @param {string} value */
  initialize(value) {
    return value ? JSON.parse(value) : value;
  }

  /** @param {unknown} value */
  toObject(value) {
    return JSON.stringify(value);
  }
}

export class DocumentIdField extends StringField {
  /** @returns {Data} */
  static get _defaults() {
    return { ...super._defaults, required: true, blank: false, nullable: true, initial: null, readonly: true };
  }

  /** @param {any} value */
  _cast(value) {
    return value?._id ?? String(value);
  }

  /** @param {unknown} value */
  _validateType(value) {
    if (!isValidId(value)) throw new Error("must be an id of 16 letters and digits");
  }
}

export class DocumentUUIDField extends StringField {
  static get _defaults() {
    const target = { type: undefined, embedded: undefined };
    return { ...super._defaults, ...target, required: true, blank: false, nullable: true, initial: null };
  }

  /** @param {string} value */
  _validateType(value) {
    if (!value.includes(".")) throw new Error("must be a UUID");
  }
}
