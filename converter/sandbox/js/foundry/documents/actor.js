import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { CHANGE_TYPES, CONST } from "../constants.js";
import { ObjectField } from "../data/object-fields.js";
import { changeName } from "../data/field.js";
import { classOf } from "../data/model.js";
import { FilePathField } from "../data/value-fields.js";
import { release } from "../release.js";
import { mergeObject } from "../utils/merge.js";
import { expandObject } from "../utils/objects.js";
import { Document } from "./document.js";
import { ActiveEffect } from "./effect.js";
import { EmbeddedCollectionField } from "./fields.js";
import { Item } from "./item.js";

/** @import { Data } from "../utils/objects.js" */

const TOKEN = {
  name: "",
  actorLink: false,
  width: 1,
  height: 1,
  disposition: -1,
  texture: {},
  sight: {},
  light: {},
  ring: {},
};

/** An actor's token is kept as plain data, with the defaults that systems read. */
class PrototypeTokenField extends ObjectField {
  getInitialValue() {
    return this.clean({});
  }

  /** @param {Data} data */
  _cleanType(data) {
    return mergeObject(data, { ...TOKEN, flags: {} }, { overwrite: false });
  }
}

export class Actor extends Document {
  static metadata = {
    name: "Actor",
    collection: "actors",
    embedded: { ActiveEffect: "effects", Item: "items" },
    hasTypeData: true,
  };
  static DEFAULT_ICON = CONST.DEFAULT_TOKEN;

  static defineSchema() {
    return {
      ...super.defineSchema(),
      img: new FilePathField({ initial: Actor.DEFAULT_ICON }),
      prototypeToken: new PrototypeTokenField(),
      items: new EmbeddedCollectionField(Item),
      effects: new EmbeddedCollectionField(ActiveEffect),
    };
  }

  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  /** @param {Data} [options] */
  _configure(options) {
    super._configure(options);
    Actor.prototype._clearData.call(this);
  }

  _clearData() {
    Object.assign(this, { overrides: {}, statuses: new Set() });
  }

  get itemTypes() {
    return this.items.documentsByType;
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  get thumbnail() {
    return this.img;
  }

  get token() {
    return null;
  }

  get isToken() {
    return false;
  }

  get inCombat() {
    return false;
  }

  getActiveTokens() {
    return [];
  }

  getDependentTokens() {
    return [];
  }

  getRollData() {
    return this.system;
  }

  *allApplicableEffects() {
    yield* this.effects;
    if (CONFIG.ActiveEffect.legacyTransferral) return;
    for (const item of this.items) yield* item.effects.filter((/** @type {Data} */ effect) => effect.transfer);
  }

  prepareData() {
    Actor.prototype._clearData.call(this);
    super.prepareData();
    if (release.generation >= 14) this.applyActiveEffects("final");
  }

  prepareBaseData() {
    if (release.generation >= 14) this._clearData();
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects("initial");
  }

  /** Applies the changes of one phase, in order of priority. Before Foundry 14 there is only the first phase. */
  applyActiveEffects(phase = "initial") {
    const changes = [];
    for (const effect of this.allApplicableEffects()) {
      if (!effect.active) continue;
      for (const change of effect.changes) changes.push({ ...change, effect, priority: priorityOf(change) });
      for (const status of effect.statuses) this.statuses.add(status);
    }
    const due = changes.filter((change) => change.key && isDue(change, phase));
    const overrides = {};
    for (const change of due.sort((a, b) => a.priority - b.priority)) Object.assign(overrides, apply(this, change));
    mergeObject(this.overrides, expandObject(overrides));
  }
}

withPlaceholders(
  "Actor.",
  Actor.prototype,
  "getTokenDocument getTokenImages modifyTokenAttribute rollInitiative toggleStatusEffect",
);

/** @param {Data} change */
function priorityOf(change) {
  const usual = Reflect.get(CHANGE_TYPES, changeName(change).toLowerCase());
  return change.priority ?? CONFIG.ActiveEffect.changeTypes[change.type]?.defaultPriority ?? usual ?? 0;
}

/** @param {Data} change @param {string} phase */
function isDue(change, phase) {
  return release.generation < 14 || change.effect.shouldApplyChange(change, { phase });
}

/** @param {Actor} actor @param {Data} change */
function apply(actor, change) {
  if (release.generation < 14) return change.effect.apply(actor, change);
  const replacementData = change.effect.getReplacementData(actor.getRollData());
  return classOf(change.effect).applyChange(actor, change, { replacementData });
}
