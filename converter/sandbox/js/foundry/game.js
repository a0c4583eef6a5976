/** `game`, `ui` and `canvas`: an empty world, with one player and no scene. */

import { mapValues } from "../map-values.js";
import { partial, withPlaceholders } from "../placeholder.js";
import { CONFIG } from "./config.js";
import { templates } from "./documents/fields.js";
import { i18n } from "./i18n.js";
import { CompendiumCollection, packs } from "./packs.js";
import { release } from "./release.js";
import { settings } from "./settings.js";
import { Collection } from "./utils/collection.js";
import { mergeObject } from "./utils/merge.js";
import { deepClone } from "./utils/objects.js";

/** @import { Data } from "./utils/objects.js" */

const WORLD_COLLECTIONS = "actors cards combats folders items journal macros messages playlists scenes tables users";

const ignore = () => {};

const user = partial("game.user", {
  id: "standInPlayer000",
  name: "Player",
  role: 1,
  isGM: false,
  isActiveGM: false,
  character: null,
  flags: {},
  targets: new Set(),
  getFlag: ignore,
  can: () => false,
  hasPermission: () => false,
});

/** A system adds members of its own to `game`, so only the names that Foundry uses are placeholders. */
export const game = withPlaceholders(
  "game.",
  /** @type {Data} */ ({
    ready: false,
    paused: false,
    combat: null,
    view: "game",
    ...Object.fromEntries(WORLD_COLLECTIONS.split(" ").map((name) => [name, new Collection()])),
    i18n,
    packs,
    release,
    settings,
    user,
    userId: user.id,
    model: templates,
    template: templates,
    modules: new Collection(),
    compendiumArt: partial("game.compendiumArt", Object.assign(new Map(), { enabled: false })),
    keybindings: partial("game.keybindings", { register: ignore }),
    socket: partial("game.socket", { on: ignore, emit: ignore }),
    time: partial("game.time", { worldTime: 0 }),
    world: partial("game.world", { id: "world", flags: {} }),
  }),
  `audio canvas clipboard collections data documentIndex gamepad issues keyboard mouse nue permissions tooltip
  tours video webrtc workers`,
);

export const ui = partial("ui", {
  windows: {},
  notifications: { info: ignore, warn: ignore, error: ignore, success: ignore, notify: ignore },
});

export const canvas = partial("canvas", { ready: false, initialized: false, scene: null });

/**
 * Makes `game` that of one system.
 * @param {{manifest: Data, template: Data, packs: Data[]}} system
 */
export function configureGame({ manifest, template, packs: declaredPacks }) {
  /** @type {Data} */
  const documentTypes = {};
  for (const [name, config] of Object.entries(CONFIG)) {
    if (!Object.hasOwn(Object(config), "documentClass")) continue;
    const types = [...template[name]?.types ?? [], ...Object.keys(manifest.documentTypes?.[name] ?? {})];
    templates[name] = Object.fromEntries(["base", ...types].map((type) => [type, templateOf(template[name], type)]));
    documentTypes[name] = { ...Object.fromEntries(types.map((type) => [type, {}])), ...manifest.documentTypes?.[name] };
    for (const type of types) config.typeLabels[type] = `TYPES.${name}.${type}`;
  }

  game.version = release.version;
  game.documentTypes = mapValues(templates, (types) => Object.keys(types));
  game.system = {
    flags: {},
    grid: {},
    ...manifest,
    id: manifest.id ?? manifest.name,
    documentTypes: release.generation < 12 ? game.documentTypes : documentTypes,
    template,
    model: templates,
  };
  game.system.relationships = { systems: new Set(), requires: new Set(), recommends: new Set(), conflicts: new Set() };
  game.system.packs = new Set(manifest.packs);
  for (const metadata of declaredPacks) packs.set(metadata.id, new CompendiumCollection(metadata));
}

/** Gives the world the collections that the system has registered, which may have members of their own. */
export function createWorld() {
  for (const [name, key] of Object.entries({ Actor: "actors", Item: "items", Combat: "combats" })) {
    game[key] = new CONFIG[name].collection();
  }
}

/**
 * Gives a type's data from template.json, with the templates that it names merged in.
 * @param {Data | undefined} section @param {string} type
 */
function templateOf(section, type) {
  const { templates: names = [], ...own } = section?.[type] ?? {};
  const parts = [...names.map((/** @type {string} */ name) => section?.templates?.[name]), own];
  return parts.reduce((whole, part) => mergeObject(whole, deepClone(part)), {});
}
