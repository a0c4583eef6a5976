/** Foundry's events. */

import { fail } from "../doubt.js";

/** @typedef {(...args: any[]) => unknown} Listener */

let lastId = 0;

export class Hooks {
  /** @type {Record<string, {hook: string, id: number, fn: Listener, once: boolean}[]>} */
  static events = {};

  /** @param {string} hook @param {Listener} fn */
  static on(hook, fn, { once = false } = {}) {
    (Hooks.events[hook] ??= []).push({ hook, id: ++lastId, fn, once });
    return lastId;
  }

  /** @param {string} hook @param {Listener} fn */
  static once(hook, fn) {
    return Hooks.on(hook, fn, { once: true });
  }

  /** @param {string} hook @param {Listener | number} listener */
  static off(hook, listener) {
    Hooks.events[hook] = (Hooks.events[hook] ?? []).filter(({ id, fn }) => id !== listener && fn !== listener);
  }

  /** @param {string} hook @param {...unknown} args */
  static callAll(hook, ...args) {
    for (const listener of listenersOf(hook)) callSafely(listener, args);
    return true;
  }

  /**
   * Calls the listeners until one gives `false`.
   * @param {string} hook @param {...unknown} args
   */
  static call(hook, ...args) {
    return listenersOf(hook).every((listener) => callSafely(listener, args) !== false);
  }

  /** @param {string} _location @param {unknown} error */
  static onError(_location, error) {
    fail(error);
  }
}

/**
 * Gives each listener of a hook in turn, and removes those that listen only once.
 * @param {string} hook
 */
export function* listenersOf(hook) {
  for (const { id, fn, once } of [...Hooks.events[hook] ?? []]) {
    if (once) Hooks.off(hook, id);
    yield fn;
  }
}

/** @param {Listener} listener @param {unknown[]} args */
function callSafely(listener, args) {
  try {
    return listener(...args);
  } catch (error) {
    fail(error);
  }
}
