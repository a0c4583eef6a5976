/** Timers that do not wait. Nothing outside the process can happen, so waiting would only cost time. */

import { setImmediate } from "node:timers";

/** A timer that sets itself again would otherwise run for ever. */
const ROUNDS = 5;

/** @type {Map<number, () => void>} */
const pending = new Map();
let lastId = 0;

export const timers = {
  /**
   * @param {(...args: unknown[]) => void} callback
   * @param {number} [_delay]
   * @param {...unknown} args
   */
  setTimeout(callback, _delay, ...args) {
    pending.set(++lastId, () => callback(...args));
    return lastId;
  },
  clearTimeout: (/** @type {number} */ id) => void pending.delete(id),
  setInterval: () => ++lastId,
  clearInterval() {},
  requestAnimationFrame: () => ++lastId,
  cancelAnimationFrame() {},
};

/** Runs every promise and timer that can go on. */
export async function settle() {
  await new Promise(setImmediate);
  for (let round = 0; pending.size && round < ROUNDS; round++) {
    for (const callback of pending.values()) queueMicrotask(callback);
    pending.clear();
    await new Promise(setImmediate);
  }
  pending.clear();
}
