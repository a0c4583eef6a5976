/** Talks to the Python driver: one JSON value a line, over standard input and output. */

// Kept here, since the system's code may replace these globals.
const { stdin, stdout, exit } = Deno;
const { parse, stringify } = JSON;

const NEWLINE = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const buffer = new Uint8Array(1 << 16);

/**
 * Writes one message to the driver.
 * @param {Record<string, unknown>} message
 */
export function send(message) {
  let bytes = encoder.encode(wellFormed(stringify(message)) + "\n");
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
}

/**
 * Waits for the driver's next message, and ends the process if there is none.
 * The two sides take turns, so a read never holds the start of a second message.
 * @returns {any}
 */
export function receive() {
  let line = "";
  while (true) {
    const count = stdin.readSync(buffer) ?? exit(0);
    line += decoder.decode(buffer.subarray(0, count), { stream: true });
    if (buffer[count - 1] === NEWLINE) return parse(line);
  }
}

/**
 * Asks the driver for a file of the system, a document or a pack. Gives null if it has none.
 * @param {"file" | "document" | "pack"} kind
 * @param {string} name
 * @param {string[]} [fields] For a pack, the paths that its index must have.
 * @returns {any}
 */
export function ask(kind, name, fields = []) {
  send({ ask: kind, name, fields });
  return receive();
}

/**
 * Replaces each lone half of a surrogate pair, since Python could not write it to a file.
 * JSON escapes only lone halves. An escaped backslash is matched too, so that it is not read as the start of one.
 * @param {string} json
 */
function wellFormed(json) {
  return json.replace(/\\\\|\\ud[89a-f]../g, (escape) => escape === "\\\\" ? escape : "\uFFFD");
}
