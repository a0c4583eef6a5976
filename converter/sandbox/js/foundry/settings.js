/** `game.settings`: what the system registers, at its default values. */

import { touch } from "../doubt.js";
import { placeholder } from "../placeholder.js";
import { DataField } from "./data/field.js";
import { DataModel } from "./data/model.js";
import { i18n } from "./i18n.js";
import { isSubclass } from "./utils/helpers.js";
import { deepClone } from "./utils/objects.js";

/** @import { Data } from "./utils/objects.js" */

/** @type {Data} */
const CORE_DEFAULTS = { "core.rollMode": "publicroll", "core.messageMode": "public", "core.gridDiagonals": 0 };

export class ClientSettings {
  /** @type {Map<string, Data>} */
  settings = new Map();
  menus = new Map();
  storage = placeholder("game.settings.storage");
  /** @type {Map<string, unknown>} */
  #values = new Map();

  /** @param {string} namespace @param {string} key @param {Data} config */
  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    const initial = config.type instanceof DataField ? config.type.getInitialValue({}) : null;
    this.settings.set(id, { ...config, id, namespace, key, default: config.default ?? initial });
  }

  /** @param {string} namespace @param {string} key @param {Data} config */
  registerMenu(namespace, key, config) {
    this.menus.set(`${namespace}.${key}`, config);
  }

  /** @param {string} namespace @param {string} key */
  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const config = this.settings.get(id);
    if (config) return cast(this.#values.has(id) ? this.#values.get(id) : config.default, config.type);
    if (id === "core.language") return i18n.lang;
    if (id in CORE_DEFAULTS) return CORE_DEFAULTS[id];
    if (namespace !== "core") throw new Error(`${id} is not a registered setting`);
    touch(`setting ${id}`);
    return placeholder(`setting ${id}`);
  }

  /** @param {string} namespace @param {string} key @param {unknown} value */
  set(namespace, key, value) {
    const id = `${namespace}.${key}`;
    this.#values.set(id, value);
    this.settings.get(id)?.onChange?.(this.get(namespace, key));
    return Promise.resolve(value);
  }
}

export const settings = new ClientSettings();

/** @param {any} value @param {any} type */
function cast(value, type) {
  if (type instanceof DataField) return type.initialize(type.clean(deepClone(value)), null);
  if (isSubclass(type, DataModel)) return new type(deepClone(value ?? {}));
  if (value !== null && [String, Number, Boolean].includes(type)) return type(value);
  return value;
}
