/** The part of the DOM that enrichers use to build their result. */

import { Open } from "../open.js";
import { withPlaceholders } from "../placeholder.js";
import { escapeHTML, parseInto, VOID_TAGS } from "./html.js";
import { matches } from "./selectors.js";

export class Node extends Open {
  static ELEMENT_NODE = 1;
  static TEXT_NODE = 3;

  /** @type {Node[]} */
  childNodes = [];
  /** @type {Node | null} */
  parentNode = null;

  /** @returns {Element | null} */
  get parentElement() {
    return this.parentNode instanceof Element ? this.parentNode : null;
  }

  /** @returns {Element[]} */
  get children() {
    return this.childNodes.filter((node) => node instanceof Element);
  }

  get firstChild() {
    return this.childNodes[0] ?? null;
  }

  /** @returns {Node | null} */
  get lastChild() {
    return this.childNodes.at(-1) ?? null;
  }

  get firstElementChild() {
    return this.children[0] ?? null;
  }

  /** @returns {Element | null} */
  get lastElementChild() {
    return this.children.at(-1) ?? null;
  }

  get childElementCount() {
    return this.children.length;
  }

  /** @returns {string} */
  get textContent() {
    return this.childNodes.map((node) => node.textContent).join("");
  }

  set textContent(text) {
    this.replaceChildren(text ?? "");
  }

  /** @returns {string} */
  get innerHTML() {
    return this.childNodes.map((node) => node instanceof Element ? node.outerHTML : escapeHTML(node.data)).join("");
  }

  set innerHTML(html) {
    this.replaceChildren(fragmentOf(html ?? ""));
  }

  /**
   * Inserts nodes and texts before one child, or at the end.
   * @param {unknown[]} additions
   * @param {Node | null} next
   */
  #insert(additions, next) {
    for (const node of additions.flatMap(toNodes)) {
      node.remove();
      node.parentNode = this;
      this.childNodes.splice(next ? this.childNodes.indexOf(next) : this.childNodes.length, 0, node);
    }
  }

  /** @param {...unknown} nodes */
  append(...nodes) {
    this.#insert(nodes, null);
  }

  /** @param {...unknown} nodes */
  prepend(...nodes) {
    this.#insert(nodes, this.firstChild);
  }

  /** @param {...unknown} nodes */
  before(...nodes) {
    if (this.parentNode) this.parentNode.#insert(nodes, this);
  }

  /** @param {...unknown} nodes */
  after(...nodes) {
    const parent = this.parentNode;
    if (parent) parent.#insert(nodes, parent.childNodes[parent.childNodes.indexOf(this) + 1]);
  }

  /** @param {Node} node */
  appendChild(node) {
    return this.insertBefore(node, null);
  }

  /** @param {Node} node @param {Node | null} next */
  insertBefore(node, next) {
    this.#insert([node], next);
    return node;
  }

  /** @param {Node} node */
  removeChild(node) {
    node.remove();
    return node;
  }

  /** @param {...unknown} nodes */
  replaceChildren(...nodes) {
    for (const child of this.childNodes.splice(0)) child.parentNode = null;
    this.append(...nodes);
  }

  /** @param {...unknown} nodes */
  replaceWith(...nodes) {
    this.before(...nodes);
    this.remove();
  }

  remove() {
    this.parentNode?.childNodes.splice(this.parentNode.childNodes.indexOf(this), 1);
    this.parentNode = null;
  }

  /**
   * @param {string} selector
   * @returns {Element[]}
   */
  querySelectorAll(selector) {
    const within = (/** @type {Element} */ child) => child.querySelectorAll(selector);
    return this.children.flatMap((child) => child.matches(selector) ? [child, ...within(child)] : within(child));
  }

  /** @param {string} selector */
  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  addEventListener() {}

  removeEventListener() {}
}

withPlaceholders(
  "Node.",
  Node.prototype,
  "cloneNode nextSibling previousSibling nextElementSibling previousElementSibling",
);

export class Text extends Node {
  nodeType = Node.TEXT_NODE;

  /** @param {unknown} data */
  constructor(data) {
    super();
    this.data = String(data);
  }

  get textContent() {
    return this.data;
  }

  set textContent(text) {
    this.data = String(text);
  }
}

export class DocumentFragment extends Node {}

