/** Active effects since Foundry 14. Systems that support both forms tell them apart by their members. */

import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { EFFECT_MODES } from "../constants.js";
import { ArrayField, parseOrKeep } from "../data/list-fields.js";
import { SchemaField } from "../data/object-fields.js";
import { changeName } from "../data/field.js";
import { TypeDataModel } from "../data/model.js";
import { AnyField, NumberField, StringField } from "../data/value-fields.js";
import { Roll } from "../dice/roll.js";
import { getProperty, setProperty } from "../utils/objects.js";
import { applyWithField, applyWithoutField, defineChangeMethods } from "./changes.js";
import { ActiveEffect } from "./effect.js";

/** @import { Data } from "../utils/objects.js" */

/** An effect's changes are now part of its `system`. */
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

export class ActiveEffect14 extends ActiveEffect {
  static defineSchema() {
    const { changes: _, ...kept } = super.defineSchema();
    return { ...kept, start: new AnyField(), showIcon: new NumberField({ initial: 1 }) };
  }

  /** @param {Data} source */
  static migrateData(source) {
    if (Array.isArray(source.changes)) {
      setProperty(source, "system.changes", source.changes.map(migrateChange));
      delete source.changes;
    }
    return super.migrateData(source);
  }

  /** @returns {Data[]} */
  get changes() {
    return this.system.changes ?? [];
  }

  /** @param {Data} change @param {Data} [options] */
  shouldApplyChange(change, { phase } = {}) {
    return change.phase === phase;
  }

  /** @param {Data} rollData */
  getReplacementData(rollData) {
    return rollData;
  }

  /**
   * Applies one change, and gives the new values by path.
   * @param {any} model @param {Data} change @param {Data} [options]
   */
  static applyChange(model, change, options = {}) {
    /** @type {Data} */
    const changes = {};
    const field = model.getFieldForProperty(change.key);
    const handler = CONFIG.ActiveEffect.changeTypes[change.type]?.handler;
    if (handler) return handler(model, change, { ...options, field }) ?? changes;
    if (field) changes[change.key] = this.applyChangeField(model, change, { ...options, field });
    else this._applyChangeUnguided(model, change, changes, options);
    return changes;
  }

  /** @param {any} model @param {Data} change @param {Data} [options] */
  static applyChangeField(model, change, { field, replacementData } = {}) {
    return applyWithField(model, change, field, replacementData);
  }

  /** @param {any} model @param {Data} change @param {Data} changes @param {Data} [options] */
  static _applyChangeUnguided(model, change, changes, { replacementData } = {}) {
    const isFormula = typeof getProperty(model, change.key) === "number" && String(change.value).includes("@");
    const value = isFormula ? new Roll(change.value, replacementData).evaluateSync().total : change.value;
    applyWithoutField(model, { ...change, value }, changes, this, "_applyChange");
  }
}

defineChangeMethods(ActiveEffect14, "_applyChange");
withPlaceholders("ActiveEffect.", ActiveEffect14, "CHANGE_PHASES CHANGE_TYPES EXPIRY_EVENTS registry _replaceDataRefs");

/** @param {Data} change */
function migrateChange(change) {
  const type = changeName({ mode: EFFECT_MODES.ADD, ...change }).toLowerCase();
  return { ...change, type, value: parseOrKeep(change.value) };
}
