/** Applies an effect's change to a value, with the help of its field or without one. */

import { parseOrKeep } from "../data/list-fields.js";
import { changeName } from "../data/field.js";
import { Hooks } from "../hooks.js";
import { getProperty, getType, setProperty } from "../utils/objects.js";

/** @import { Data } from "../utils/objects.js" */
/** @typedef {(model: any, change: Data, current: any, delta: any, changes: Data) => unknown} ChangeMethod */

/**
 * What each kind of change makes of a value that has no field.
 * @type {Record<string, (current: any, delta: any) => unknown>}
 */
const OPERATIONS = {
  Add(current, delta) {
    if (Array.isArray(current)) return current.concat(delta);
    if (typeof current === "boolean") return current || delta;
    return current === null ? delta : current + delta;
  },
  Subtract(current, delta) {
    if (Array.isArray(current)) return current.filter((each) => !delta.includes(each));
    return typeof current === "string" ? current.replace(delta, "") : current - delta;
  },
  Multiply: (current, delta) => typeof current === "boolean" ? current && delta : current * delta,
  Override: (_current, delta) => delta,
  Upgrade: (current, delta) => delta > current ? delta : current,
  Downgrade: (current, delta) => delta < current ? delta : current,
};

/**
 * Defines a method for each kind of change, such as `_applyAdd`, for systems to override.
 * @param {object} target @param {string} prefix
 */
export function defineChangeMethods(target, prefix) {
  for (const [name, operation] of Object.entries(OPERATIONS)) {
    /** @type {ChangeMethod} */
    const method = (_model, change, current, delta, changes) => changes[change.key] = operation(current, delta);
    Reflect.set(target, prefix + name, method);
  }
  Reflect.set(
    target,
    `${prefix}Custom`,
    (/** @type {unknown[]} */ ...args) => Hooks.call("applyActiveEffect", ...args),
  );
}

/**
 * Applies a change through the value's field, and gives the new value.
 * @param {any} model @param {Data} change @param {any} field @param {Data} [replacementData]
 */
export function applyWithField(model, change, field, replacementData) {
  const guide = field ?? model.getFieldForProperty(change.key);
  const value = guide.applyChange(getProperty(model, change.key), model, change, { replacementData });
  if (value !== undefined) setProperty(model, change.key, value);
  return value;
}

/**
 * Applies a change to a value that has no field, and adds the new value to `changes`.
 * @param {any} model @param {Data} change @param {Data} changes
 * @param {any} owner What has the methods of `defineChangeMethods`.
 * @param {string} prefix
 */
export function applyWithoutField(model, change, changes, owner, prefix) {
  const current = getProperty(model, change.key) ?? null;
  const name = changeName(change) in OPERATIONS ? changeName(change) : "Custom";
  owner[prefix + name](model, change, current, castLike(current, change.value), changes);
  for (const [path, value] of Object.entries(changes)) {
    if (value !== undefined) setProperty(model, path, value);
  }
}

/**
 * Reads a change's text as the type that the current value has.
 * @param {any} current @param {any} raw
 * @returns {unknown}
 */
function castLike(current, raw) {
  switch (getType(current)) {
    case "Array":
      return [parseOrKeep(raw)].flat().map((each) => castLike(current[0] ?? "", each));
    case "boolean":
      return Boolean(parseOrKeep(raw));
    case "number":
      return Number(String(raw).replace(/\s+/g, "")) || 0;
    case "string":
      return String(raw);
    default:
      return parseOrKeep(raw);
  }
}
