/** CSS selectors made of tags, classes, ids, attributes and descendants. Any other selector is a doubt. */

import { touch } from "../doubt.js";

/** @import { Element } from "./nodes.js" */

const PART =
  /(?<tag>^[\w-]+|^\*)|\.(?<name>[\w-]+)|#(?<id>[\w-]+)|\[(?<attribute>[\w-]+)(?:=["']?(?<value>[^"'\]]*)["']?)?]/g;

/**
 * Whether an element fits a selector.
 * @param {Element} element
 * @param {string} selector
 */
export function matches(element, selector) {
  return selector.split(",").some((choice) => matchesChain(element, choice.trim().split(/\s+/)));
}

/**
 * @param {Element} element
 * @param {string[]} chain The selectors of its ancestors, and then its own.
 * @returns {boolean}
 */
function matchesChain(element, chain) {
  if (!matchesCompound(element, chain[chain.length - 1])) return false;
  if (chain.length === 1) return true;
  for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) {
    if (matchesChain(ancestor, chain.slice(0, -1))) return true;
  }
  return false;
}

/** @param {Element} element @param {string} compound */
function matchesCompound(element, compound) {
  if (compound.replace(PART, "")) touch(`browser, to select ${compound}`);
  return compound.matchAll(PART).every(({ groups = {} }) => {
    if (groups.tag) return groups.tag === "*" || groups.tag.toLowerCase() === element.localName;
    if (groups.name) return element.classList.contains(groups.name);
    if (groups.id) return (element.id ?? element.getAttribute("id")) === groups.id;
    if (groups.value === undefined) return element.hasAttribute(groups.attribute);
    return element.getAttribute(groups.attribute) === groups.value;
  });
}
