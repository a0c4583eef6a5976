/** `game.i18n`: labels from the system's language files. */

import { placeholderIn } from "../placeholder.js";
import { getProperty, isPlainObject, setProperty } from "./utils/objects.js";

/** @import { Data } from "./utils/objects.js" */

const LOOKS_LIKE_A_KEY = /^[A-Z][\w-]*(\.[\w-]+)+$/;

export class Localization {
  lang = "en";
  /** @type {Data} */
  translations = {};
  /** @type {Data} */
  _fallback = {};
  /**
   * The keys that were asked for in vain. Most belong to Foundry's own language file.
   * @type {Set<string>}
   */
  missingKeys = new Set();

  /**
   * Takes the labels of one language, and the English ones to fall back on.
   * @param {string} language
   * @param {Record<string, string>} labels By dotted key.
   * @param {Record<string, string>} fallback
   */
  load(language, labels, fallback) {
    this.lang = language;
    this.translations = nested(labels);
    this._fallback = nested(fallback);
  }

  /** @param {string} key */
  has(key, fallback = true) {
    const tables = fallback ? [this.translations, this._fallback] : [this.translations];
    return tables.some((table) => typeof getProperty(table, key) === "string");
  }

  /** @param {string} key @param {Data} [data] */
  localize(key, data) {
    if (typeof key !== "string") return key;
    const labels = [getProperty(this.translations, key), getProperty(this._fallback, key)];
    const label = labels.find((each) => typeof each === "string");
    if (label === undefined && LOOKS_LIKE_A_KEY.test(key)) this.missingKeys.add(key);
    const text = String(label ?? key);
    return isPlainObject(data) ? text.replace(/{([^}]+)}/g, (_, name) => data[name]) : text;
  }

  /** @param {string} key @param {Data} [data] */
  format(key, data) {
    return this.localize(key, { ...data });
  }

  /** @param {Intl.ListFormatOptions} [options] */
  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }

  get pluralRules() {
    return new Intl.PluralRules(this.lang);
  }

  /** @param {Data[]} objects @param {string} path */
  sortObjects(objects, path) {
    const collator = new Intl.Collator(this.lang);
    return objects.sort((a, b) => collator.compare(getProperty(a, path), getProperty(b, path)));
  }

  /**
   * Gives each field of a model the label and hint at `<prefix>.FIELDS.<path>` in the language file.
   * @param {any} model
   * @param {{prefixes?: string[], prefixPath?: string}} [options]
   */
  static localizeDataModel(model, { prefixes, prefixPath } = {}) {
    Localization.localizeSchema(model.schema, prefixes ?? model.LOCALIZATION_PREFIXES, { prefixPath });
  }

  /** @param {any} schema @param {string[]} [prefixes] */
  static localizeSchema(schema, prefixes = [], { prefixPath = "" } = {}) {
    const fields = [...fieldsBelow(schema, prefixPath)];
    // An embedded model has labels of its own, and those of the model around it take their place.
    for (const [, field] of fields) {
      if (field.fields && field.model?.LOCALIZATION_PREFIXES?.length) {
        Localization.localizeSchema(field, field.model.LOCALIZATION_PREFIXES);
      }
    }
    for (const [path, field] of fields) {
      for (const part of ["label", "hint"]) {
        const key = prefixes.map((prefix) => `${prefix}.FIELDS.${path}.${part}`).findLast((each) => i18n.has(each));
        if (key) field[part] = i18n.localize(key);
      }
    }
  }
}

export const i18n = new Localization();

/**
 * Walks the fields inside a field, with their paths as language files write them.
 * @param {any} field @param {string} prefix
 * @returns {Generator<[string, any]>}
 */
function* fieldsBelow(field, prefix) {
  if (placeholderIn(field)) return;
  const members = field.element ? { element: field.element } : field.fields ?? {};
  for (const [name, member] of Object.entries(members)) {
    yield [prefix + name, member];
    yield* fieldsBelow(member, `${prefix}${name}.`);
  }
}

/**
 * Nests labels by the parts of their keys. A key that is both a label and a group is kept whole.
 * @param {Record<string, string>} labels
 */
function nested(labels) {
  /** @type {Data} */
  const table = {};
  for (const [key, label] of Object.entries(labels)) {
    try {
      if (getProperty(table, key) === undefined) setProperty(table, key, label);
      else table[key] = label;
    } catch {
      table[key] = label;
    }
  }
  return table;
}
