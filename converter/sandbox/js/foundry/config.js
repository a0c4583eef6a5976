/** `CONFIG`, where a system registers its classes and tables. Other modules add what they build. */

import { partial, placeholder, withPlaceholders } from "../placeholder.js";

/** @import { Data } from "./utils/objects.js" */

const CORE_STATUSES = `
  dead unconscious sleep stun prone restrain paralysis fly blind deaf silence fear burning frozen shock corrode bleeding
  disease poison curse regen degen hover burrow upgrade downgrade invisible target eye bless fireShield coldShield
  magicShield holyShield`;

/** @type {Data} */
export const CONFIG = {
  TextEditor: withPlaceholders("CONFIG.TextEditor.", { enrichers: [] }, "engines inserts"),
  compatibility: { mode: 1, includePatterns: [], excludePatterns: [] },
  compendium: { uuidRedirects: {} },
  debug: {},
  fontDefinitions: {},
  queries: {},
  specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind", BURROW: "burrow", FLY: "fly" },
  statusEffects: byIdToo(CORE_STATUSES.trim().split(/\s+/).map(coreStatus)),
  supportedLanguages: { en: "English" },
  time: partial("CONFIG.time", { turnTime: 0, roundTime: 0 }),
  ui: placeholder("CONFIG.ui"),
  ux: placeholder("CONFIG.ux"),
};

withPlaceholders(
  "CONFIG.",
  CONFIG,
  `Canvas MeasuredTemplate TinyMCE WebRTC canvasTextStyle controlIcons cursors defaultFontFamily fontFamilies
  formulaEditor i18n soundEffects sounds weatherEffects`,
);

/** The keys that were there before the system started. */
export const CORE_KEYS = new Set();

/** @param {string} id */
function coreStatus(id) {
  return { id, name: `EFFECT.Status${id[0].toUpperCase()}${id.slice(1)}`, img: `icons/svg/${id}.svg` };
}

/**
 * Lets a list of statuses also be read and changed by id, as it can be since Foundry 14.
 * @param {Data[]} list
 */
function byIdToo(list) {
  /** @type {(key: string | symbol) => key is string} */
  const isId = (key) => typeof key === "string" && !(key in Array.prototype) && !/^\d+$/.test(key);
  const indexOf = (/** @type {string} */ id) => list.findIndex((status) => status?.id === id);
  return new Proxy(list, {
    get: (_, key) => isId(key) ? list[indexOf(key)] : Reflect.get(list, key),
    has: (_, key) => isId(key) ? indexOf(key) >= 0 : key in list,
    set(_, key, value) {
      if (!isId(key)) return Reflect.set(list, key, value);
      return Reflect.set(list, indexOf(key) < 0 ? list.length : indexOf(key), Object.assign(value, { id: key }));
    },
    deleteProperty(_, key) {
      if (!isId(key)) return Reflect.deleteProperty(list, key);
      if (indexOf(key) >= 0) list.splice(indexOf(key), 1);
      return true;
    },
  });
}
