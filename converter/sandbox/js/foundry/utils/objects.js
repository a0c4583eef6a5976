/** The functions of `foundry.utils` that read, copy and merge plain data. */

import { release } from "../release.js";

/** @typedef {Record<string, any>} Data */

/** @type {[string, new (...args: any[]) => unknown][]} */
const NAMED_CLASSES = [["Array", Array], ["Set", Set], ["Map", Map], ["Promise", Promise], ["Error", Error]];

/**
 * Whether a value is an object of no particular class.
 * @param {any} value
 * @returns {value is Data}
 */
export function isPlainObject(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/**
 * Names the type of a value. Foundry 13 and later call an instance of any other class `Unknown`.
 * @param {unknown} value
 * @returns {string}
 */
export function getType(value) {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  if (isPlainObject(value)) return "Object";
  const named = NAMED_CLASSES.find(([, type]) => value instanceof type);
  if (named) return named[0];
  if ("tagName" in value) return "HTMLElement";
  return release.generation < 13 ? "Object" : "Unknown";
}

/**
 * Copies plain objects, arrays and dates. Instances of other classes are shared.
 * @param {any} value
 * @returns {any}
 */
export function deepClone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(deepClone);
  if (value instanceof Date) return new Date(value);
  if (!isPlainObject(value)) return value;
  /** @type {Data} */
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

/** @param {unknown} value */
export function duplicate(value) {
  return JSON.parse(JSON.stringify(value));
}

/** @param {any} value */
export function deepFreeze(value) {
  if (isPlainObject(value) || Array.isArray(value)) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** @param {any} value */
export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  if (Array.isArray(value) || getType(value) === "Object") return Object.keys(value).length === 0;
  return false;
}

/**
 * Gives the value at a dotted path.
 * @param {any} object
 * @param {string} path
 * @returns {any}
 */
export function getProperty(object, path) {
  if (!path || !isContainer(object)) return undefined;
  if (path in object) return object[path];
  let value = object;
  for (const key of path.split(".")) {
    if (!isContainer(value)) return undefined;
    value = value[key];
  }
  return value;
}

/** @param {any} object @param {string} path */
export function hasProperty(object, path) {
  if (!path || !isContainer(object)) return false;
  const [parent, key] = lastStep(object, path);
  return path in object || (isContainer(parent) && key in parent);
}

/**
 * Sets the value at a dotted path, and says whether that changed it.
 * @param {any} object @param {string} path @param {unknown} value
 */
export function setProperty(object, path, value) {
  if (!path) return false;
  const keys = path.split(".");
  const last = String(keys.pop());
  let parent = object;
  for (const key of keys) {
    if (parent[key] === undefined) parent[key] = {};
    parent = parent[key];
  }
  if (last in parent && parent[last] === value) return false;
  parent[last] = value;
  return true;
}

/** @param {any} object @param {string} path */
export function deleteProperty(object, path) {
  const [parent, key] = lastStep(object, path);
  return isContainer(parent) && key in parent && delete parent[key];
}

/**
 * Turns dotted keys into nested objects.
 * @param {any} value
 * @returns {any}
 */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [path, member] of Object.entries(value)) setProperty(expanded, path, expandObject(member));
  return expanded;
}

/**
 * Turns nested objects into dotted keys.
 * @param {Data} object
 * @returns {Data}
 */
export function flattenObject(object) {
  /** @type {Data} */
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlainObject(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, inner] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = inner;
  }
  return flat;
}

/** @param {Data} object */
export function invertObject(object) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
}

/**
 * Compares two values by their contents.
 * @param {any} a @param {any} b
 * @returns {boolean}
 */
export function objectsEqual(a, b) {
  if (a instanceof Set && b instanceof Set) return a.size === b.size && a.isSubsetOf(b);
  const bothContainers = (isPlainObject(a) && isPlainObject(b)) || (Array.isArray(a) && Array.isArray(b));
  if (!bothContainers) return a === b;
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => objectsEqual(value, Reflect.get(b, key)));
}

/**
 * Gives the parts of `other` that differ from `original`.
 * @param {Data} original @param {Data} other
 * @returns {Data}
 */
export function diffObject(original, other, { inner = false } = {}) {
  /** @type {Data} */
  const difference = {};
  for (const [key, value] of Object.entries(other)) {
    if (inner && !(key in original)) continue;
    if (isPlainObject(value) && isPlainObject(original[key])) {
      const nested = diffObject(original[key], value, { inner });
      if (!isEmpty(nested)) difference[key] = nested;
    } else if (!objectsEqual(original[key], value)) difference[key] = value;
  }
  return difference;
}

/**
 * Gives the parts of `source` whose keys `template` has.
 * @param {Data} source @param {Data} template
 * @returns {Data}
 */
export function filterObject(source, template, { templateValues = false } = {}) {
  /** @type {Data} */
  const kept = {};
  for (const [key, value] of Object.entries(source)) {
    if (!(key in template)) continue;
    const isNested = isPlainObject(value) && isPlainObject(template[key]);
    if (isNested) kept[key] = filterObject(value, template[key], { templateValues });
    else kept[key] = templateValues ? template[key] : value;
  }
  return kept;
}

/** @param {unknown} value @returns {boolean} */
function isContainer(value) {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

/**
 * Gives the value that holds the end of a path, and the last key.
 * @param {any} object @param {string} path
 * @returns {[any, string]}
 */
function lastStep(object, path) {
  const dot = path.lastIndexOf(".");
  return [dot < 0 ? object : getProperty(object, path.slice(0, dot)), path.slice(dot + 1)];
}
