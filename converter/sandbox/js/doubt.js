/** Tracks whether a piece of work used something that the stand-in does not really have. */

import { settle } from "./browser/timers.js";

/**
 * Why a result cannot be trusted. `stack` is set if the cause is an error.
 * @typedef {{reason: string, stack?: string}} Doubt
 */

/**
 * @template T
 * @typedef {{value: T, doubt: null} | {value?: T, doubt: Doubt}} Outcome
 */

/** @type {Doubt | null} */
let current = null;

/**
 * Marks the work in progress as not to be trusted. The first cause is kept.
 * @param {Doubt} doubt
 */
export function raise(doubt) {
  current ??= doubt;
}

/**
 * Notes that the work in progress used a placeholder.
 * @param {string} name
 */
export function touch(name) {
  current ??= { reason: `it needs Foundry's ${name}` };
}

/**
 * Notes that a part of the work in progress threw an error.
 * @param {unknown} error
 */
export function fail(error) {
  raise(doubtOf(error));
}

/**
 * Describes a thrown value.
 * @param {unknown} error
 * @returns {Doubt}
 */
export function doubtOf(error) {
  if (!(error instanceof Error)) return { reason: String(error), stack: "" };
  return { reason: `${error.name}: ${error.message}`, stack: String(error.stack) };
}

/**
 * Runs some work, and gives its value with any doubt about it. The surrounding work is not affected.
 * @template T
 * @param {() => T} work
 * @returns {Outcome<T>}
 */
export function watch(work) {
  const outer = current;
  current = null;
  try {
    const value = work();
    return { value, doubt: current };
  } catch (error) {
    return { doubt: current ?? doubtOf(error) };
  } finally {
    current = outer;
  }
}

/**
 * Runs some work and all that it sets off, and gives its value with any doubt about it.
 * @template T
 * @param {() => T | Promise<T>} work
 * @returns {Promise<Outcome<T>>}
 */
export async function watchAsync(work) {
  current = null;
  // The work may wait for ever, so it is not awaited. It leaves its result here if it ends.
  /** @type {{value: T}[]} */
  const finished = [];
  (async () => finished.push({ value: await work() }))().catch(fail);
  await settle();
  if (finished.length) return { value: finished[0].value, doubt: current };
  return { doubt: current ?? { reason: "it waits for something that happens only in Foundry" } };
}

/**
 * Runs some work and all that it sets off, and gives the errors that it did not catch. Placeholders are allowed.
 * @param {() => unknown} work
 * @returns {Promise<Doubt[]>}
 */
export async function errorsDuring(work) {
  /** @type {Doubt[]} */
  const errors = [];
  Promise.try(work).catch((error) => errors.push(doubtOf(error)));
  await settle();
  return errors;
}
