/** Installs the stand-in for a test file, and gives it as a system would see it. */

import { installFoundry } from "../../../converter/sandbox/js/foundry/globals.js";
import { configureGame } from "../../../converter/sandbox/js/foundry/game.js";

export { watch, watchAsync } from "../../../converter/sandbox/js/doubt.js";

/** @returns {any} The global object. */
export function standIn(generation = 13) {
  installFoundry();
  const documentTypes = { Actor: { sailor: {} }, Item: { tool: {} } };
  configureGame({ manifest: { id: "skiff", documentTypes }, template: {}, packs: [], generation });
  return globalThis;
}
