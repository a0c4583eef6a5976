/** Copies a prepared document into plain data. A value that cannot be trusted is left out. */

import { watch } from "../doubt.js";
import { DataField } from "../foundry/data/field.js";
import { DataModel, TypeDataModel } from "../foundry/data/model.js";
import { Roll } from "../foundry/dice/roll.js";
import { Actor } from "../foundry/documents/actor.js";
import { Document } from "../foundry/documents/document.js";
import { Item } from "../foundry/documents/item.js";
import { Color } from "../foundry/utils/color.js";
import { isPlainObject } from "../foundry/utils/objects.js";
import { placeholderIn } from "../placeholder.js";

/** @import { Data } from "../foundry/utils/objects.js" */

const DEEPEST = 12;

/** A longer text is prose, which the driver has already. */
const LONGEST_TEXT = 500;

/** The getters of these classes, and of those that they extend, are not the system's. */
const STAND_IN = new Set([Object, DataModel, TypeDataModel, Document, Actor, Item].map((type) => type.prototype));

const BOOKKEEPING = new Set(["_stats", "folder", "overrides", "ownership", "prototypeToken", "sort"]);

/**
 * Copies a document without the documents inside it.
 * @param {Document} document
 */
export function snapshotOf(document) {
  const isWanted = (/** @type {string} */ key) => !BOOKKEEPING.has(key) && !(key in document.collections);
  return copyMembers(document, [document], isWanted);
}

/**
 * Copies a value. Gives undefined for what is no data, such as a function or another document.
 * @param {any} value
 * @param {object[]} [holders] The objects that the value is inside.
 * @returns {any}
 */
export function plainCopy(value, holders = []) {
  if (typeof value !== "object" || value === null) return isPlainValue(value) ? value : undefined;
  if (!isData(value) || holders.includes(value) || holders.length > DEEPEST) return undefined;
  if (value instanceof Roll) return plainCopy(value.formula);
  if (value instanceof Color) return value.css;
  const inside = [...holders, value];
  if (Array.isArray(value) || value instanceof Set) return [...value].map((each) => plainCopy(each, inside) ?? null);
  if (value instanceof Map) return copyMembers(Object.fromEntries(value.entries()), inside);
  return copyMembers(value, inside);
}

/** @param {unknown} value */
function isPlainValue(value) {
  if (typeof value === "string") return value.length <= LONGEST_TEXT && !placeholderIn(value);
  return value === null || typeof value === "boolean" || Number.isFinite(value);
}

/** @param {object} value */
function isData(value) {
  return ![Document, DataField, Promise].some((type) => value instanceof type);
}

/**
 * @param {Data} object @param {object[]} holders @param {(key: string) => boolean} [isWanted]
 * @returns {Data}
 */
function copyMembers(object, holders, isWanted = () => true) {
  /** @type {Data} */
  const copy = {};
  for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    if (!isWanted(key)) continue;
    if (member.get) copy[key] = computed(object, key, holders);
    else if (member.enumerable) copy[key] = plainCopy(member.value, holders);
  }
  for (const key of gettersOf(Object.getPrototypeOf(object))) {
    if (!(key in copy) && isWanted(key)) copy[key] = computed(object, key, holders);
  }
  return copy;
}

/**
 * Reads a getter. An object is kept only if it is small and flat, since getters often lead to other documents' data.
 * @param {Data} object @param {string} key @param {object[]} holders
 */
function computed(object, key, holders) {
  const { value, doubt } = watch(() => {
    const result = object[key];
    return isFlat(result) ? plainCopy(result, holders) : undefined;
  });
  return doubt ? undefined : value;
}

/** @param {any} value */
function isFlat(value) {
  if (typeof value !== "object" || value === null) return true;
  const members = isPlainObject(value) ? Object.values(value) : value;
  const isList = Array.isArray(members) || members instanceof Set;
  return isList && [...members].every((each) => typeof each !== "object" || each === null);
}

/** @type {Map<object, string[]>} */
const getters = new Map();

/**
 * Lists the public getters that the system's classes give to the instances of a prototype.
 * @param {object | null} prototype
 * @returns {string[]}
 */
function gettersOf(prototype) {
  if (!prototype || STAND_IN.has(prototype) || placeholderIn(prototype)) return [];
  let keys = getters.get(prototype);
  if (!keys) {
    const own = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, member]) => member.get);
    keys = [
      ...own.map(([key]) => key).filter((key) => !key.startsWith("_")),
      ...gettersOf(Object.getPrototypeOf(prototype)),
    ];
    getters.set(prototype, keys);
  }
  return keys;
}
