/** Compendium packs and UUIDs. The driver holds the documents, and sends each when it is first asked for. */

import { raise, watch } from "../doubt.js";
import { ask } from "../host.js";
import { withPlaceholders } from "../placeholder.js";
import { CONFIG } from "./config.js";
import { Collection } from "./utils/collection.js";
import { expandObject } from "./utils/objects.js";

/** @import { Outcome } from "../doubt.js" */
/** @import { Data } from "./utils/objects.js" */

/** `game.packs`. */
export const packs = new Collection();

const MOST_LOADED = 500;

/** @type {Map<string, Outcome<any>>} */
const loaded = new Map();

/** @type {any} */
let currentDocument = null;

export class CompendiumCollection extends Collection {
  /** @type {Collection | undefined} */
  #index;
  locked = true;
  visible = true;

  /** @param {Data} metadata */
  constructor(metadata) {
    super();
    this.metadata = metadata;
    this.collection = metadata.id;
    this.documentName = metadata.type;
    this.title = metadata.label;
  }

  get documentClass() {
    return CONFIG[this.documentName].documentClass;
  }

  /** Has the name, type and image of each document, and the fields that the system has asked for. */
  get index() {
    return this.#index ??= this.#indexWith([]);
  }

  /** @param {{fields?: string[]}} [options] */
  getIndex({ fields = [] } = {}) {
    return Promise.resolve(fields.length ? this.#indexWith(fields) : this.index);
  }

  /** @param {string[]} fields */
  #indexWith(fields) {
    const paths = [...CONFIG[this.documentName]?.compendiumIndexFields ?? [], ...fields];
    const index = new Collection();
    for (const entry of ask("pack", this.collection, paths)) {
      index.set(entry._id, { ...expandObject(entry), pack: this.collection, uuid: this.getUuid(entry._id) });
    }
    return index;
  }

  /** @param {string} id */
  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  /** @param {string} id */
  getDocument(id) {
    return fromUuid(this.getUuid(id));
  }

  /** @param {Data} [query] Values that the index must have. */
  getDocuments(query = {}) {
    if (Object.keys(query).some((key) => !["_id", "name", "type"].includes(key))) {
      raise({ reason: "it needs Foundry's database" });
    }
    const entries = this.index.filter((entry) => Object.keys(query).every((key) => entry[key] === query[key]));
    return Promise.all(entries.map((entry) => this.getDocument(entry._id)));
  }
}

withPlaceholders(
  "CompendiumCollection.",
  CompendiumCollection.prototype,
  "apps config configure folder folders indexFields indexed ownership search testUserPermission tree",
);

/**
 * Splits a UUID into its parts.
 * @param {string} uuid @param {{relative?: any}} [options]
 * @returns {Data | null}
 */
export function parseUuid(uuid, { relative } = {}) {
  if (typeof uuid !== "string" || !uuid) return null;
  if (uuid.startsWith(".")) return relative ? parseUuid(absolute(uuid, relative)) : null;
  const parts = uuid.split(".");
  const pack = parts[0] === "Compendium" ? parts.splice(0, 3).slice(1).join(".") : undefined;
  const collection = packs.get(String(pack));
  // Up to Foundry 10, a UUID did not name the class of a pack's document.
  if (pack && parts.length % 2) parts.unshift(collection?.documentName);
  const [documentType, documentId, ...embedded] = parts;
  const primary = embedded.length ? { primaryType: documentType, primaryId: documentId } : {};
  const [type, id] = parts.slice(-2);
  const full = collection ? ["Compendium", pack, ...parts].join(".") : uuid;
  return { uuid: full, collection, embedded, type, id, documentType, documentId, ...primary };
}

/** @param {Data} parts */
export function buildUuid({ id, documentName, parent, pack }) {
  const own = `${documentName ?? packs.get(pack)?.documentName}.${id}`;
  if (parent) return `${parent.uuid}.${own}`;
  return pack ? `Compendium.${pack}.${own}` : own;
}

/**
 * Names the document that is being worked on, which can then be found by its UUID without being loaded again.
 * @param {unknown} document
 */
export function setCurrentDocument(document) {
  currentDocument = document;
}

/**
 * Finds a document. One that is not among the input is a doubt, since Foundry might have it.
 * @param {string} uuid @param {{relative?: any}} [options]
 */
export function fromUuid(uuid, { relative } = {}) {
  return Promise.try(() => {
    const parsed = parseUuid(uuid, { relative });
    if (!parsed?.documentId) return null;
    return descend(openRoot(parsed, relative) ?? load(rootUuidOf(parsed), parsed), parsed.embedded);
  });
}

/**
 * Finds a document without loading any. For another document of a pack, it gives the entry in the pack's index.
 * @param {string} uuid @param {{relative?: any}} [options]
 */
export function fromUuidSync(uuid, { relative } = {}) {
  const parsed = parseUuid(uuid, { relative });
  if (!parsed?.documentId) return null;
  const root = openRoot(parsed, relative);
  if (root) return descend(root, parsed.embedded);
  const entry = parsed.collection?.index.get(parsed.documentId);
  if (!entry) raise(notAmongTheInput(uuid));
  return entry && !parsed.embedded.length ? entry : null;
}

/** @param {Data} parsed */
function rootUuidOf({ uuid, embedded }) {
  const parts = uuid.split(".");
  return parts.slice(0, parts.length - embedded.length).join(".");
}

/**
 * Gives the outermost document of a UUID, if it is one that need not be loaded.
 * @param {Data} parsed @param {any} relative
 */
function openRoot(parsed, relative) {
  return [rootOf(relative), currentDocument].find((root) => root?.uuid === rootUuidOf(parsed));
}

/**
 * @param {any} document @param {string[]} steps A class and an id for each step.
 * @returns {any}
 */
function descend(document, [kind, id, ...steps]) {
  return document && kind ? descend(document.getEmbeddedDocument(kind, id), steps) : document ?? null;
}

/** @param {string} uuid */
function notAmongTheInput(uuid) {
  return { reason: `it needs ${uuid}, which is not among the input` };
}

/** @param {string} uuid @param {Data} parsed */
function load(uuid, { documentType, collection }) {
  let outcome = loaded.get(uuid);
  if (!outcome) {
    if (loaded.size >= MOST_LOADED) loaded.delete(String(loaded.keys().next().value));
    // A document may ask for itself while it is prepared.
    loaded.set(uuid, { value: null, doubt: null });
    const data = ask("document", uuid);
    const make = () => new CONFIG[documentType].documentClass(data, { pack: collection?.collection, strict: false });
    outcome = data ? watch(make) : { doubt: notAmongTheInput(uuid) };
    loaded.set(uuid, outcome);
  }
  if (outcome.doubt) raise(outcome.doubt);
  return outcome.value;
}

/** @param {any} document @returns {any} */
function rootOf(document) {
  return document?.parent ? rootOf(document.parent) : document;
}

/**
 * Completes a relative UUID: `.id` names a sibling, and `.Class.id` a child.
 * @param {string} uuid @param {any} relative
 */
function absolute(uuid, relative) {
  const startsWithId = uuid.split(".").length % 2 === 0;
  return (startsWithId ? relative.uuid.replace(/\.[^.]*$/, "") : relative.uuid) + uuid;
}
