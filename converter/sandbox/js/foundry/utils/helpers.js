/** The functions of `foundry.utils` that deal with classes, versions and ids. */

import { isNumeric } from "../primitives.js";

export const AsyncFunction = (async () => {}).constructor;

let lastId = 0;

/** Makes a new id. It counts up, so that two runs give the same result. */
export function randomID(length = 16) {
  return String(++lastId).padStart(length, "x");
}

/** @param {unknown} id */
export function isValidId(id) {
  return typeof id === "string" && /^[a-z\d]{16}$/i.test(id);
}

/**
 * Whether `version` is later than `other`.
 * @param {string | number} version @param {string | number} other
 */
export function isNewerVersion(version, other) {
  if (typeof version === "number" && typeof other === "number") return version > other;
  const otherParts = String(other).split(".");
  for (const [index, part] of String(version).split(".").entries()) {
    const otherPart = otherParts[index];
    if (otherPart === undefined) return true;
    const [a, b] = isNumeric(part) && isNumeric(otherPart) ? [Number(part), Number(otherPart)] : [part, otherPart];
    if (a !== b) return a > b;
  }
  return false;
}

/** @param {any} type @param {any} parent */
export function isSubclass(type, parent) {
  return typeof type === "function" && (type === parent || Object.prototype.isPrototypeOf.call(parent, type));
}

/**
 * Lists the classes that a class extends, nearest first.
 * @param {object} type
 * @returns {any[]}
 */
export function getParentClasses(type) {
  const parent = Object.getPrototypeOf(type);
  return typeof parent === "function" && parent !== Function.prototype ? [parent, ...getParentClasses(parent)] : [];
}

/**
 * Finds the class that defines a member of a class or of an instance.
 * @param {any} object @param {string} key
 */
export function getDefiningClass(object, key) {
  const isClass = typeof object === "function";
  const type = isClass ? object : object.constructor;
  return [type, ...getParentClasses(type)].find((each) => Object.hasOwn(isClass ? each : each.prototype, key));
}

/** @param {string} path */
export function getRoute(path) {
  return `/${path.replace(/^\/|\/$/g, "")}`;
}

/** @param {string} address */
export async function fetchJsonWithTimeout(address) {
  return await (await fetch(address)).json();
}

/** Gives a function that does nothing: what is put off until later only ever redraws or saves. */
export function debounce() {
  return () => {};
}

export function logCompatibilityWarning() {}
