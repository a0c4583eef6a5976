import { withPlaceholders } from "../../placeholder.js";

/** A colour, kept as one number. */
export class Color extends Number {
  /** @param {unknown} value */
  static from(value) {
    return typeof value === "string" ? this.fromString(value) : new this(value ?? NaN);
  }

  /** @param {string} text */
  static fromString(text) {
    return new this(parseInt(text.replace("#", ""), 16));
  }

  get valid() {
    return Number.isInteger(this.valueOf());
  }

  get css() {
    return this.toString();
  }

  /** @param {number} [radix] */
  toString(radix) {
    return radix ? super.toString(radix) : `#${super.toString(16).padStart(6, "0")}`;
  }

  toJSON() {
    return this.css;
  }
}

const BLENDS = "mix multiply add subtract maximize minimize applyRGB";
const SCALAR_BLENDS = "multiplyScalar addScalar subtractScalar maximizeScalar minimizeScalar";
const CHANNELS = "r g b rgb hsv hsl linear maximum minimum littleEndian";

withPlaceholders("Color.", Color, `fromRGB fromRGBvalues fromHSV fromHSL fromLinearRGB ${BLENDS} ${SCALAR_BLENDS}`);
withPlaceholders("Color.", Color.prototype, `${CHANNELS} ${BLENDS} toHTML toRGBA equals`);
