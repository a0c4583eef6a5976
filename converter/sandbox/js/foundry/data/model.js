/** `DataModel`: data with a schema, which is migrated, cleaned, checked and then initialised. */

import { fail, watch } from "../../doubt.js";
import { Open } from "../../open.js";
import { release } from "../release.js";
import { mergeObject } from "../utils/merge.js";
import {
  deepClone,
  deleteProperty,
  diffObject,
  expandObject,
  getProperty,
  hasProperty,
  isEmpty,
  isPlainObject,
  setProperty,
} from "../utils/objects.js";
import { initializeMember, SchemaField } from "./object-fields.js";
import { DataField } from "./field.js";

/** @import { Data } from "../utils/objects.js" */

// These remember which model has migrated or cleaned some data, so that an inner model does not do it a second time.
const migratedBy = new WeakMap();
const cleanedBy = new WeakMap();

export class DataModel extends Open {
  /** @type {string[]} */
  static LOCALIZATION_PREFIXES = [];

  /** @param {any} [data] @param {Data} [context] */
  constructor(data = {}, { parent = null, strict = true, ...options } = {}) {
    super();
    // Documents are prepared before this constructor ends, so no class that extends it may rely on instance fields.
    Object.defineProperty(this, "parent", { value: parent, configurable: true });
    Object.defineProperty(this, "_source", { value: this._initializeSource(data, { strict, ...options }) });
    this._configure(options);
    this.validate({ strict, fallback: options.fallback ?? !strict });
    this._initialize({ strict, ...options });
  }

  /** @returns {Data} */
  static defineSchema() {
    throw new Error(`${this.name} must define its schema`);
  }

  /** @returns {SchemaField} */
  static get schema() {
    if (!Object.hasOwn(this, "_schema")) {
      Object.defineProperty(this, "_schema", { value: makeSchema(this), configurable: true });
    }
    return Reflect.get(this, "_schema");
  }

  /** @returns {SchemaField} */
  get schema() {
    return classOf(this).schema;
  }

  get invalid() {
    return false;
  }

  get validationFailures() {
    return { fields: null, joint: null };
  }

  /** @param {Data} [_options] */
  _configure(_options) {}

  /** @param {any} data @param {Data} [_options] */
  _initializeSource(data, _options) {
    const type = classOf(this);
    const source = data instanceof DataModel ? data.toObject() : data;
    const isDone = migratedBy.get(source) === type && cleanedBy.get(source) === type;
    return type.shimData(isDone ? source : type.cleanData(type.migrateDataSafe(source)));
  }

  static *_initializationOrder() {
    yield* this.schema.entries();
  }

  /** @param {Data} [options] */
  _initialize(options = {}) {
    for (const [name, field] of classOf(this)._initializationOrder()) {
      initializeMember(this, name, field, this._source, this, options);
    }
  }

  reset() {
    this._initialize();
  }

  /** @param {Data} [changes] @param {Data} [context] @returns {any} */
  clone(changes = {}, context = {}) {
    const data = mergeObject(this.toObject(), changes, { performDeletions: true });
    return new (classOf(this))(data, { parent: this.parent, strict: false, ...context });
  }

  /** @param {Data} [options] */
  validate({ changes, strict = true, fallback = false } = {}) {
    const failure = this.schema.validate(changes ?? this._source, { partial: Boolean(changes), fallback });
    if (failure && strict) throw failure.asError();
    return !failure;
  }

  /** @param {Data} _data */
  static validateJoint(_data) {}

  /**
   * Changes the saved data, and initialises the model again.
   * @param {Data} [changes] @param {Data} [options]
   */
  updateSource(changes = {}, { dryRun = false, recursive = true } = {}) {
    const expanded = expandObject(changes);
    const difference = diffObject(this._source, expanded);
    if (dryRun || isEmpty(difference)) return difference;
    classOf(this).cleanData(mergeObject(this._source, expanded, { performDeletions: true, recursive }));
    this._initialize({ strict: false });
    return difference;
  }

