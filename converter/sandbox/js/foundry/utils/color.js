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

withPlaceholders("Color.", Color, "fromRGB fromRGBvalues fromHSV fromHSL mix multiply");
withPlaceholders("Color.", Color.prototype, "r g b rgb hsv hsl linear mix multiply add subtract toRGBA equals");
