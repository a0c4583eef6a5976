/** The base of all fields: how a value is cleaned, checked, initialised and changed by an effect. */

import { raise, watch } from "../../doubt.js";
import { Open } from "../../open.js";
import { withPlaceholders } from "../../placeholder.js";
import { EFFECT_MODES } from "../constants.js";
import { Hooks } from "../hooks.js";
import { release } from "../release.js";
import { deepClone, getProperty } from "../utils/objects.js";
import { complain } from "./complaints.js";

/** @import { Data } from "../utils/objects.js" */

/** Why a value is not valid. */
export class DataModelValidationFailure extends Open {
  /** @param {Data} [details] */
  constructor(details = {}) {
    super();
    Object.assign(this, { fields: {}, elements: [], unresolved: false }, details);
  }

  asError() {
    return new Error(this.message);
  }
}

export class DataField extends Open {
  static hierarchical = false;
  static recursive = false;

  /** @param {Data} [options] @param {Data} [context] */
  constructor(options = {}, { name, parent } = {}) {
    super();
    this.name = name;
    this.parent = parent;
    this.options = options;
    for (const [key, value] of Object.entries(new.target._defaults)) this[key] = key in options ? options[key] : value;
  }

  /** @returns {Data} */
  static get _defaults() {
    const flags = { required: false, nullable: false, readonly: false, gmOnly: false, persisted: true };
    return { ...flags, initial: undefined, label: "", hint: "", placeholder: "", validationError: "is not allowed" };
  }

  /** @returns {string} */
  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  /** @param {any} action @param {unknown} [value] @param {Data} [options] */
  apply(action, value, options = {}) {
    return (typeof action === "string" ? this[action] : action).call(this, value, options);
  }

  /**
   * @param {Data} [data]
   * @returns {any}
   */
  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required ? this._emptyValue() : undefined;
  }

  /**
   * Gives the value of a required field that has no initial one.
   * @returns {any}
   */
  _emptyValue() {
    return this.nullable ? null : undefined;
  }

  /**
   * Turns a saved value into one of the field's type.
   * @param {any} value @param {Data} [options]
   * @returns {any}
   */
  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    const cast = this._cast(value);
    return cast === null ? null : this._cleanType(cast, options, {});
  }

  /** @param {any} value @returns {any} */
  _cast(value) {
    return value;
  }

  /** @param {any} value @param {Data} [_options] @param {Data} [_state] @returns {any} */
  _cleanType(value, _options, _state) {
    return value;
  }

  /**
   * Says what was wrong with a saved value, if cleaning changed its meaning.
   * @param {any} _saved @param {any} _cleaned
   * @returns {string | undefined}
   */
  _lossInCleaning(_saved, _cleaned) {
    return undefined;
  }

  /**
   * Gives a failure if a cleaned value is not valid.
   * @param {any} value @param {Data} [options]
   * @returns {DataModelValidationFailure | undefined}
   */
  validate(value, options = {}) {
    try {
      let verdict = this._validateSpecial(value) ?? this._validateType(value, options);
      verdict ??= this.options.validate?.call(this, value, options);
      if (verdict instanceof DataModelValidationFailure) return verdict;
      if (verdict === false) throw new Error(this.validationError);
    } catch (error) {
      // These come from code that lacks something, and say nothing about the value.
      if (error instanceof TypeError || error instanceof ReferenceError) raise({ reason: error.message });
      const message = error instanceof Error ? error.message : String(error);
      return new DataModelValidationFailure({ invalidValue: value, message, unresolved: true });
    }
  }

  /** @param {any} value @returns {boolean | undefined} */
  _validateSpecial(value) {
    if (value === null && !this.nullable) throw new Error("may not be null");
    if (value === undefined && this.required) throw new Error("may not be undefined");
    return value === null || value === undefined ? true : undefined;
  }

  /** @param {any} _value @param {Data} [_options] @returns {any} */
  _validateType(_value, _options) {}

  /**
   * Lists the values that the field allows, with their labels.
   * @returns {Map<string, unknown> | undefined}
   */
  _choices() {
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    if (!choices || this.isIncomplete) return undefined;
    return new Map(Array.isArray(choices) ? choices.map((each) => [String(each), each]) : Object.entries(choices));
  }

  /** @param {unknown} value */
  _isValidChoice(value) {
    return this._choices()?.has(String(value)) ?? true;
  }

  /** @param {any} value @param {any} _model @param {Data} [_options] @returns {any} */
  initialize(value, _model, _options) {
    return value;
  }

  /** @param {any} value @returns {any} */
  toObject(value) {
    return value;
  }

  /**
   * Brings old data inside a value up to date, in place. This is the method's name up to Foundry 13.
   * @param {Data} _source @param {any} _value
   */
  migrateSource(_source, _value) {}

  /**
   * Gives a value brought up to date. This is the method's name since Foundry 14.
   * @param {any} value @param {Data} [_options] @param {Data} [_state]
   */
  _migrate(value, _options, _state) {
    return value;
  }

  /** @param {string[]} path @param {Data} [_options] @returns {DataField | undefined} */
  _getField(path, _options) {
    return path.length ? undefined : this;
  }

  /**
   * Gives a value as changed by an active effect.
   * @param {any} value @param {any} model @param {Data} change @param {Data} [options]
   */
  applyChange(value, model, change, { replacementData = {} } = {}) {
    const delta = this._castChangeDelta(change.value, replacementData);
    const method = this[`_applyChange${changeName(change)}`] ?? this._applyChangeCustom;
    return method.call(this, value, delta, model, change);
  }

  /** @param {any} delta @param {Data} [_replacementData] */
  _castChangeDelta(delta, _replacementData) {
    return this._cast(delta);
  }

  /** @param {any} value @param {any} delta @returns {any} */
  _applyChangeAdd(value, delta) {
    return value + delta;
  }

  /** @param {any} value @param {any} _delta @returns {any} */
  _applyChangeSubtract(value, _delta) {
    return value;
  }

  /** @param {any} value @param {any} _delta @returns {any} */
  _applyChangeMultiply(value, _delta) {
    return value;
  }

  /** @param {any} _value @param {any} delta @returns {any} */
  _applyChangeOverride(_value, delta) {
    return delta;
  }

  /** @param {any} value @param {any} delta @returns {any} */
  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }

  /** @param {any} value @param {any} delta @returns {any} */
  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }

  /** @param {any} value @param {any} delta @param {any} model @param {Data} change */
  _applyChangeCustom(value, delta, model, change) {
    Hooks.call("applyActiveEffect", model, change, value, delta, {});
    return getProperty(model, change.key);
  }
}