  /** @returns {Data} */
  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }

  toJSON() {
    return this.toObject(true);
  }

  /**
   * Finds the field at a path, also inside the model of `system`.
   * @param {string} path
   */
  getFieldForProperty(path) {
    const isTypeData = path.startsWith("system.") && this.system instanceof DataModel;
    return isTypeData ? this.system.schema.getField(path.slice("system.".length)) : this.schema.getField(path);
  }

  /** @param {Data} [source] @param {Data} [options] */
  static cleanData(source = {}, options = {}) {
    if (release.generation >= 14) this._preCleanData(source, options, {});
    const cleaned = this.schema.clean(source, options);
    if (release.generation >= 14) this._cleanData(cleaned, options, {});
    if (options.source && !options.partial) cleanedBy.set(cleaned, this);
    return cleaned;
  }

  /** @param {Data} _data @param {Data} _options @param {Data} _state */
  static _preCleanData(_data, _options, _state) {}

  /** @param {Data} data @param {Data} _options @param {Data} _state */
  static _cleanData(data, _options, _state) {
    return data;
  }

  /** @param {Data} source @param {Data} [context] */
  static fromSource(source, context = {}) {
    return new this(source, { strict: false, ...context });
  }

  /** @param {string} json */
  static fromJSON(json) {
    return this.fromSource(JSON.parse(json));
  }

  /** @param {Data} source @param {Data} [_options] @param {Data} [_state] */
  static migrateData(source, _options, _state) {
    this.schema.migrateSource(source, source);
    return source;
  }

  /** @param {Data} source */
  static migrateDataSafe(source) {
    try {
      const migrated = this.migrateData(source, {}, {});
      if (migrated !== source && isPlainObject(migrated)) Object.assign(source, migrated);
      migratedBy.set(source, this);
    } catch (error) {
      fail(error);
    }
    return source;
  }

  /** @param {Data} data */
  static shimData(data) {
    return data;
  }

  /**
   * Moves a value from an old path to a new one, unless the new one is in use.
   * @param {Data} data @param {string} oldPath @param {string} newPath @param {(data: Data) => unknown} [convert]
   */
  static _addDataFieldMigration(data, oldPath, newPath, convert) {
    if (hasProperty(data, newPath) || !hasProperty(data, oldPath)) return false;
    setProperty(data, newPath, convert ? convert(data) : getProperty(data, oldPath));
    deleteProperty(data, oldPath);
    return true;
  }

  static _addDataFieldShim() {}

  static _addDataFieldShims() {}
}

/** The model of a document's `system` data. */
export class TypeDataModel extends DataModel {
  static get schema() {
    const schema = super.schema;
    schema.name = "system";
    return schema;
  }

  /** The package that registered the model. No module's code is run, so it is the system. */
  get modelProvider() {
    return Reflect.get(globalThis, "game").system;
  }

  prepareBaseData() {}

  prepareDerivedData() {}
}

/**
 * Makes a model's schema. If that used a placeholder, its lists of keys and of choices may be too short.
 * @param {typeof DataModel} model
 */
function makeSchema(model) {
  const { value: schema, doubt } = watch(() => new SchemaField(model.defineSchema()));
  if (!schema) throw Object.assign(new Error(doubt?.reason), { stack: doubt?.stack ?? "" });
  if (doubt) markIncomplete(schema);
  return schema;
}

/** @param {any} field */
function markIncomplete(field) {
  field.isIncomplete = true;
  const members = field instanceof SchemaField ? field.values() : [field.element];
  members.filter((member) => member instanceof DataField).forEach(markIncomplete);
}

/**
 * Gives the class of an instance, with the static members that subclasses add.
 * @param {object} instance
 * @returns {any}
 */
export function classOf(instance) {
  return instance.constructor;
}
