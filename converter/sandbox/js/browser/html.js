/** Reads and writes the small, well-formed pieces of HTML that a system's code makes. */

import { touch } from "../doubt.js";

/** @import { Element, Node } from "./nodes.js" */

export const VOID_TAGS = new Set(["br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"]);

const TOKEN =
  /<!--.*?-->|<(?<closing>\/?)(?<tag>[a-z][\w-]*)(?<attributes>(?:"[^"]*"|'[^']*'|[^>"'])*)>|(?<text><?[^<]*)/gis;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

// deno-fmt-ignore
const ENTITIES = new Map(Object.entries({
  amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0", ensp: "\u2002", emsp: "\u2003", thinsp: "\u2009",
  ndash: "–", mdash: "—", minus: "−", times: "×", divide: "÷", plusmn: "±", le: "≤", ge: "≥", deg: "°", frac12: "½",
  lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", hellip: "…", bull: "•", middot: "·", rarr: "→", infin: "∞",
}));

/** @param {unknown} text */
export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (character) => ESCAPES[character]);
}

/** @param {string} html */
export function unescapeHTML(html) {
  return html.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, number, name) => {
    if (number) return String.fromCodePoint(Number(`0${number}`));
    if (!ENTITIES.has(name)) touch(`browser, to read ${whole}`);
    return ENTITIES.get(name) ?? whole;
  });
}

/**
 * Parses HTML and appends it to a node.
 * @param {Node} root
 * @param {string} html
 * @param {(tag: string) => Element} createElement
 */
export function parseInto(root, html, createElement) {
  const open = [root];
  for (const { groups = {} } of html.matchAll(TOKEN)) {
    const parent = open[open.length - 1];
    if (groups.text) {
      parent.append(unescapeHTML(groups.text));
    } else if (groups.closing) {
      const depth = open.findLastIndex((node) => node.localName === groups.tag.toLowerCase());
      if (depth > 0) open.length = depth;
    } else if (groups.tag) {
      const element = createElement(groups.tag);
      setAttributes(element, groups.attributes);
      parent.append(element);
      if (!VOID_TAGS.has(element.localName)) open.push(element);
    }
  }
}

/** @param {Element} element @param {string} source */
function setAttributes(element, source) {
  for (const [, name, doubleQuoted, singleQuoted, bare] of source.matchAll(ATTRIBUTE)) {
    element.setAttribute(name, unescapeHTML(doubleQuoted ?? singleQuoted ?? bare ?? ""));
  }
}
