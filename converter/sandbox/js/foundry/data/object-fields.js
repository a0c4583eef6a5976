/** Fields that hold an object. */

import { mapValues } from "../../map-values.js";
import { release } from "../release.js";
import { deepClone, isPlainObject } from "../utils/objects.js";
import { complain } from "./complaints.js";
import { cleanMember, DataField, migrateMember, nextKey, validateMember } from "./field.js";

/** @import { Data } from "../utils/objects.js" */

export class ObjectField extends DataField {
  /** @returns {Data} */
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  /** @param {Data} [source] */
  getInitialValue(source) {
    const initial = super.getInitialValue(source);
    return initial === undefined ? {} : initial;
  }

  /** @param {unknown} value */
  _applyChangeAdd(value) {
    return value;
  }

  /** @param {any} value */
  _cast(value) {
    const data = typeof value?.toObject === "function" ? value.toObject() : value;
    return isPlainObject(data) ? data : {};
  }

  /** @param {any} value @param {any} _model @param {Data} [_options] */
  initialize(value, _model, _options) {
    return deepClone(value);
  }

  /** @param {any} value */
  toObject(value) {
    return deepClone(value);
  }
}

/** An object with any keys, whose values are all of one field. */
export class TypedObjectField extends ObjectField {
  static recursive = true;

  /** @param {DataField} element @param {Data} [options] @param {Data} [context] */
  constructor(element, options, context) {
    super(options, context);
    this.element = element;
    element.parent = this;
    element.name ||= "element";
  }

  static get _defaults() {
    return { ...super._defaults, validateKey: undefined };
  }

  /** @param {Data} data @param {Data} options */
  _cleanType(data, options) {
    for (const key of Object.keys(data)) {
      if (this.validateKey?.(key) !== false) {
        cleanMember(data, key, this.element, options);
      } else {
        complain(data, key, { message: "is not allowed as a key", value: key });
        delete data[key];
      }
    }
    return data;
  }

  /** @param {Data} data @param {Data} options */
  _validateType(data, options) {
    return Object.keys(data).map((key) => validateMember(data, key, this.element, options)).find(Boolean);
  }

  /** @param {any} data @param {any} model @param {Data} [options] */
  initialize(data, model, options) {
    return data && mapValues(data, (value) => this.element.initialize(value, model, options));
  }

  /** @param {any} data */
  toObject(data) {
    return data && mapValues(data, (value) => this.element.toObject(value));
  }

  /** @param {Data} source @param {unknown} data */
  migrateSource(source, data) {
    if (isPlainObject(data)) Object.keys(data).forEach((key) => migrateMember(data, key, this.element, source));
  }

  /** @param {string[]} path @param {Data} [options] @returns {DataField | undefined} */
  _getField(path, options) {
    if (!path.length) return this;
    nextKey(path);
    return this.element._getField(path, options);
  }
}

export class SchemaField extends DataField {
  static recursive = true;

  /** @param {Record<string, DataField>} fields @param {Data} [options] @param {Data} [context] */
  constructor(fields, options, context) {
    super(options, context);
    /** @type {Record<string, DataField>} */
    this.fields = this._initialize(fields);
  }

  /** @returns {Data} */
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  /** @param {Record<string, DataField>} fields */
  _initialize(fields) {
    for (const [name, field] of Object.entries(fields)) Object.assign(field, { name, parent: this });
    return { ...fields };
  }

  /** @param {Record<string, DataField>} fields */
  extendFields(fields) {
    Object.assign(this.fields, this._initialize(fields));
  }

  /** @param {string[]} names */
  removeFields(names) {
    for (const name of names) delete this.fields[name];
  }

  [Symbol.iterator]() {
    return this.values().values();
  }

  keys() {
    return Object.keys(this.fields);
  }

  values() {
    return Object.values(this.fields);
  }

  entries() {
    return Object.entries(this.fields);
  }

  /** @param {string} name */
  has(name) {
    return Object.hasOwn(this.fields, name);
  }

  /** @param {string} name */
  get(name) {
    return this.has(name) ? this.fields[name] : undefined;
  }

  /** @param {string | string[]} path @param {Data} [options] */
  getField(path, options) {
    const keys = typeof path === "string" ? path.split(".") : [...path];
    if (keys[0] === this.name && !this.has(keys[0])) keys.shift();
    return this._getField(release.generation < 14 ? keys : keys.reverse(), options);
  }

  /** @param {string[]} path @param {Data} [options] @returns {DataField | undefined} */
  _getField(path, options) {
    return path.length ? this.get(nextKey(path))?._getField(path, options) : this;
  }

  _emptyValue() {
    return this.clean({});
  }

  /** @param {unknown} value */
  _applyChangeAdd(value) {
    return value;
  }

  /** @param {any} value */
  _cast(value) {
    return ObjectField.prototype._cast(value);
  }

  /** @param {Data} data @param {Data} [options] */
  _cleanType(data, options = {}) {
    const inner = options.source ? options : { ...options, source: data };
    for (const name in this.fields) {
      if (!options.partial || name in data) cleanMember(data, name, this.fields[name], inner);
    }
    for (const name of Object.keys(data)) {
      if (!this.has(name)) delete data[name];
    }
    return data;
  }

  /** @param {Data} data @param {Data} [options] */
  _validateType(data, options = {}) {
    const names = this.keys().filter((name) => !options.partial || name in data);
    return names.map((name) => validateMember(data, name, this.fields[name], options)).find(Boolean);
  }

  /** @param {any} data @param {any} model @param {Data} [options] @returns {any} */
  initialize(data, model, options) {
    if (!data) return data;
    const initialized = {};
    for (const name in this.fields) initializeMember(initialized, name, this.fields[name], data, model, options);
    return initialized;
  }

  /** @param {any} data */
  toObject(data) {
    return data && mapValues(this.fields, (field, name) => field.toObject(data[name]));
  }

  /** @param {any} action @param {any} [data] @param {Data} [options] */
  apply(action, data = {}, options = {}) {
    super.apply(action, data, options);
    return mapValues(this.fields, (field, name) => field.apply(action, data?.[name], options));
  }

  /** @param {Data} source @param {unknown} data */
  migrateSource(source, data) {
    if (!isPlainObject(data)) return;
    for (const name in this.fields) migrateMember(data, name, this.fields[name], source);
  }
}

/**
 * Sets one member of a model or object from its saved value. A field may answer with a function, to be read lazily.
 * @param {Data} target @param {string} name @param {DataField} field @param {Data} source @param {any} model
 * @param {Data} [options]
 */
export function initializeMember(target, name, field, source, model, options) {
  const value = field.initialize(source[name], model, options);
  if (typeof value === "function") Object.defineProperty(target, name, { get: value, set() {}, configurable: true });
  else Reflect.set(target, name, value);
}
