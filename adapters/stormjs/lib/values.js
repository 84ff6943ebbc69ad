// Values to and from JSON, without the silent losses of JSON.stringify and JSON.parse.
"use strict";

const MAX_TUPLE_BYTES = 16 << 20;

// Each pattern takes in strings too, so that it cannot match inside one.
const NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;
const LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|[[,:]-?(\d{16,})(?=[,\]}])/g;
const MAYBE_LONG_INTEGER = /\d{16}[,\]}]/;

/** A tuple that cannot be sent as it is. The message says why. */
class Defect extends Error {}

/**
 * Returns the JSON of a tuple's values, without the brackets. It throws a Defect, or
 * as JSON.stringify does.
 * @param {unknown[]} values
 */
function encode(values) {
  const json = JSON.stringify(values);
  if (json.includes("null")) JSON.stringify(values, refuseNonFinite);
  if (json.length > MAX_TUPLE_BYTES / 3 && Buffer.byteLength(json) > MAX_TUPLE_BYTES + 1) {
    throw new Defect("it is larger than the limit of 16 MiB; split it, or send a reference to the data");
  }
  return json.slice(1, -1);
}

/** @type {(key: string, value: unknown) => unknown} */
function refuseNonFinite(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new Defect(`it holds ${value}, which JSON would turn into null; emit null or a string if that is meant`);
  }
  return value;
}

/**
 * Parses a frame, in which other languages may have written NaN or an infinity.
 * @param {string} json
 * @returns {any}
 */
function decode(json) {
  try {
    return JSON.parse(json);
  } catch {
    const mark = require("node:crypto").randomUUID();
    const quoted = json.replace(NON_FINITE, (text, word) => (word ? `"${mark}${word}"` : text));
    return JSON.parse(quoted, (_key, value) =>
      typeof value === "string" && value.startsWith(mark) ? Number(value.slice(mark.length)) : value,
    );
  }
}

/**
 * Says whether a frame holds an integer that a JavaScript number cannot.
 * @param {string} json
 */
function hasUnsafeInteger(json) {
  if (!MAYBE_LONG_INTEGER.test(json)) return false;
  for (const [, digits] of json.matchAll(LONG_INTEGER)) {
    if (digits && !Number.isSafeInteger(Number(digits))) return true;
  }
  return false;
}

module.exports = { Defect, decode, encode, hasUnsafeInteger };
