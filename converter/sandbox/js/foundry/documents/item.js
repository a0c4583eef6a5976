import { FilePathField } from "../data/value-fields.js";
import { Document } from "./document.js";
import { ActiveEffect } from "./effect.js";
import { EmbeddedCollectionField } from "./fields.js";

/** @import { Data } from "../utils/objects.js" */

export class Item extends Document {
  static metadata = { name: "Item", collection: "items", embedded: { ActiveEffect: "effects" }, hasTypeData: true };
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static defineSchema() {
    return {
      ...super.defineSchema(),
      img: new FilePathField({ initial: Item.DEFAULT_ICON }),
      effects: new EmbeddedCollectionField(ActiveEffect),
    };
  }

  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON };
  }

  get actor() {
    return this.parent?.documentName === "Actor" ? this.parent : null;
  }

  get isOwned() {
    return this.isEmbedded;
  }

  get thumbnail() {
    return this.img;
  }

  get transferredEffects() {
    return this.effects.filter((/** @type {Data} */ effect) => effect.transfer);
  }

  getRollData() {
    return this.system;
  }
}
