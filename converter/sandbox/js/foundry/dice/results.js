/** The results of the dice of a term, or of the formulas of a pool. */

import { raise } from "../../doubt.js";

/** @typedef {{result: number, active: boolean}} Result */

/** @param {Result[]} results */
export function sumOf(results) {
  return results.reduce((sum, { result, active }) => active ? sum + result : sum, 0);
}

/**
 * Keeps or drops some results. Any other modifier is a doubt.
 * @param {Result[]} results @param {string} modifier
 */
export function applyModifier(results, modifier) {
  const [, action, end, digits] = modifier.toLowerCase().match(/^([kd])([hl]?)(\d*)$/) ?? [];
  if (!action) return raise({ reason: `it needs Foundry's dice modifier ${modifier}` });
  const keeps = action === "k";
  const fromHighest = end ? end === "h" : keeps;
  const ranked = results.filter(({ active }) => active).sort((a, b) => a.result - b.result);
  if (fromHighest) ranked.reverse();
  const count = Number(digits) || 1;
  for (const dropped of keeps ? ranked.slice(count) : ranked.slice(0, count)) dropped.active = false;
}
