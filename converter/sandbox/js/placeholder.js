/** Stands in for the parts of Foundry that are not built here. Any use of one is noted as a doubt. */

import { touch } from "./doubt.js";

/** Surrounds a placeholder's name when it is turned into text, so that the text can be recognised later. */
const MARK = "\uFDD0";

const LONGEST_NAME = 1000;

/** @type {WeakMap<object, string>} */
const names = new WeakMap();

/**
 * Gives the name of the placeholder that a value is, or that a text was made from.
 * @param {any} value
 * @returns {string | undefined}
 */
export function placeholderIn(value) {
  return typeof value === "string" ? value.split(MARK)[1] : names.get(value);
}

/**
 * Makes a value that can be read, called, extended and used as a mixin. What is assigned to it is kept.
 * @param {string} name
 * @returns {any}
 */
export function placeholder(name) {
  // A loop that follows a placeholder's members until there are no more would never end.
  if (name.length > LONGEST_NAME) throw new Error(`it needs Foundry's ${name.slice(0, 60)}`);
  // A bound function can be called and constructed, and has no fixed properties that a proxy must report.
  const target = function () {}.bind(null);
  /** @type {<T>(result: T) => T} */
  const used = (result) => {
    touch(name);
    return result;
  };
  const text = () => used(MARK + name + MARK);
  const members = {
    name: name.split(".").at(-1),
    toString: text,
    toJSON: text,
    [Symbol.toPrimitive]: (/** @type {string} */ hint) => hint === "number" ? used(NaN) : text(),
    [Symbol.iterator]: () => used([].values()),
  };
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(target, key, { value: Reflect.get(members, key), writable: true, configurable: true });
  }
  Reflect.deleteProperty(target, "length");
  Object.setPrototypeOf(target, Object.prototype);
  const proxy = new Proxy(target, {
    ...missingMembers(name),
    apply: () => used(placeholder(`${name}()`)),
    construct: (_target, _args, newTarget) => used(Object.create(newTarget.prototype)),
    ownKeys: () => used(Reflect.ownKeys(target)),
  });
  names.set(proxy, name);
  return proxy;
}

/**
 * Wraps an object of which only a part is built. Its other members are placeholders.
 * @param {string} name
 * @param {object} built
 * @returns {any}
 */
export function partial(name, built) {
  return new Proxy(built, missingMembers(name));
}

/**
 * Adds members that Foundry has and the stand-in lacks, to an object whose other members must stay undefined.
 * @template {object} T
 * @param {string} owner The object's name, with a dot at the end, or nothing for the global object.
 * @param {T} object
 * @param {string} keys Separated by white space.
 * @returns {T}
 */
export function withPlaceholders(owner, object, keys) {
  for (const key of keys.match(/\S+/g) ?? []) {
    const member = placeholder(owner + key);
    Object.defineProperty(object, key, {
      configurable: true,
      get() {
        touch(owner + key);
        return member;
      },
      set(value) {
        Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
  return object;
}

/**
 * Makes the traps that answer with a placeholder for any member that the target lacks.
 * @param {string} name
 * @returns {ProxyHandler<any>}
 */
function missingMembers(name) {
  /** @type {Map<string, unknown>} */
  const made = new Map();
  return {
    get(target, key, receiver) {
      // With a `then`, a placeholder would pass for a promise, and awaiting it would never end.
      if (key in target || typeof key === "symbol" || key === "then") return Reflect.get(target, key, receiver);
      // `instanceof` reads the prototype, and its answer is right.
      const path = key === "prototype" ? name : `${name}.${key}`;
      if (key !== "prototype") touch(path);
      if (!made.has(key)) made.set(key, placeholder(path));
      return made.get(key);
    },
  };
}
