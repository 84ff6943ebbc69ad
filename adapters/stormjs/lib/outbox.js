// Gathers emits and verdicts into batch frames, and hands out the replies with task ids.
"use strict";

const { performance } = require("node:perf_hooks");
const channel = require("./channel");
const { Defect, encode } = require("./values");

// Output is sent at once for as long as it comes no faster than one piece in
// FRAME_GAP_MS, give or take FRAME_BURST pieces. So a slow call holds nothing back, and
// quick ones share frames.
const FRAME_GAP_MS = 4;
const FRAME_BURST = 16;
/** About the most characters of values in a frame, unless it has only one tuple. */
const FRAME_SIZE = 1 << 18;
/** The characters allowed for a number, or for a string's punctuation. */
const VALUE_SIZE = 8;

/**
 * @typedef {(tasks: number[]) => void} OnTaskIds
 * @typedef {{tuple?: unknown[], stream?: string, task?: number, id?: unknown, anchorTupleId?: unknown}} Details
 */

/** Consecutive tuples that travel alike. It is sent as it stands. */
class Group {
  count = 0;
  /** @type {number[] | undefined} */ anchors;
  /** @type {number | undefined} */ from;
  /** @type {number[] | undefined} */ ends;
  /** @type {number | undefined} */ first_id;
  /** @type {string | undefined} */ defect;

  /**
   * @param {Details} details
   * @param {number} arity
   */
  constructor({ stream, task }, arity) {
    this.stream = stream;
    this.task = task;
    this.arity = arity;
    this.task_ids = task ? undefined : "each";
  }
}

/**
 * How a role ties a tuple to its tree. Given a group with no tuples, it must accept.
 * @typedef {{track(group: Group, details: Details): boolean, progress(): number}} Role
 */

class Outbox {
  /** @type {string[]} The JSON of the frame's first values. */
  #encoded = [];
  /** @type {unknown[]} Those after them, which are primitives and so cannot change. */
  #plain = [];
  #size = 0;
  /** @type {Group[]} */
  #groups = [];
  /** @type {Group | undefined} The last group, if it may grow. */
  #open;
  /** @type {OnTaskIds[]} Its callbacks. */
  #callbacks = [];
  /** @type {OnTaskIds[][]} The callbacks of each group that awaits its reply, oldest first. */
  #unanswered = [];
  /** @type {number[]} */
  #acks = [];
  #nextFrameAt = 0;
  #scheduled = false;
  #hasNews = false;
  #role;

  /** @param {Role} role */
  constructor(role) {
    this.#role = role;
  }

  get awaitsTaskIds() {
    return this.#unanswered.length > 0;
  }

  /**
   * @param {Details} details
   * @param {OnTaskIds} [onTaskIds] Absent for a direct emit, which gets no reply.
   */
  emit(details, onTaskIds) {
    const values = details.tuple ?? [];
    const size = plainSize(values);
    if (size < FRAME_SIZE) {
      this.#addTuple(details, values.length, onTaskIds);
      for (let i = 0; i < values.length; i++) this.#plain.push(values[i]);
      this.#size += size;
    } else {
      this.#emitEncoded(details, values, onTaskIds);
    }
    if (this.#size >= FRAME_SIZE) this.flush();
    else this.pace();
  }

  /** @type {(details: Details, values: unknown[], onTaskIds?: OnTaskIds) => void} */
  #emitEncoded(details, values, onTaskIds) {
    let json;
    try {
      if (!Array.isArray(values)) throw new Defect("its `tuple` is not an array; put the values in one");
      json = encode(values);
    } catch (error) {
      if (!(error instanceof Defect)) throw error;
      return this.#emitDefect(details, error.message, onTaskIds);
    }
    if (json.length >= FRAME_SIZE) this.flush();
    this.#addTuple(details, values.length, onTaskIds);
    this.#encodePlain();
    this.#encoded.push(json);
    this.#size += json.length;
  }

  /** @type {(details: Details, defect: string, onTaskIds?: OnTaskIds) => void} */
  #emitDefect(details, defect, onTaskIds) {
    this.#open = undefined;
    this.#addTuple(details, 0, onTaskIds).defect = defect;
    this.#open = undefined;
  }

  /** @type {(details: Details, arity: number, onTaskIds?: OnTaskIds) => Group} */
  #addTuple(details, arity, onTaskIds) {
    let group = this.#open;
    if (
      group === undefined ||
      group.stream !== details.stream ||
      group.task !== details.task ||
      group.arity !== arity ||
      !this.#role.track(group, details)
    ) {
      group = new Group(details, arity);
      this.#role.track(group, details);
      this.#groups.push((this.#open = group));
      this.#size += 16 * VALUE_SIZE + (group.anchors?.length ?? 0) * VALUE_SIZE;
      if (onTaskIds) this.#unanswered.push((this.#callbacks = []));
    }
    group.count++;
    if (onTaskIds) this.#callbacks.push(onTaskIds);
    return group;
  }

  #encodePlain() {
    if (this.#plain.length === 0) return;
    this.#encoded.push(JSON.stringify(this.#plain).slice(1, -1));
    this.#plain = [];
  }

  /** @param {number} input */
  ack(input) {
    addToRuns(this.#acks, input);
    this.pace();
  }

  /**
   * Sends at once: a frame has one reason, and would put a later ack first.
   * @type {(input: number, reason: string) => void}
   */
  fail(input, reason) {
    this.#send({ fails: [input, 1], reason });
  }

  /** Notes that there is something to send, if only a sign of life, and sends it now or soon. */
  pace() {
    this.#hasNews = true;
    const now = performance.now();
    if (now >= this.#nextFrameAt) {
      this.#nextFrameAt = Math.max(this.#nextFrameAt, now - FRAME_BURST * FRAME_GAP_MS) + FRAME_GAP_MS;
      this.flush();
    } else if (!this.#scheduled) {
      this.#scheduled = true;
      setImmediate(() => {
        this.#scheduled = false;
        this.flushNews();
      });
    }
  }

  flushNews() {
    if (this.#hasNews) this.flush();
  }

  flush() {
    this.#send({});
  }

  /** @param {object} failure */
  #send(failure) {
    this.#encodePlain();
    const rest = JSON.stringify({ emits: this.#groups, acks: this.#acks, done: this.#role.progress(), ...failure });
    const frame = `{"command":"batch","values":[${this.#encoded.join(",")}],${rest.slice(1)}`;
    this.#encoded = [];
    this.#groups = [];
    this.#acks = [];
    this.#open = undefined;
    this.#size = 0;
    this.#hasNews = false;
    channel.write(frame);
  }

  /**
   * Returns the callbacks that the next reply is for.
   * @returns {OnTaskIds[]}
   */
  takeCallbacks() {
    return this.#unanswered.shift() ?? [];
  }
}

/**
 * Returns about how long a tuple's JSON is, or Infinity unless it is all primitives
 * that JSON can hold.
 * @param {unknown} values
 */
function plainSize(values) {
  if (!Array.isArray(values)) return Infinity;
  let size = VALUE_SIZE * (values.length + 1);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === "string") size += value.length;
    else if (!(Number.isFinite(value) || typeof value === "boolean" || value === null)) return Infinity;
  }
  return size;
}

/** @type {(runs: number[], id: number) => void} */
function addToRuns(runs, id) {
  const last = runs.length - 1;
  if (last > 0 && runs[last - 1] + runs[last] === id) runs[last]++;
  else runs.push(id, 1);
}

module.exports = { Group, Outbox, addToRuns };
