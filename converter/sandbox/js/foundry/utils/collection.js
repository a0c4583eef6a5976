/** @typedef {(value: any, index: number, collection: Collection) => any} Callback */

/**
 * A map that iterates over its values, with the methods of an array.
 * @extends {Map<string, any>}
 */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  /** @param {string} key */
  get(key, { strict = false } = {}) {
    if (strict && !this.has(key)) throw new Error(`The collection has no ${key}`);
    return super.get(key);
  }

  /** @param {string} name */
  getName(name) {
    return this.find((value) => value.name === name);
  }

  /** @param {Callback} test */
  find(test) {
    return this.values().find((value, index) => test(value, index, this));
  }

  /** @param {Callback} test */
  filter(test) {
    return this.contents.filter((value, index) => test(value, index, this));
  }

  /** @param {Callback} test */
  some(test) {
    return this.values().some((value, index) => test(value, index, this));
  }

  /** @param {Callback} test */
  every(test) {
    return this.values().every((value, index) => test(value, index, this));
  }

  /** @param {Callback} transform */
  map(transform) {
    return this.contents.map((value, index) => transform(value, index, this));
  }

  /** @param {(value: any, index: any, collection: any) => void} action */
  forEach(action) {
    this.map(action);
  }

  /** @param {(total: any, ...rest: Parameters<Callback>) => any} reducer @param {unknown} initial */
  reduce(reducer, initial) {
    return this.contents.reduce((total, value, index) => reducer(total, value, index, this), initial);
  }

  toJSON() {
    return this.map((value) => value?.toJSON?.() ?? value);
  }
}
