import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { EFFECT_MODES } from "../constants.js";
import { ArrayField, SetField } from "../data/list-fields.js";
import { ObjectField, SchemaField } from "../data/object-fields.js";
import { classOf } from "../data/model.js";
import { AnyField, BooleanField, FilePathField, HTMLField, NumberField, StringField } from "../data/value-fields.js";
import { applyWithField, applyWithoutField, defineChangeMethods } from "./changes.js";
import { Document } from "./document.js";

/** @import { Data } from "../utils/objects.js" */

/** An active effect, as it is up to Foundry 13. */
export class ActiveEffect extends Document {
  static metadata = { name: "ActiveEffect", collection: "effects", embedded: {}, hasTypeData: true };

  /** @returns {Data} */
  static defineSchema() {
    const change = {
      key: new StringField({ required: true }),
      value: new StringField({ required: true }),
      mode: new NumberField({ integer: true, initial: EFFECT_MODES.ADD }),
      priority: new NumberField(),
    };
    return {
      ...super.defineSchema(),
      changes: new ArrayField(new SchemaField(change)),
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
    return super.migrateData(source);
  }

  get isSuppressed() {
    return this.system.isSuppressed ?? this.duration.expired ?? false;
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  get isTemporary() {
    return this.duration.remaining > 0 || this.statuses.size > 0;
  }

  get target() {
    const isTransferred = this.item && this.transfer && !CONFIG.ActiveEffect.legacyTransferral;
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
    const length = value || seconds || rounds || turns || null;
    const unit = seconds ? "seconds" : "turns";
    return { type: length ? unit : "none", duration: length, remaining: length };
  }

  /**
   * Applies one change, and gives the new values by path.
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
    return applyWithField(model, change, field);
  }

  /** @param {any} model @param {Data} change @param {Data} changes */
  _applyLegacy(model, change, changes) {
    applyWithoutField(model, change, changes, this, "_apply");
  }
}

defineChangeMethods(ActiveEffect.prototype, "_apply");
withPlaceholders("ActiveEffect.", ActiveEffect.prototype, "sourceName");
withPlaceholders("ActiveEffect.", ActiveEffect, "fromStatusEffect getInitialDuration");
