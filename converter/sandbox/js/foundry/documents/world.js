import { withPlaceholders } from "../../placeholder.js";
import { Collection } from "../utils/collection.js";

/** The documents of one class in the world. There are none. */
export class WorldCollection extends Collection {
  /** @type {unknown[]} */
  apps = [];
  tokens = {};
  invalidDocumentIds = new Set();

  static registerSheet() {}

  static unregisterSheet() {}
}

withPlaceholders(
  "WorldCollection.",
  WorldCollection.prototype,
  "directory folders fromCompendium importFromCompendium",
);
withPlaceholders("WorldCollection.", WorldCollection, "instance registeredSheets");
