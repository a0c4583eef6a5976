/** Makes Deno's global object look like a browser's window. */

import { fail, raise } from "../doubt.js";
import { ask } from "../host.js";
import { partial, withPlaceholders } from "../placeholder.js";
import { DocumentFragment, Element, fragmentOf, Node, Text } from "./nodes.js";
import { timers } from "./timers.js";

/** Libraries take these as a sign that they are not in a browser. Deno's permissions do the confining. */
const SERVER_GLOBALS = ["Buffer", "global", "setImmediate", "clearImmediate"];

const UNBUILT = `
  Audio AudioContext CSS CSSStyleSheet DragEvent FileReader FontFace HTMLAnchorElement HTMLButtonElement
  HTMLCanvasElement HTMLCollection HTMLDocument HTMLFormElement HTMLImageElement HTMLInputElement HTMLSelectElement
  HTMLTextAreaElement HTMLVideoElement Image IntersectionObserver KeyboardEvent MouseEvent
  MutationObserver NodeFilter NodeList PointerEvent ResizeObserver SVGElement ShadowRoot WebSocket Worker XMLHttpRequest
  alert caches confirm getComputedStyle history innerHeight innerWidth matchMedia prompt screen`;

export function installWindow() {
  for (const name of SERVER_GLOBALS) Reflect.deleteProperty(globalThis, name);
  withPlaceholders("", globalThis, UNBUILT);
  defineGlobals({
    ...timers,
    window: globalThis,
    // A bundler would write these two into the code. staging.py puts the second in place of `import.meta.env`.
    process: { env: { NODE_ENV: "production" } },
    import_meta_env: { MODE: "production", PROD: true, DEV: false },
    document: makeDocument(),
    location: new URL("http://localhost/game"),
    console: makeConsole(),
    localStorage: makeStorage(),
    sessionStorage: makeStorage(),
    customElements: { define() {}, get() {} },
    fetch: fetchOwnFile,
    DOMParser,
    DocumentFragment,
    Element,
    HTMLElement: Element,
    HTMLTemplateElement: Template,
    Node,
    Text,
  });
  for (const name of ["ListFormat", "NumberFormat", "PluralRules"]) {
    Reflect.set(Intl, name, reusing(Reflect.get(Intl, name)));
  }
  const random = Math.random;
  Math.random = () => {
    raise({ reason: "it depends on chance" });
    return random();
  };
}

/**
 * Sets globals, including those that Deno defines as read-only.
 * @param {Record<string, unknown>} globals
 */
export function defineGlobals(globals) {
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

/**
 * Wraps a class whose instances are slow to make and never change. Systems make a formatter for each number they show.
 * @param {new (...args: unknown[]) => object} type
 */
function reusing(type) {
  const made = new Map();
  return new Proxy(type, {
    construct(_type, args) {
      const key = JSON.stringify(args);
      if (!made.has(key)) made.set(key, new type(...args));
      return made.get(key);
    },
  });
}

function makeDocument() {
  return partial("document", {
    documentElement: new Element("html"),
    head: new Element("head"),
    body: new Element("body"),
    createElement: (/** @type {string} */ tag) => tag === "template" ? new Template(tag) : new Element(tag),
    createTextNode: (/** @type {string} */ text) => new Text(text),
    createDocumentFragment: () => new DocumentFragment(),
    addEventListener() {},
  });
}

class Template extends Element {
  content = new DocumentFragment();

  get innerHTML() {
    return this.content.innerHTML;
  }

  set innerHTML(html) {
    this.content.innerHTML = html;
  }
}

class DOMParser {
  /** @param {string} html */
  parseFromString(html) {
    const body = new Element("body");
    body.append(fragmentOf(html));
    return Object.assign(body, { body, documentElement: body });
  }
}

/**
 * Makes a console that prints nothing. Systems often catch an error, log it and go on with a default.
 * If that error shows that something is missing, the default is not what Foundry would have given.
 */
function makeConsole() {
  const silent = Object.fromEntries(Object.keys(console).map((name) => [name, () => {}]));
  const log = (/** @type {unknown[]} */ ...values) => {
    values.filter((value) => value instanceof TypeError || value instanceof ReferenceError).forEach(fail);
  };
  return { ...silent, log, warn: log, error: log };
}

function makeStorage() {
  const items = new Map();
  return {
    getItem: (/** @type {string} */ key) => items.get(key) ?? null,
    setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => void items.set(key, String(value)),
    removeItem: (/** @type {string} */ key) => void items.delete(key),
  };
}

/**
 * Answers as Foundry's server would for a file of the system. There is no network.
 * @param {unknown} address
 */
function fetchOwnFile(address) {
  const text = ask("file", String(address));
  if (text === null) raise({ reason: `it fetches ${address}, which is not a file of the system` });
  return Promise.resolve(new Response(text, { status: text === null ? 404 : 200 }));
}
