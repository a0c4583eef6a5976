/** `CONST`: the constants that documents' data refers to. */

import { partial } from "../placeholder.js";

/**
 * Numbers some names in order.
 * @param {string} names
 */
function numbered(names, first = 0) {
  return Object.fromEntries(names.split(" ").map((name, index) => [name, first + index]));
}

/** @param {string} names */
function lowerCased(names) {
  return Object.fromEntries(names.split(" ").map((name) => [name, name.toLowerCase()]));
}

export const EFFECT_MODES = numbered("CUSTOM MULTIPLY ADD DOWNGRADE UPGRADE OVERRIDE");

/** The default priority of each type of change, as Foundry 14 names them. */
export const CHANGE_TYPES = {
  custom: 0,
  multiply: 10,
  add: 20,
  subtract: 20,
  downgrade: 30,
  upgrade: 40,
  override: 50,
};

export const CONST = partial("CONST", {
  ACTIVE_EFFECT_CHANGE_PHASES: ["initial", "final"],
  ACTIVE_EFFECT_CHANGE_TYPES: CHANGE_TYPES,
  ACTIVE_EFFECT_MODES: EFFECT_MODES,
  ACTIVE_EFFECT_SHOW_ICON: numbered("NEVER CONDITIONAL ALWAYS"),
  BASE_DOCUMENT_TYPE: "base",
  COMPENDIUM_DOCUMENT_TYPES: "Actor Adventure Cards Item JournalEntry Macro Playlist RollTable Scene".split(" "),
  CHAT_MESSAGE_TYPES: numbered("OTHER OOC IC EMOTE WHISPER ROLL"),
  CHAT_MESSAGE_STYLES: numbered("OTHER OOC IC EMOTE"),
  COMPATIBILITY_MODES: numbered("SILENT WARNING ERROR FAILURE"),
  DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
  DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
  DOCUMENT_OWNERSHIP_LEVELS: numbered("INHERIT NONE LIMITED OBSERVER OWNER", -1),
  GRID_DIAGONALS: numbered("EQUIDISTANT EXACT APPROXIMATE RECTILINEAR ALTERNATING_1 ALTERNATING_2 ILLEGAL"),
  GRID_TYPES: numbered("GRIDLESS SQUARE HEXODDR HEXEVENR HEXODDQ HEXEVENQ"),
  JOURNAL_ENTRY_PAGE_FORMATS: numbered("HTML MARKDOWN", 1),
  KEYBINDING_PRECEDENCE: numbered("PRIORITY NORMAL DEFERRED"),
  MACRO_TYPES: lowerCased("SCRIPT CHAT"),
  SORT_INTEGER_DENSITY: 100000,
  TABLE_RESULT_TYPES: lowerCased("TEXT DOCUMENT"),
  TEXT_ANCHOR_POINTS: numbered("CENTER BOTTOM TOP LEFT RIGHT"),
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: numbered("SECRET HOSTILE NEUTRAL FRIENDLY", -2),
  USER_ROLES: numbered("NONE PLAYER TRUSTED ASSISTANT GAMEMASTER"),
});
