/** Installs the stand-in for a test file, and gives it as a system would see it. */

import { installFoundry } from "../../../converter/sandbox/js/foundry/globals.js";

export { watch } from "../../../converter/sandbox/js/doubt.js";

/** @returns {any} The global object. */
export function standIn(generation = 13) {
  const documentTypes = { Actor: { sailor: {} }, Item: { tool: {} } };
  installFoundry({ baseClasses: [], manifest: { id: "skiff", documentTypes }, template: {}, packs: [], generation });
  return globalThis;
}
