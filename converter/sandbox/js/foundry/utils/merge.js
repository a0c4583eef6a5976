/** `foundry.utils.mergeObject`. */

import { deepClone, expandObject, getType } from "./objects.js";

/** @import { Data } from "./objects.js" */

const DEFAULTS = {
  insertKeys: true,
  insertValues: true,
  overwrite: true,
  recursive: true,
  inplace: true,
  performDeletions: false,
};

/**
 * Updates an object from another. Dotted keys are paths. With `performDeletions`, the key `-=a` deletes `a`, and
 * `==a` replaces it whole.
 * @param {Data} original
 * @param {Data} [other]
 * @param {Partial<typeof DEFAULTS>} [options]
 * @returns {Data}
 */
export function mergeObject(original, other, options = {}) {
  if (!(original instanceof Object)) throw new Error("mergeObject can only merge into an object");
  const settings = { ...DEFAULTS, ...options };
  const target = settings.inplace ? original : deepClone(original);
  if (hasDottedKey(target)) {
    const expanded = expandObject({ ...target });
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, expanded);
  }
  const changes = other ?? {};
  return merge(target, hasDottedKey(changes) ? expandObject(changes) : changes, settings, settings.insertKeys);
}

/** Since Foundry 14, a value of this class deletes its key. */
export class ForcedDeletion {}

/** Since Foundry 14, a value of this class replaces the old one whole. */
export class ForcedReplacement {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {unknown} value */
  static create(value) {
    return new ForcedReplacement(value);
  }
}

/** @param {string} key */
export function isDeletionKey(key) {
  return key.startsWith("-=") || key.startsWith("==");
}

/**
 * @param {Data} target @param {Data} changes @param {typeof DEFAULTS} settings @param {boolean} mayInsert
 * @returns {Data}
 */
function merge(target, changes, settings, mayInsert) {
  for (const [key, value] of Object.entries(changes)) {
    if (value instanceof ForcedDeletion) {
      delete target[key];
    } else if (value instanceof ForcedReplacement) {
      target[key] = value.value;
    } else if (settings.performDeletions && isDeletionKey(key)) {
      if (key.startsWith("-=")) delete target[key.slice(2)];
      else target[key.slice(2)] = value;
    } else if (Object.hasOwn(target, key)) {
      update(target, key, value, settings);
    } else if (mayInsert) {
      target[key] = value?.constructor === Object ? merge({}, value, settings, true) : value;
    }
  }
  return target;
}

/** @param {Data} target @param {string} key @param {any} value @param {typeof DEFAULTS} settings */
function update(target, key, value, settings) {
  const isObject = (/** @type {unknown} */ each) => ["Object", "Unknown"].includes(getType(each));
  if (settings.recursive && isObject(value) && isObject(target[key])) {
    merge(target[key], value, settings, settings.insertValues);
  } else if (settings.overwrite || target[key] === undefined) {
    target[key] = value;
  }
}

/** @param {Data} object */
function hasDottedKey(object) {
  return Object.keys(object).some((key) => key.includes("."));
}
