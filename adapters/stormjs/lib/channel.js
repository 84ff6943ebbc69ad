// The pipes to the host.
"use strict";

const fs = require("node:fs");

const TERMINATOR = "\nend\n";
const MAX_TEXT = 1 << 16;

const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

/** The descriptor for frames. */
let output = 1;

/** Keeps standard output for frames, and sends all other output to standard error. */
function claimStdout() {
  try {
    fs.closeSync(fs.openSync("/dev/fd/2", "a"));
    const reopened = fs.openSync("/dev/fd/1", "a");
    // Node has no dup2, but a new descriptor takes the lowest free number. This way
    // catches subprocesses and native code too.
    fs.closeSync(1);
    fs.openSync("/dev/fd/2", "a");
    output = reopened;
  } catch {
    // Sockets, and the pipes of another user, cannot be opened again.
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
}

/**
 * Sends a frame. It blocks while the host is not reading, which is the back-pressure.
 * @param {string} json
 */
function write(json) {
  const bytes = Buffer.from(json + TERMINATOR);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += fs.writeSync(output, bytes, written);
    } catch (error) {
      // Any other error means that the host is gone, and the caller must not carry on.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") process.exit(1);
      Atomics.wait(neverSignalled, 0, 0, 1);
    }
  }
}

/** @param {object} message */
function send(message) {
  write(JSON.stringify(message));
}

/**
 * @param {string} text
 * @param {number} level
 */
function log(text, level) {
  send({ command: "log", msg: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)} [...]` : text, level });
}

/** @type {Set<string>} */
const warned = new Set();

/** @param {string} text */
function warnOnce(text) {
  if (!warned.has(text)) log(text, 3);
  warned.add(text);
}

/**
 * Calls receive with the text of each frame, which the host writes on one line.
 * @param {(json: string) => void} receive It may throw only to end the process.
 */
function listen(receive) {
  let partial = "";
  process.stdin.setEncoding("utf8").on("data", (/** @type {string} */ chunk) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) if (line !== "end") receive(line);
  });
}

module.exports = { claimStdout, listen, log, send, warnOnce, write };
