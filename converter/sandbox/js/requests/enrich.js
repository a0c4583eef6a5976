/** Runs the system's own enrichers, for the words that they show. */

import { Element, Node, Text } from "../browser/nodes.js";
import { raise, watchAsync } from "../doubt.js";
import { CONFIG } from "../foundry/config.js";
import { i18n } from "../foundry/i18n.js";
import { placeholderIn } from "../placeholder.js";
import { prepared } from "./documents.js";

/** @import { Doubt } from "../doubt.js" */
/** @import { Data } from "../foundry/utils/objects.js" */
/** @import { Source } from "./documents.js" */
/** @typedef {{text: string, route: [string, number][]}} Use */

const BLOCK = /^(p|div|br|li|dt|dd|td|th|h\d|section|header|footer)$/;
const BROKEN_VALUE = /\b(undefined|null|NaN)\b|\[object /;

/**
 * Gives an outcome for each text of each group. A group has the texts of one document and of those inside it.
 * `route` leads from that document to the one that has the text, by collection and position.
 * @param {{groups: {source: Source | null, texts: Use[]}[], symbolClasses: string[]}} request
 */
export async function enrich({ groups, symbolClasses }) {
  const outcomes = [];
  for (const { source, texts } of groups) {
    const { value: root, doubt } = source ? await prepared(source) : { value: undefined, doubt: null };
    for (const { text, route } of texts) {
      const options = doubt ? doubtfulOptions(doubt) : optionsFor(route.reduce(descend, root));
      outcomes.push(await watchAsync(() => wordsOf(text, options, symbolClasses)));
    }
  }
  return outcomes;
}

/** @param {any} document @param {[string, number]} step */
function descend(document, [collection, position]) {
  return document?.collections[collection]?.contents[position];
}

/** @param {any} document */
function optionsFor(document) {
  /** @type {Data | undefined} */
  let rollData;
  return {
    secrets: false,
    relativeTo: document,
    get rollData() {
      return rollData ??= document?.getRollData?.() ?? {};
    },
  };
}

/**
 * Makes the options for a document that could not be prepared. Only an enricher that uses the document is in doubt.
 * @param {Doubt} doubt
 */
function doubtfulOptions(doubt) {
  return {
    secrets: false,
    get relativeTo() {
      return raise(doubt);
    },
    get rollData() {
      return raise(doubt);
    },
  };
}

/**
 * Gives the words that the first enricher which takes all of a text shows for it, or null if none shows any.
 * @param {string} text @param {Data} options @param {string[]} symbolClasses
 */
async function wordsOf(text, options, symbolClasses) {
  for (const { pattern, enricher } of CONFIG.TextEditor.enrichers) {
    const match = new RegExp(pattern).exec(text);
    if (match?.[0] !== text) continue;
    const element = await enricher(match, options);
    if (element instanceof Node) {
      return checkedWords(shownText(element, symbolClasses).replace(/\s+/g, " ").trim(), text);
    }
  }
  return null;
}

/**
 * Gives the text that a reader sees, with a space around each block.
 * @param {Node} node @param {string[]} symbolClasses
 * @returns {string}
 */
function shownText(node, symbolClasses) {
  if (node instanceof Text) return node.data;
  const text = node.childNodes.map((child) => shownText(child, symbolClasses)).join("");
  if (!(node instanceof Element)) return text;
  if (node.hidden || node.hasAttribute("hidden")) return "";
  const isInSymbols = text && symbolClasses.some((name) => node.classList.contains(name));
  if (isInSymbols) raise({ reason: "it is written in a font of symbols" });
  if (BLOCK.test(node.localName)) return ` ${text} `;
  return text || nameOfPicture(node);
}

/**
 * Gives the words that stand for a picture, such as a coin. The picture on a button only says what the button does.
 * @param {Element} element
 */
function nameOfPicture(element) {
  const name = element.alt ?? element.ariaLabel ?? element.getAttribute("alt") ?? element.getAttribute("aria-label");
  return name && !element.closest("a, button") ? String(name) : "";
}

/**
 * Gives the words back, and raises a doubt if they show that something is missing.
 * @param {string} words @param {string} text
 */
function checkedWords(words, text) {
  const isNew = (/** @type {string} */ part) => words.includes(part) && !text.includes(part);
  const missingKey = [...i18n.missingKeys].find(isNew);
  const broken = words.match(BROKEN_VALUE)?.[0];
  if (placeholderIn(words)) raise({ reason: `it needs Foundry's ${placeholderIn(words)}` });
  if (!words) raise({ reason: "it shows no words" });
  if (missingKey) raise({ reason: `the language file has no ${missingKey}` });
  if (broken && isNew(broken)) raise({ reason: `its text has ${broken} in it` });
  return words;
}
