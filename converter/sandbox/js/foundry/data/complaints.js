/**
 * Remembers the values that a schema refused or altered.
 *
 * A field does not know where in a document it is, since systems nest models in ways of their own. So a complaint is
 * kept with the object that holds the value, and its path is found afterwards by walking the document's data.
 */

import { isPlainObject } from "../utils/objects.js";

/** @typedef {{message: string, value: unknown, choices?: string[]}} Complaint */
/** @typedef {(string | number)[]} Pointer */

/** @type {WeakMap<object, Map<string | number, Complaint>>} */
const complaints = new WeakMap();

/**
 * Notes a complaint about one member of an object or array. The first one about that member is kept.
 * @param {object} holder @param {string | number} key @param {Complaint} complaint
 */
export function complain(holder, key, complaint) {
  const known = complaints.get(holder) ?? new Map();
  if (!known.has(key)) known.set(key, complaint);
  complaints.set(holder, known);
}

/**
 * Lists the complaints about some data and all inside it.
 * @param {unknown} data
 * @param {Pointer} pointer
 * @returns {(Complaint & {pointer: Pointer})[]}
 */
export function complaintsIn(data, pointer = []) {
  if (!isPlainObject(data) && !Array.isArray(data)) return [];
  const found = [...complaints.get(data) ?? []].map(([key, each]) => ({ ...each, pointer: [...pointer, key] }));
  for (const [key, member] of Array.isArray(data) ? data.entries() : Object.entries(data)) {
    if (typeof member === "object") found.push(...complaintsIn(member, [...pointer, key]));
  }
  return found;
}
