/** `ActiveEffect`, in the forms that Foundry has had up to 13 and since 14. */

import { CHANGE_TYPES, EFFECT_MODES } from "../constants.js";
import { CONFIG } from "../config.js";
import { ArrayField, ObjectField, parseOrKeep, SchemaField, SetField } from "../data/container-fields.js";
import { changeName } from "../data/field.js";
import { classOf, TypeDataModel } from "../data/model.js";
import { AnyField, BooleanField, FilePathField, HTMLField, NumberField, StringField } from "../data/value-fields.js";
import { Roll } from "../dice/roll.js";
import { Hooks } from "../hooks.js";
import { release } from "../release.js";
import { getProperty, getType, setProperty } from "../utils/objects.js";
import { Document } from "./document.js";

/** @import { Data } from "../utils/objects.js" */

/** Since Foundry 14, an effect's changes are part of its `system`. */
export class ActiveEffectTypeDataModel extends TypeDataModel {
  static defineSchema() {
    const change = {
      key: new StringField({ required: true }),
      type: new StringField({ required: true, blank: false, initial: "add" }),
      value: new AnyField({ required: true, initial: "" }),
      phase: new StringField({ required: true, blank: false, initial: "initial" }),
      priority: new NumberField(),
    };
    return { changes: new ArrayField(new SchemaField(change)) };
  }
}

export class ActiveEffect extends Document {
  static metadata = { name: "ActiveEffect", collection: "effects", embedded: {}, hasTypeData: true };
  static CHANGE_TYPES = CHANGE_TYPES;

  static defineSchema() {
    const change = {
      key: new StringField({ required: true }),
      value: new StringField({ required: true }),
      mode: new NumberField({ integer: true, initial: EFFECT_MODES.ADD }),
      priority: new NumberField(),
    };
    return {
      ...super.defineSchema(),
      ...(release.generation < 14 ? { changes: new ArrayField(new SchemaField(change)) } : { start: new AnyField() }),
      img: new FilePathField(),
      description: new HTMLField(),
      disabled: new BooleanField(),
      duration: new ObjectField(),
      origin: new StringField({ nullable: true, blank: false, initial: null }),
      statuses: new SetField(new StringField()),
      tint: new AnyField(),
      transfer: new BooleanField({ initial: true }),
    };
  }

  /** @param {Data} source */
  static migrateData(source) {
    this._addDataFieldMigration(source, "label", "name");
    this._addDataFieldMigration(source, "icon", "img");
    if (release.generation >= 14 && Array.isArray(source.changes)) {
      const changes = source.changes.map((/** @type {Data} */ change) => ({
        ...change,
        type: changeName(change).toLowerCase(),
        value: parseOrKeep(change.value),
      }));
      setProperty(source, "system.changes", changes);
      delete source.changes;
    }
    return super.migrateData(source);
  }

  /** @param {Data} [options] */
  _initialize(options) {
    if (release.generation >= 14) {
      Object.defineProperty(this, "changes", { get: () => this.system.changes ?? [], configurable: true });
    }
    super._initialize(options);
  }

