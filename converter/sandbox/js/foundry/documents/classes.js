/** Every class of document, and its entry in `CONFIG`. Those that take no part in preparation are built in part. */

import { partial, withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { ObjectField } from "../data/object-fields.js";
import { release } from "../release.js";
import { Actor } from "./actor.js";
import { Document } from "./document.js";
import { ActiveEffect } from "./effect.js";
import { ActiveEffect14, ActiveEffectTypeDataModel } from "./effect-14.js";
import { EmbeddedCollectionField } from "./fields.js";
import { Item } from "./item.js";
import { WorldCollection } from "./world.js";

/** @import { Data } from "../utils/objects.js" */

class JournalEntryPage extends Document {
  static metadata = { name: "JournalEntryPage", collection: "pages", embedded: {}, hasTypeData: true };

  static defineSchema() {
    return { ...super.defineSchema(), text: new ObjectField(), title: new ObjectField(), image: new ObjectField() };
  }
}

withPlaceholders("JournalEntryPage.", JournalEntryPage.prototype, "src toc");

class JournalEntry extends Document {
  static metadata = { name: "JournalEntry", collection: "journal", embedded: { JournalEntryPage: "pages" } };

  static defineSchema() {
    return { ...super.defineSchema(), pages: new EmbeddedCollectionField(JournalEntryPage) };
  }
}

const WITH_TYPES = "Card Cards ChatMessage Combat Combatant CombatantGroup RegionBehavior";
const WITHOUT_TYPES = `
  ActorDelta Adventure AmbientLight AmbientSound Drawing FogExploration Folder JournalEntryCategory Level Macro
  MeasuredTemplate Note Playlist PlaylistSound Region RollTable Scene Setting TableResult Tile Token User Wall`;

const MOVEMENTS = "walk fly swim burrow crawl climb jump blink displace";

/** These are drawn on the canvas. Their plain name belongs to the drawing, and the document's ends in `Document`. */
const PLACEABLES = new Set("AmbientLight AmbientSound Drawing MeasuredTemplate Note Region Tile Token Wall".split(" "));

/**
 * The classes by the name of their documents.
 * @type {Data}
 */
export const DOCUMENTS = { ActiveEffect, Actor, Item, JournalEntry, JournalEntryPage };
for (const name of WITH_TYPES.split(/\s+/)) DOCUMENTS[name] = partialClass(name, true);
for (const name of WITHOUT_TYPES.trim().split(/\s+/)) DOCUMENTS[name] = partialClass(name, false);

/** Gives the classes by the names that code knows them by. */
export function documentClasses() {
  const entries = Object.entries(DOCUMENTS);
  return Object.fromEntries(entries.map(([name, type]) => [PLACEABLES.has(name) ? `${name}Document` : name, type]));
}

export function configureDocuments() {
  if (release.generation >= 14) DOCUMENTS.ActiveEffect = ActiveEffect14;
  for (const [name, documentClass] of Object.entries(DOCUMENTS)) {
    const tables = { dataModels: {}, typeLabels: {}, typeIcons: {}, typeHints: {}, sheetClasses: {} };
    const config = { ...tables, documentClass, compendiumIndexFields: [], collection: WorldCollection };
    const isBuilt = ["Actor", "Item", "ActiveEffect"].includes(name);
    CONFIG[name] = isBuilt ? config : partial(`CONFIG.${name}`, config);
  }
  const actions = MOVEMENTS.split(" ").map((action) => [action, { label: `TOKEN.MOVEMENT.ACTIONS.${action}.label` }]);
  CONFIG.Token.movement = partial("CONFIG.Token.movement", {
    actions: Object.fromEntries(actions),
    defaultAction: "walk",
  });
  CONFIG.Actor.trackableAttributes = {};
  Object.assign(CONFIG.ActiveEffect, { changeTypes: {}, expiryEvents: {}, phases: {} });
  CONFIG.ActiveEffect.legacyTransferral = release.generation < 13;
  if (release.generation >= 14) CONFIG.ActiveEffect.dataModels.base = ActiveEffectTypeDataModel;
}

/** @param {string} name @param {boolean} hasTypeData */
function partialClass(name, hasTypeData) {
  const type = class extends Document {
    static metadata = { name, collection: `${name.toLowerCase()}s`, embedded: {}, hasTypeData };
  };
  Object.defineProperty(type, "name", { value: name });
  Object.setPrototypeOf(type.prototype, partial(name, Object.create(Document.prototype)));
  return Object.setPrototypeOf(type, partial(name, class extends Document {}));
}