withPlaceholders("DataField.", DataField.prototype, "toInput toFormGroup _replaceDataRefs _toInput");

/**
 * Names what a change does, as the methods do: `Add`, `Override` and so on.
 * @param {Data} change
 */
export function changeName(change) {
  const name = change.type ?? Object.keys(EFFECT_MODES)[change.mode] ?? "custom";
  return name.charAt(0).toUpperCase() + name.slice(1).toLowerCase();
}

/**
 * Takes the next key from a path. Foundry 14 keeps paths in reverse, and systems' own fields rely on that.
 * @param {string[]} path
 */
export function nextKey(path) {
  return String(release.generation < 14 ? path.shift() : path.pop());
}

/**
 * Migrates one member of an object or array in place.
 * @param {any} holder @param {string | number} key @param {DataField} field @param {Data} source
 */
export function migrateMember(holder, key, field, source) {
  if (holder[key] === undefined || holder[key] === null) return;
  field.migrateSource(source, holder[key]);
  const migrated = field._migrate(holder[key], {}, {});
  if (migrated !== undefined && migrated !== holder[key]) holder[key] = migrated;
}

/**
 * Cleans one member of an object or array in place.
 * @param {any} holder @param {string | number} key @param {DataField} field @param {Data} options
 */
export function cleanMember(holder, key, field, options) {
  const saved = holder[key];
  const cleaned = field.clean(saved, options);
  holder[key] = cleaned;
  const loss = saved !== cleaned && saved !== undefined && saved !== null && field._lossInCleaning(saved, cleaned);
  if (loss) complain(holder, key, { message: loss, value: saved });
}

/**
 * Checks one member of an object or array. With `options.fallback`, an invalid value gives way to the initial one,
 * as it does when Foundry loads a document.
 * @param {any} holder @param {string | number} key @param {DataField} field @param {Data} options
 * @returns {DataModelValidationFailure | undefined} The failure, if the value is still not valid.
 */
export function validateMember(holder, key, field, options) {
  const value = holder[key];
  const { value: failure, doubt } = watch(() => field.validate(value, options));
  // A check that needs a placeholder proves nothing, so the value is let through.
  if (!failure || doubt) return undefined;
  if (!options.fallback) return failure;
  holder[key] = field.getInitialValue(options.source);
  if (value === undefined) return undefined;
  const choices = field._isValidChoice(value) ? undefined : [...field._choices()?.keys() ?? []];
  complain(holder, key, { message: failure.message, value, choices });
}