  get isSuppressed() {
    return this.system.isSuppressed ?? false;
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  get isTemporary() {
    const { seconds, rounds, turns, value } = this.duration;
    return (value ?? seconds ?? (rounds || turns)) > 0 || this.statuses.size > 0;
  }

  get target() {
    const isTransferred = this.parent?.documentName === "Item" && this.transfer &&
      !CONFIG.ActiveEffect.legacyTransferral;
    return isTransferred ? this.parent.parent : this.parent;
  }

  get modifiesActor() {
    return this.active && this.target?.documentName === "Actor";
  }

  get actor() {
    return this.parent?.documentName === "Actor" ? this.parent : this.parent?.actor ?? null;
  }

  get item() {
    return this.parent?.documentName === "Item" ? this.parent : null;
  }

  prepareDerivedData() {
    this.updateDuration();
  }

  updateDuration() {
    return Object.assign(this.duration, this._prepareDuration());
  }

  /** No time passes, so all of a duration remains. */
  _prepareDuration() {
    const { seconds, rounds, turns, value } = this.duration;
    const length = (value ?? seconds ?? rounds ?? turns) || null;
    const unit = seconds ? "seconds" : "turns";
    return { type: length ? unit : "none", duration: length, remaining: length };
  }

  /**
   * Applies one change, as up to Foundry 13, and gives the new values by path.
   * @param {any} model @param {Data} change
   */
  apply(model, change) {
    /** @type {Data} */
    const changes = {};
    const field = model.getFieldForProperty(change.key);
    if (field) changes[change.key] = classOf(this).applyField(model, change, field);
    else this._applyLegacy(model, change, changes);
    return changes;
  }

  /** @param {any} model @param {Data} change @param {any} [field] */
  static applyField(model, change, field) {
    return ActiveEffect.applyChangeField(model, change, { field });
  }

  /** @param {any} model @param {Data} change @param {Data} changes */
  _applyLegacy(model, change, changes) {
    applyWithoutField(model, change, changes, (name, ...args) => this[`_apply${name}`](...args));
  }

  /**
   * Applies one change, as since Foundry 14, and gives the new values by path.
   * @param {any} model @param {Data} change @param {Data} [options]
   */
  static applyChange(model, change, options = {}) {
    /** @type {Data} */
    const changes = {};
    const field = model.getFieldForProperty(change.key);
    if (field) changes[change.key] = this.applyChangeField(model, change, { ...options, field });
    else this._applyChangeUnguided(model, change, changes, options);
    return changes;
  }

  /** @param {any} model @param {Data} change @param {Data} [options] */
  static applyChangeField(model, change, { field = model.getFieldForProperty(change.key), replacementData } = {}) {
    const value = field.applyChange(getProperty(model, change.key), model, change, { replacementData });
    if (value !== undefined) setProperty(model, change.key, value);
    return value;
  }

  /** @param {any} model @param {Data} change @param {Data} changes @param {Data} [options] */
  static _applyChangeUnguided(model, change, changes, { replacementData = {} } = {}) {
    const hasReferences = typeof change.value === "string" && change.value.includes("@");
    const isNumber = typeof getProperty(model, change.key) === "number";
    const value = hasReferences && isNumber
      ? new Roll(change.value, replacementData).evaluateSync().total
      : change.value;
    applyWithoutField(model, { ...change, value }, changes, (name, ...args) => {
      Reflect.get(this, `_applyChange${name}`).apply(this, args);
    });
  }
}

/**
 * What each kind of change makes of a value that has no field.
 * @type {Record<string, (current: any, delta: any) => unknown>}
 */
const OPERATIONS = {
  Add(current, delta) {
    if (Array.isArray(current)) return current.concat(delta);
    if (typeof current === "boolean") return current || delta;
    return current === null ? delta : current + delta;
  },
  Subtract: (current, delta) => current - delta,
  Multiply: (current, delta) => typeof current === "boolean" ? current && delta : current * delta,
  Override: (_current, delta) => delta,
  Upgrade: (current, delta) => delta > current ? delta : current,
  Downgrade: (current, delta) => delta < current ? delta : current,
};

// Systems override these methods, which belong to the instance up to Foundry 13 and to the class since 14.
for (const [name, operation] of Object.entries(OPERATIONS)) {
  /** @type {(model: any, change: Data, current: unknown, delta: unknown, changes: Data) => unknown} */
  const method = (_model, change, current, delta, changes) => changes[change.key] = operation(current, delta);
  Reflect.set(ActiveEffect.prototype, `_apply${name}`, method);
  Reflect.set(ActiveEffect, `_applyChange${name}`, method);
}
ActiveEffect.prototype._applyCustom = ActiveEffect._applyChangeCustom = (/** @type {unknown[]} */ ...args) => {
  Hooks.call("applyActiveEffect", ...args);
};

/**
 * Applies a change to a value that has no field. The change's text is read as the type that the value has.
 * @param {any} model @param {Data} change @param {Data} changes
 * @param {(name: string, ...args: unknown[]) => void} callMethod
 */
function applyWithoutField(model, change, changes, callMethod) {
  const current = getProperty(model, change.key) ?? null;
  const name = changeName(change);
  callMethod(name in OPERATIONS ? name : "Custom", model, change, current, castLike(current, change.value), changes);
  for (const [path, value] of Object.entries(changes)) {
    if (value !== undefined) setProperty(model, path, value);
  }
}

/** @param {any} current @param {any} raw @returns {unknown} */
function castLike(current, raw) {
  switch (getType(current)) {
    case "Array":
      return [parseOrKeep(raw)].flat().map((each) => castLike(current[0] ?? "", each));
    case "boolean":
      return Boolean(parseOrKeep(raw));
    case "number":
      return Number(String(raw).replace(/\s+/g, "")) || 0;
    case "string":
      return String(raw);
    default:
      return parseOrKeep(raw);
  }
}
