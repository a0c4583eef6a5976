/** `TextEditor`: the helpers that enrichers use. */

import { Element, fragmentOf } from "../browser/nodes.js";
import { touch } from "../doubt.js";
import { withPlaceholders } from "../placeholder.js";
import { CONFIG } from "./config.js";

/** @import { Data } from "./utils/objects.js" */

/**
 * Makes a link.
 * @param {Data} [options]
 */
export function createAnchor({ attrs = {}, dataset = {}, classes = [], name = "" } = {}) {
  const anchor = new Element("a");
  anchor.classList.add(...classes);
  Object.assign(anchor.dataset, dataset);
  for (const [attribute, value] of Object.entries(attrs)) anchor.setAttribute(attribute, value);
  anchor.append(name);
  return anchor;
}

/** Makes an icon, which shows no text. */
export function createFontAwesomeIcon() {
  return new Element("i");
}

export class TextEditor {
  static createAnchor = createAnchor;

  static get implementation() {
    return TextEditor;
  }

  /** @param {string} html */
  static decodeHTML(html) {
    return fragmentOf(html).textContent;
  }

  /**
   * Gives back HTML that has nothing to enrich. Any other is a doubt.
   * @param {string} html
   */
  static enrichHTML(html) {
    const text = html ?? "";
    const isCustom = CONFIG.TextEditor.enrichers.some((/** @type {Data} */ each) => text.search(each.pattern) >= 0);
    if (isCustom || /@\w+\[|\[\[|secret/.test(text)) touch("TextEditor.enrichHTML");
    return Promise.resolve(text);
  }
}

withPlaceholders(
  "TextEditor.",
  TextEditor,
  `activateListeners create getContentLink getDragEventData previewHTML truncateHTML truncateText _createContentLink
  _createInlineRoll _enrichContentLinks _onClickInlineRoll _parseEmbedConfig`,
);
