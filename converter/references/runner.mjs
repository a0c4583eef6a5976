// Serves a JavaScript reference to process.py: one JSON request a line in, one marked reply a line out.
// The reference runs in a worker thread, so that this process can end with its parent even during an endless loop.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

/** @typedef {(inputs: object) => unknown} Rule */

/**
 * Passes requests to the worker, and its replies back.
 * @param {string} path
 * @param {string} mark Sets replies apart from whatever the reference prints.
 */
function relay(path, mark) {
  /** @param {object} message */
  const reply = (message) => process.stdout.write(`\n${mark}${JSON.stringify(message)}\n`);
  const worker = new Worker(new URL(import.meta.url), { workerData: path, stdout: true });
  worker.stdout.resume();
  worker.on("message", reply);
  worker.on("error", (error) => reply(failure(error, path)));
  worker.on("exit", () => process.stdout.write("", () => process.exit()));
  const requests = createInterface({ input: process.stdin });
  requests.on("line", (line) => worker.postMessage(JSON.parse(line)));
  requests.on("close", () => process.exit());
}

/**
 * Describes an error, with the last line that ran in the reference's folder.
 * @param {unknown} error
 * @param {string} path
 */
function failure(error, path) {
  const stack = error instanceof Error ? error.stack ?? "" : "";
  const places = [...stack.matchAll(/(file:\/\/\S+?):(\d+)(?::\d+\)?)?$/gm)];
  const own = places.find(([, url]) => url !== import.meta.url && fileURLToPath(url).startsWith(dirname(path)));
  return { error: String(error), file: own ? fileURLToPath(own[1]) : path, line: own ? Number(own[2]) : null };
}

/**
 * Finds the line on which a function starts, or null if it is defined in another file.
 * @param {Rule} rule
 * @param {string} source
 */
function lineOf(rule, source) {
  const start = source.indexOf(String(rule));
  return start < 0 ? null : source.slice(0, start).split("\n").length;
}

/**
 * Finds the properties that a function destructures, by watching it do so. One with a default counts too.
 * @param {Rule} rule
 */
async function parametersOf(rule) {
  /** @type {Set<string>} */
  const names = new Set();
  const watcher = new Proxy({}, {
    get(_, name) {
      if (typeof name === "string") names.add(name);
      return 1;
    },
  });
  try {
    await rule(watcher);
  } catch {
    // The error comes again with real inputs, and is reported then.
  }
  return [...names];
}

/**
 * Calls a function once.
 * @param {Rule} rule
 * @param {object} inputs
 * @param {string} path
 * @param {string} source
 */
async function outcomeOf(rule, inputs, path, source) {
  try {
    const value = await rule(inputs);
    if (value === "out of range") return { refused: true };
    if (Number.isSafeInteger(value)) return { ratio: [value, 1] };
    if (Number.isFinite(value)) return { float: value };
    return { error: `it returned ${value}, which is not a number`, file: path, line: lineOf(rule, source) };
  } catch (error) {
    const described = failure(error, path);
    return { ...described, line: described.line ?? lineOf(rule, source) };
  }
}

/**
 * Loads the reference, describes it, and answers each request.
 * @param {string} path
 * @param {import("node:worker_threads").MessagePort} port
 */
async function serve(path, port) {
  const module = await import(pathToFileURL(path).href);
  const source = readFileSync(path, "utf8");
  /** @type {Record<string, {parameters: string[], defaults: string[]}>} */
  const functions = {};
  for (const [name, value] of Object.entries(module)) {
    const isRule = typeof value === "function" && !/^class\b/.test(String(value)) && !/^(_|default$)/.test(name);
    if (isRule) functions[name] = { parameters: await parametersOf(module[name]), defaults: [] };
  }
  const { RANGES: ranges = {}, OPTIONAL: optional = [], SUPERSEDED: superseded = null } = module;
  port.postMessage({ functions, ranges, optional, superseded });

  port.on("message", async ({ name, points }) => {
    const outcomes = [];
    for (const point of points) {
      const values = point.map((/** @type {number | number[]} */ each) => Array.isArray(each) ? each[0] / each[1] : each);
      const inputs = Object.fromEntries(functions[name].parameters.map((parameter, n) => [parameter, values[n]]));
      outcomes.push(await outcomeOf(module[name], inputs, path, source));
    }
    port.postMessage({ outcomes });
  });
}

if (isMainThread) relay(process.argv[2], process.argv[3]);
else if (parentPort) await serve(workerData, parentPort);
