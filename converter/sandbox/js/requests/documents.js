/** The requests that build documents. Each answers with one outcome for each document. */

import { raise, touch, watch, watchAsync } from "../doubt.js";
import { CONFIG } from "../foundry/config.js";
import { complaintsIn } from "../foundry/data/complaints.js";
import { withoutPreparing } from "../foundry/documents/document.js";
import { setCurrentDocument } from "../foundry/packs.js";
import { settings } from "../foundry/settings.js";
import { mergeObject } from "../foundry/utils/merge.js";
import { deepClone } from "../foundry/utils/objects.js";
import { placeholderIn } from "../placeholder.js";
import { plainCopy, snapshotOf } from "./snapshot.js";

/** @import { Outcome } from "../doubt.js" */
/** @import { Data } from "../foundry/utils/objects.js" */
/** @typedef {{kind: string, data: Data, pack?: string}} Source */

/**
 * Migrates, cleans and checks documents, without preparing them.
 * @param {{sources: Source[]}} request
 */
export function load({ sources }) {
  const outcomes = sources.map((source) => watch(() => build(source)._source));
  return outcomes.map(({ value: data, doubt }) => ({ value: data && { data, complaints: complaintsIn(data) }, doubt }));
}

/**
 * Prepares documents, and gives the values of each and of the items inside it.
 * @param {{sources: Source[]}} request
 */
export function prepare({ sources }) {
  return readEach(sources, (document) => ({
    own: snapshotOf(document),
    items: document.collections.items?.contents.map(snapshotOf) ?? [],
  }));
}

/**
 * Prepares a document with no data of its own, and gives its saved data and its values.
 * @param {{sources: Source[]}} request
 */
export function blank({ sources }) {
  return readEach(sources, (document) => ({ data: document._source, values: snapshotOf(document) }));
}

/**
 * Prepares documents under some settings, and reads some paths of each, or else all its values.
 * @param {{sources: Source[], paths: string[] | null, settings: Data}} request
 */
export async function probe({ sources, paths, settings: wanted }) {
  const unregistered = Object.keys(wanted).find((id) => !settings.settings.has(id));
  if (unregistered) return { unregistered };
  const before = Object.fromEntries(Object.keys(wanted).map((id) => [id, settings.get(...splitId(id))]));
  await change(wanted);
  const outcomes = await readEach(sources.map(withDefaults), (document) => {
    const [refused] = complaintsIn(document._source);
    if (refused) raise({ reason: `${refused.pointer.join(".")} ${refused.message}` });
    return paths ? paths.map((path) => watch(() => valueAt(document, path))) : snapshotOf(document);
  });
  await change(before);
  return outcomes;
}

/**
 * Makes a document and prepares it, as Foundry does when it opens a world.
 * @param {Source} source
 */
export function prepared(source) {
  return watchAsync(() => {
    const document = build(source);
    if (document.constructor.hasTypeData && !document.constructor.TYPES.includes(document.type)) {
      raise({ reason: `the system has no ${source.kind} of the type ${document.type}` });
    }
    checkIds(document);
    setCurrentDocument(document);
    document._safePrepareData();
    return document;
  });
}

/**
 * Raises a doubt if a collection has lost a document to another with its id. The driver finds them by position.
 * @param {any} document
 */
function checkIds(document) {
  for (const [name, collection] of Object.entries(document.collections)) {
    if (collection.size < collection._source.length) raise({ reason: `two of its ${name} have the same id` });
    collection.forEach(checkIds);
  }
}

/** @param {Source} source */
function build({ kind, data, pack }) {
  return withoutPreparing(() => new CONFIG[kind].documentClass(data, { pack, strict: false }));
}

/**
 * @param {Source[]} sources @param {(document: any) => unknown} read
 * @returns {Promise<Outcome<unknown>[]>}
 */
async function readEach(sources, read) {
  const outcomes = [];
  for (const source of sources) {
    const { value: document, doubt } = await prepared(source);
    outcomes.push(doubt ? { doubt } : await watchAsync(() => read(document)));
  }
  return outcomes;
}

/** @type {Map<string, Data>} */
const defaults = new Map();

/**
 * Fills in a made-up document and its items, as if they had been created and saved. Migrations expect whole data.
 * @param {Source} source
 * @returns {Source}
 */
function withDefaults({ kind, data }) {
  const key = `${kind}.${data.type}`;
  if (!defaults.has(key)) defaults.set(key, watch(() => build({ kind, data: { type: data.type } })._source).value);
  const system = mergeObject(deepClone(defaults.get(key)?.system ?? {}), data.system);
  const items = data.items?.map((/** @type {Data} */ item) => withDefaults({ kind: "Item", data: item }).data);
  return { kind, data: { ...data, system, items } };
}

/**
 * Reads a dotted path, through getters and collections. Gives undefined if it names nothing.
 * @param {any} document @param {string} path
 */
function valueAt(document, path) {
  const value = path.split(".").reduce(memberOf, document);
  const copy = plainCopy(value);
  const missing = placeholderIn(value);
  if (missing) touch(missing);
  else if (value !== undefined && copy === undefined) raise({ reason: `${path} is ${String(value).slice(0, 40)}` });
  return copy;
}

/**
 * Reads one key. That of a collection may be an id or a position.
 * @param {any} holder @param {string} key
 */
function memberOf(holder, key) {
  if (!(holder instanceof Map) || key in holder) return holder?.[key];
  return holder.get(key) ?? [...holder.values()][Number(key)];
}

/** @param {Data} values By the settings' ids. */
function change(values) {
  return watchAsync(() => Object.entries(values).forEach(([id, value]) => settings.set(...splitId(id), value)));
}

/** @param {string} id @returns {[string, string]} */
function splitId(id) {
  const dot = id.indexOf(".");
  return [id.slice(0, dot), id.slice(dot + 1)];
}
