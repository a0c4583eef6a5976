/** The process that the Python driver starts. It answers one request at a time until its input ends. */

import { installWindow } from "./browser/window.js";
import { doubtOf, fail } from "./doubt.js";
import { receive, send } from "./host.js";
import { describe } from "./requests/describe.js";
import { blank, load, prepare, probe } from "./requests/documents.js";
import { enrich } from "./requests/enrich.js";
import { start } from "./requests/start.js";

/** @type {Record<string, (request: any) => unknown>} */
const REQUESTS = { start, describe, blank, load, prepare, probe, enrich };

// A browser logs an uncaught error and goes on. Deno would end the process.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
addEventListener("error", (event) => {
  event.preventDefault();
  fail(event.error);
});

installWindow();

while (true) {
  const { request, ...details } = receive();
  try {
    send({ answer: await REQUESTS[request](details) });
  } catch (error) {
    send({ error: doubtOf(error).reason });
  }
}
