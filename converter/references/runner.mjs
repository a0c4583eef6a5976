// Serves a user's JavaScript reference to javascript.py: one JSON request a line in, one marked reply a line out.
// The mark sets replies apart from whatever the module itself prints.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [path, mark] = process.argv.slice(2);
const write = process.stdout.write.bind(process.stdout);
const reply = (message) => write(`\n${mark}${JSON.stringify(message)}\n`);

// A function is asked which properties it destructures by watching it do so. A property with a default counts too.
async function parametersOf(rule) {
  const names = new Set();
  const watcher = new Proxy({}, { get: (_, name) => (typeof name === "string" && names.add(name), 1) });
  await outcomeOf(rule, watcher);
  return [...names];
}

async function outcomeOf(rule, inputs) {
  try {
    const value = await rule(inputs);
    return Number.isFinite(value) ? value : `it returned ${value}, which is not a number`;
  } catch (error) {
    return String(error);
  }
}

async function serve() {
  const module = await import(pathToFileURL(path));
  const functions = {};
  for (const [name, value] of Object.entries(module)) {
    const isRule = typeof value === "function" && !/^class\b/.test(value) && !/^(_|default$)/.test(name);
    if (isRule) functions[name] = await parametersOf(value);
  }
  reply({ functions, ranges: module.RANGES ?? {}, superseded: module.SUPERSEDED ?? null });

  for await (const line of createInterface({ input: process.stdin })) {
    const { name, points } = JSON.parse(line);
    const outcomes = [];
    for (const point of points) {
      const inputs = Object.fromEntries(functions[name].map((parameter, n) => [parameter, point[n]]));
      outcomes.push(await outcomeOf(module[name], inputs));
    }
    reply({ outcomes });
  }
  process.exit();
}

const fail = (error) => reply({ error: String(error) });
process.on("uncaughtException", fail);
serve().catch(fail);
