/** Foundry's additions to JavaScript's built-in classes. */

/** @typedef {(value: any, index: number, set: Set<any>) => any} SetCallback */

const MATH = {
  SQRT3: Math.sqrt(3),
  clamp,
  clamped: clamp,
  mix: (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ weight) => a + (b - a) * weight,
  toDegrees: (/** @type {number} */ radians) => radians * 180 / Math.PI,
  toRadians: (/** @type {number} */ degrees) => degrees * Math.PI / 180,
  normalizeDegrees: (/** @type {number} */ degrees) => (degrees % 360 + 360) % 360,
  roundDecimals: (/** @type {number} */ number, places = 0) => Math.round(number * 10 ** places) / 10 ** places,
};

const NUMBER = {
  isNumeric,
  /** @param {unknown} text */
  fromString(text) {
    if (typeof text === "number") return text;
    return typeof text === "string" && text ? Number(text.replace(/\s+/g, "")) : NaN;
  },
  /** @param {number} number @param {number} a @param {number} b */
  between(number, a, b, inclusive = true) {
    const [low, high] = [Math.min(a, b), Math.max(a, b)];
    return inclusive ? low <= number && number <= high : low < number && number < high;
  },
};

/** @satisfies {ThisType<number>} */
const NUMBER_METHODS = {
  /** @param {number} other */
  almostEqual(other, tolerance = 1e-8) {
    return Math.abs(this - other) < tolerance;
  },
  /** @param {number} a @param {number} b */
  between(a, b, inclusive = true) {
    return NUMBER.between(this, a, b, inclusive);
  },
  ordinalString() {
    const isTeen = Math.floor(this / 10) % 10 === 1;
    return this + (isTeen ? "th" : ["th", "st", "nd", "rd"][this % 10] ?? "th");
  },
  /** @param {number} digits */
  paddedString(digits) {
    return String(this).padStart(digits, "0");
  },
  signedString() {
    return (this < 0 ? "−" : "+") + Math.abs(this);
  },
  /** @param {number} [interval] @param {"round" | "floor" | "ceil"} [method] @param {number} [base] */
  toNearest(interval, method, base) {
    return toNearest(this, interval, method, base);
  },
};

/** @satisfies {ThisType<string>} */
const STRING_METHODS = {
  capitalize() {
    return capitalize(this);
  },
  /** @param {string} other */
  compare(other) {
    return Number(this > other) - Number(this < other);
  },
  titleCase() {
    return this.toLowerCase().split(" ").filter(Boolean).map(capitalize).join(" ");
  },
  stripDiacritics() {
    return withoutAccents(this);
  },
  stripScripts() {
    return this.replace(/<script\b.*?<\/script>/gis, "");
  },
  slugify({ replacement = "-", strict = false, lowercase = true } = {}) {
    const plain = withoutAccents(this).replaceAll("&", "and").trim();
    const words = (lowercase ? plain.toLowerCase() : plain).split(new RegExp(`[\\s${escapeRegExp(replacement)}]+`));
    return words.map((word) => strict ? word.replace(/[^a-z\d]/gi, "") : word).join(replacement);
  },
};

/** @satisfies {ThisType<any[]>} */
const ARRAY_METHODS = {
  deepFlatten() {
    return this.flat(Infinity);
  },
  /** @param {unknown} other */
  equals(other) {
    return Array.isArray(other) && JSON.stringify(this) === JSON.stringify(other);
  },
  /** @param {string} separator */
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
  /** @param {(value: any) => boolean} test @param {unknown} [replacement] */
  findSplice(test, replacement) {
    const index = this.findIndex(test);
    if (index < 0) return null;
    return (replacement === undefined ? this.splice(index, 1) : this.splice(index, 1, replacement))[0];
  },
  /** @param {(value: any) => boolean} test */
  partition(test) {
    return [this.filter((value) => !test(value)), this.filter(test)];
  },
};

/** @satisfies {ThisType<Set<any>>} */
const SET_METHODS = {
  /** @param {unknown} other */
  equals(other) {
    return other instanceof Set && other.size === this.size && this.isSubsetOf(other);
  },
  first() {
    return this.values().next().value;
  },
  /** @param {Set<any>} other */
  intersects(other) {
    return !this.isDisjointFrom(other);
  },
  /** @param {Set<any>} other */
  isSubset(other) {
    return this.isSubsetOf(other);
  },
  toObject() {
    return [...this];
  },
  /** @param {SetCallback} test */
  every(test) {
    return [...this].every((value, index) => test(value, index, this));
  },
  /** @param {SetCallback} test */
  some(test) {
    return [...this].some((value, index) => test(value, index, this));
  },
  /** @param {SetCallback} test */
  find(test) {
    return [...this].find((value, index) => test(value, index, this));
  },
  /** @param {SetCallback} test */
  filter(test) {
    return new Set([...this].filter((value, index) => test(value, index, this)));
  },
  /** @param {SetCallback} transform */
  map(transform) {
    return new Set([...this].map((value, index) => transform(value, index, this)));
  },
  /** @param {(total: any, value: any, index: number) => any} reducer @param {unknown} initial */
  reduce(reducer, initial) {
    return [...this].reduce(reducer, initial);
  },
};

export function installPrimitives() {
  extend(Math, MATH);
  extend(Number, NUMBER);
  extend(Number.prototype, NUMBER_METHODS);
  extend(String.prototype, STRING_METHODS);
  extend(Array, { fromRange: (length = 0, first = 0) => Array.from({ length }, (_, index) => first + index) });
  extend(Array.prototype, ARRAY_METHODS);
  extend(Set.prototype, SET_METHODS);
  extend(RegExp, { escape: escapeRegExp });
}

/** @param {number} number @param {number} min @param {number} max */
export function clamp(number, min, max) {
  return Math.min(Math.max(number, min), max);
}

/** @param {unknown} value */
export function isNumeric(value) {
  if (value === null || value === "" || Array.isArray(value)) return false;
  return !Number.isNaN(Number(value));
}

/**
 * Rounds to a multiple of `interval`, counted from `base`.
 * @param {number} number
 * @param {"round" | "floor" | "ceil"} [method]
 */
export function toNearest(number, interval = 1, method = "round", base = 0) {
  // Without the rounding to 8 places, 0.3 / 0.1 would be floored to 2.
  const steps = Math[method](Number(((number - base) / interval).toFixed(8)));
  return Number((base + steps * interval).toFixed(8));
}

/** @param {object} target @param {object} members */
function extend(target, members) {
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** @param {string} text */
function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/** @param {string} text */
function escapeRegExp(text) {
  return text.replace(/[-/\\^$*+?.()|[\]{}]/g, "\\$&");
}