export class Element extends Node {
  nodeType = Node.ELEMENT_NODE;
  /** @type {Record<string, unknown>} */
  dataset = {};
  style = { setProperty() {} };
  classList = new ClassList();
  /** @type {Map<string, string>} */
  #attributes = new Map();

  constructor(tag = "div") {
    super();
    this.localName = tag.toLowerCase();
    this.tagName = this.nodeName = tag.toUpperCase();
  }

  get className() {
    return [...this.classList].join(" ");
  }

  set className(names) {
    this.classList = new ClassList();
    this.classList.add(...String(names).split(/\s+/).filter(Boolean));
  }

  get innerText() {
    return this.textContent;
  }

  set innerText(text) {
    this.textContent = text;
  }

  get outerHTML() {
    const data = Object.keys(this.dataset).map((key) => `data-${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
    const names = [...(this.className ? ["class"] : []), ...this.#attributes.keys(), ...data];
    const attributes = names.map((name) => ` ${name}="${escapeHTML(this.getAttribute(name))}"`).join("");
    const opening = `<${this.localName}${attributes}>`;
    return VOID_TAGS.has(this.localName) ? opening : `${opening}${this.innerHTML}</${this.localName}>`;
  }

  /** @param {string} name */
  getAttribute(name) {
    if (name === "class") return this.className || null;
    const value = name.startsWith("data-") ? this.dataset[datasetKey(name)] : this.#attributes.get(name);
    return value === undefined ? null : String(value);
  }

  /** @param {string} name @param {unknown} value */
  setAttribute(name, value) {
    if (name === "class") this.className = String(value);
    else if (name.startsWith("data-")) this.dataset[datasetKey(name)] = String(value);
    else this.#attributes.set(name, String(value));
  }

  /** @param {string} name */
  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  /** @param {string} name */
  removeAttribute(name) {
    if (name.startsWith("data-")) delete this.dataset[datasetKey(name)];
    else this.#attributes.delete(name);
  }

  /** @param {string} name */
  toggleAttribute(name, on = !this.hasAttribute(name)) {
    if (on) this.setAttribute(name, "");
    else this.removeAttribute(name);
  }

  /** @param {string} selector */
  matches(selector) {
    return matches(this, selector);
  }

  /**
   * @param {string} selector
   * @returns {Element | null}
   */
  closest(selector) {
    return this.matches(selector) ? this : this.parentElement?.closest(selector) ?? null;
  }

  /** @param {string} position @param {unknown} node */
  insertAdjacentElement(position, node) {
    /** @type {Record<string, string>} */
    const methods = { beforebegin: "before", afterbegin: "prepend", beforeend: "append", afterend: "after" };
    this[methods[position.toLowerCase()]](node);
    return node;
  }

  /** @param {string} position @param {string} text */
  insertAdjacentText(position, text) {
    this.insertAdjacentElement(position, text);
  }

  /** @param {string} position @param {string} html */
  insertAdjacentHTML(position, html) {
    this.insertAdjacentElement(position, fragmentOf(html));
  }
}

withPlaceholders(
  "Element.",
  Element.prototype,
  `attachShadow attributes dispatchEvent getBoundingClientRect getContext getElementsByClassName
  getElementsByTagName sheet`,
);

class ClassList {
  /** @type {Set<string>} */
  #names = new Set();

  /** @param {...string} names */
  add(...names) {
    for (const name of names) this.#names.add(name);
  }

  /** @param {...string} names */
  remove(...names) {
    for (const name of names) this.#names.delete(name);
  }

  /** @param {string} name */
  contains(name) {
    return this.#names.has(name);
  }

  /** @param {string} name */
  toggle(name, on = !this.contains(name)) {
    if (on) this.add(name);
    else this.remove(name);
    return on;
  }

  [Symbol.iterator]() {
    return this.#names.values();
  }
}

/**
 * Parses HTML into nodes.
 * @param {string} html
 */
export function fragmentOf(html) {
  const fragment = new DocumentFragment();
  parseInto(fragment, String(html), (tag) => new Element(tag));
  return fragment;
}

/**
 * @param {unknown} value
 * @returns {Node[]}
 */
function toNodes(value) {
  if (value instanceof DocumentFragment) return [...value.childNodes];
  return [value instanceof Node ? value : new Text(value)];
}

/** @param {string} attribute */
function datasetKey(attribute) {
  return attribute.slice("data-".length).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
}
