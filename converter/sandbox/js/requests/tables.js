/** Finds the tables of labels that a system has put into `CONFIG`. */

import { watch } from "../doubt.js";
import { CONFIG, CORE_KEYS } from "../foundry/config.js";
import { i18n } from "../foundry/i18n.js";
import { isPlainObject } from "../foundry/utils/objects.js";
import { placeholderIn } from "../placeholder.js";

/** @import { Data } from "../foundry/utils/objects.js" */

const DEEPEST = 3;
/** Nothing, a long text, a key of the language file, a path, a colour, a reference, HTML, or the class of an icon. */
const NOT_A_LABEL = /^$|.{81}|^[\w-]+(\.[\w-]+)+$|\/.*\.\w+$|^[#@<]|^fa[\w-]* fa-/;

/**
 * Gives the label of a table's entry, which is a text or an object that has one.
 * @param {any} entry
 * @returns {string | undefined}
 */
export function labelOf(entry) {
  const isObject = typeof entry === "object" && entry !== null;
  const text = isObject ? entry.label ?? entry.name ?? entry.title ?? entry.localization : entry;
  if (typeof text !== "string" || placeholderIn(text)) return undefined;
  const label = i18n.localize(text);
  return NOT_A_LABEL.test(label) ? undefined : label;
}

/**
 * Gives each table by its path inside the system's part of `CONFIG`, such as `damageTypes`.
 * @returns {Record<string, Record<string, string>>}
 */
export function configTables() {
  const added = Object.keys(CONFIG).filter((key) => !CORE_KEYS.has(key) && isPlainObject(CONFIG[key]));
  return Object.fromEntries(added.flatMap((key) => [...tablesIn(CONFIG[key], [])]));
}

/**
 * @param {Data} object @param {string[]} path
 * @returns {Generator<[string, Record<string, string>]>}
 */
function* tablesIn(object, path) {
  const members = Object.keys(object).map((key) => [key, watch(() => object[key]).value]);
  const labels = members.map(([key, member]) => [key, watch(() => labelOf(member)).value]).filter(([, label]) => label);
  const isTable = labels.length > members.length / 2 && !("label" in object);
  if (isTable && path.length) yield [path.join("."), Object.fromEntries(labels)];
  if (path.length === DEEPEST) return;
  for (const [key, member] of members) {
    if (isPlainObject(member)) yield* tablesIn(member, [...path, key]);
  }
}
