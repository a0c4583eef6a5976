/** Starts a system as Foundry does: its scripts, its modules, and then the hooks up to `setup`. */

import { runInThisContext } from "node:vm";
import { settle } from "../browser/timers.js";
import { doubtOf, errorsDuring, watch } from "../doubt.js";
import { CONFIG } from "../foundry/config.js";
import { createWorld } from "../foundry/game.js";
import { installFoundry } from "../foundry/globals.js";
import { listenersOf } from "../foundry/hooks.js";
import { i18n, Localization } from "../foundry/i18n.js";

/** @import { Doubt } from "../doubt.js" */

/**
 * Gives the errors that were thrown, each with its stage: `scripts`, `modules`, or the name of a hook.
 * `ready` is not called. Systems use it to migrate the world and to draw, and Foundry prepares documents before it.
 * @param {any} request
 * @returns {Promise<(Doubt & {stage: string})[]>}
 */
export async function start({ system, language, labels, fallback, scripts, modules }) {
  installFoundry(system);
  /** @type {(Doubt & {stage: string})[]} */
  const failures = [];
  const run = async (/** @type {string} */ stage, /** @type {() => unknown} */ work) => {
    failures.push(...(await errorsDuring(work)).map((doubt) => ({ ...doubt, stage })));
  };
  const callHook = async (/** @type {string} */ hook) => {
    for (const listener of listenersOf(hook)) await run(hook, listener);
  };

  for (const { url, text } of scripts) await run("scripts", () => runInThisContext(text, { filename: url }));
  try {
    for (const url of modules) await import(url);
  } catch (error) {
    return [...failures, { ...doubtOf(error), stage: "modules" }];
  }
  await settle();
  await callHook("init");
  i18n.load(language, labels, fallback);
  await run("i18nInit", localizeModels);
  await callHook("i18nInit");
  await run("setup", createWorld);
  await callHook("setup");
  return failures;
}

function localizeModels() {
  for (const config of Object.values(CONFIG)) {
    if (!Object.hasOwn(Object(config), "dataModels")) continue;
    // A model whose schema cannot be made fails again when it is used, and is reported then.
    for (const model of Object.values(config.dataModels)) watch(() => Localization.localizeDataModel(model));
  }
}
