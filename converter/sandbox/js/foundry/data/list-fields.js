/** Fields that hold a list. */

import { isPlainObject } from "../utils/objects.js";
import { cleanMember, DataField, migrateMember, nextKey, validateMember } from "./field.js";

/** @import { Data } from "../utils/objects.js" */

export class ArrayField extends DataField {
  static recursive = true;

  /** @param {any} element @param {Data} [options] @param {Data} [context] */
  constructor(element, options, context) {
    super(options, context);
    this.element = element;
    if (element instanceof DataField) Object.assign(element, { name: element.name || "element", parent: this });
  }

  /** @returns {Data} */
  static get _defaults() {
    return { ...super._defaults, required: true, empty: true, exact: undefined, min: 0, max: Infinity };
  }

  /** @returns {any} */
  _emptyValue() {
    return [];
  }

  /** @param {any} value */
  _cast(value) {
    if (Array.isArray(value)) return value;
    if (value instanceof Set) return [...value];
    if (!isPlainObject(value)) return [value];
    return Object.keys(value).filter((key) => /^\d+$/.test(key)).map((key) => value[key]);
  }

  /** @param {any[]} list @param {Data} [options] */
  _cleanType(list, options) {
    for (const index of list.keys()) cleanMember(list, index, this.element, { ...options, partial: false });
    return list;
  }

  /** @param {any[]} list @param {Data} [options] */
  _validateType(list, options = {}) {
    if (!Array.isArray(list)) throw new Error("must be a list");
    if (list.length > this.max) throw new Error(`may have at most ${this.max} entries`);
    return list.map((_, index) => validateMember(list, index, this.element, options)).find(Boolean);
  }

  /** @param {any} list @param {any} model @param {Data} [options] @returns {any} */
  initialize(list, model, options) {
    if (!Array.isArray(list)) return list;
    // An invalid entry with no initial value to fall back on was left undefined.
    return list.filter((value) => value !== undefined).map((value) => this.element.initialize(value, model, options));
  }

  /** @param {any} list */
  toObject(list) {
    return list && Array.from(list, (value) => this.element.toObject(value));
  }

  /** @param {Data} source @param {unknown} list */
  migrateSource(source, list) {
    if (Array.isArray(list)) list.forEach((_, index) => migrateMember(list, index, this.element, source));
  }

  /** @param {string[]} path @param {Data} [options] @returns {DataField | undefined} */
  _getField(path, options) {
    if (!path.length) return this;
    nextKey(path);
    return this.element._getField(path, options);
  }

  /** @param {any} delta @returns {any} */
  _castChangeDelta(delta) {
    return [parseOrKeep(delta)].flat().map((value) => this.element._castChangeDelta(value));
  }

  /** @param {any} list @param {any} delta */
  _applyChangeAdd(list, delta) {
    return [...list ?? [], ...delta];
  }

  /** @param {any} list @param {any} delta */
  _applyChangeSubtract(list, delta) {
    const removed = new Set(delta);
    return [...list ?? []].filter((value) => !removed.has(value));
  }
}

export class SetField extends ArrayField {
  /** @param {any} list @param {any} model @param {Data} [options] */
  initialize(list, model, options) {
    return list && new Set(super.initialize(list, model, options));
  }

  /** @param {any} delta */
  _castChangeDelta(delta) {
    return new Set(super._castChangeDelta(delta));
  }

  /** @param {any} set @param {any} delta @returns {any} */
  _applyChangeAdd(set, delta) {
    return new Set(super._applyChangeAdd(set, delta));
  }

  /** @param {any} set @param {any} delta @returns {any} */
  _applyChangeSubtract(set, delta) {
    return new Set(super._applyChangeSubtract(set, delta));
  }
}

/**
 * Reads a text as JSON if it is JSON.
 * @param {any} text
 */
export function parseOrKeep(text) {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
