// Runs a bolt.
"use strict";

const { performance } = require("node:perf_hooks");
const channel = require("./channel");
const { Driver, raise } = require("./driver");
const { addToRuns } = require("./outbox");
const { Tuple } = require("./tuple");
const { hasUnsafeInteger } = require("./values");

/** Stands for a tick, or for no input at all. */
const NO_INPUT = -1;
/** Stands for an id that the host never sent, so that the host warns of it. */
const UNKNOWN_INPUT = Number.MAX_SAFE_INTEGER;
/** The most inputs with no emits that a group of tuples may skip. */
const MAX_GAP = 64;

/** A bolt with more unfinished inputs is sent no others, as long as it is finishing some. */
const MAX_UNFINISHED = 1 << 16;
/** One that finishes none for this long is holding them, or has forgotten them. */
const STALL_MS = 250;
const REVIEW_MS = 20;

/** @typedef {{comp: string, stream: string, task: number}} Origin */

/** @extends {Driver<InstanceType<typeof import("./index").BasicBolt>>} */
class BoltDriver extends Driver {
  /** The id of the latest input, as the bolt sees it and as a number. It saves parsing. */
  #latestId = "";
  #latestInput = NO_INPUT;
  #unfinished = 0;
  #verdicts = 0;
  /** The count of verdicts when it was last seen to change, and the time. */
  #lastMove = { verdicts: 0, at: -Infinity };
  #ticks = 0;
  /** @type {string | undefined} The latest tick's id, until it is finished. */
  #openTick;
  /** @type {number | undefined} While the end of input is in hand, when to stop waiting. */
  #endDeadline;
  #reported = 0;
  #roundedIntegers = false;
  /** @type {NodeJS.Timeout | undefined} */
  #review;

  start() {
    super.start();
    // With nothing else left to run, a tick that is still open will stay so.
    process.on("beforeExit", () => {
      if (this.#endDeadline === undefined || process.stdin.readableEnded) return;
      process.stdin.ref();
      if (!this.outbox.awaitsTaskIds) this.#openTick = undefined;
    });
  }

  /** @type {(command: any, json: string) => void} */
  obey(command, json) {
    switch (command.command) {
      case "tuples":
        this.#warnOfRounding(json);
        this.#processAll(command);
        break;
      case "tick":
        this.#tick();
        break;
      case "end":
        this.#endDeadline = performance.now() + 1000 * this.conf?.["topology.message.timeout.secs"];
        break;
      case "shutdown":
        return this.shutDown();
    }
    this.finished++;
    this.outbox.flush();
  }

  /** @param {string} json */
  #warnOfRounding(json) {
    if (this.#roundedIntegers || !hasUnsafeInteger(json)) return;
    this.#roundedIntegers = true;
    channel.warnOnce("an input holds an integer beyond 2^53, which JavaScript rounds; emit such numbers as strings");
  }

  #tick() {
    const period = this.conf?.["topology.tick.tuple.freq.secs"];
    this.#openTick = `-${++this.#ticks}`;
    this.#process(new Tuple(this.#openTick, "__system", "__tick", -1, [period]));
  }

  /** @param {Origin & {first: number, count: number, arity: number, values: unknown[]}} frame */
  #processAll({ comp, stream, task, first, count, arity, values }) {
    this.#unfinished += count;
    for (let i = 0; i < count; i++) {
      this.#latestInput = first + i;
      this.#latestId = `${first + i}`;
      const own = arity === 1 ? [values[i]] : values.slice(i * arity, (i + 1) * arity);
      this.#process(new Tuple(this.#latestId, comp, stream, task, own));
    }
  }

  /** @param {Tuple} tuple */
  #process(tuple) {
    const bolt = this.component;
    const verdicts = this.#verdicts;
    try {
      bolt.process(tuple, (error) => (error ? bolt.fail(tuple, error) : bolt.ack(tuple)));
    } catch (error) {
      raise(error);
    }
    if (this.#verdicts === verdicts) this.outbox.pace();
  }

  sync() {
    this.outbox.pace();
  }

  /** @param {unknown} id */
  ack(id) {
    const input = this.#finish(id);
    if (input !== NO_INPUT) this.outbox.ack(input);
  }

  /** @type {(id: unknown, reason: string) => void} */
  fail(id, reason) {
    const input = this.#finish(id);
    if (input !== NO_INPUT) this.outbox.fail(input, reason);
  }

  /** @param {unknown} id */
  #finish(id) {
    const input = this.#inputNamed(id);
    if (input !== NO_INPUT) {
      this.#verdicts++;
      if (this.#unfinished > 0) this.#unfinished--;
    } else if (id === this.#openTick) {
      this.#openTick = undefined;
    }
    return input;
  }

  /** @param {unknown} id */
  #inputNamed(id) {
    if (id === this.#latestId) return this.#latestInput;
    const input = Number(id ?? NaN);
    return Number.isSafeInteger(input) ? Math.max(input, NO_INPUT) : UNKNOWN_INPUT;
  }

  /** @type {import("./outbox").Role["track"]} */
  track(group, { anchorTupleId }) {
    const several = Array.isArray(anchorTupleId);
    if (several && anchorTupleId.length > 1) return group.count === 0 && this.#anchorToAll(group, anchorTupleId);
    const id = several ? anchorTupleId[0] : anchorTupleId;
    const input = id ? this.#inputNamed(id) : NO_INPUT;
    if (input === NO_INPUT) return group.ends === undefined && group.anchors === undefined;
    if (group.count === 0) {
      group.from = input;
      group.ends = [1];
      return true;
    }
    const { ends, from = 0 } = group;
    const at = input - from;
    if (ends === undefined || at < ends.length - 1 || at > ends.length + MAX_GAP) return false;
    while (ends.length < at) ends.push(group.count);
    ends[at] = group.count + 1;
    return true;
  }

  /** @type {(group: import("./outbox").Group, ids: unknown[]) => true} */
  #anchorToAll(group, ids) {
    group.anchors = [];
    for (const id of ids) {
      const input = this.#inputNamed(id);
      if (input !== NO_INPUT) addToRuns(group.anchors, input);
    }
    return true;
  }

  /** Holds the count back while work goes on in the background, so that the host waits. */
  progress() {
    if (this.#isEnding() || this.#isSwamped()) {
      this.#review ??= setInterval(() => this.outbox.flush(), REVIEW_MS).unref();
    } else {
      clearInterval(this.#review);
      this.#review = undefined;
      this.#reported = this.finished;
    }
    return this.#reported;
  }

  #isEnding() {
    if (this.#endDeadline === undefined) return false;
    const working = this.outbox.awaitsTaskIds || this.#openTick !== undefined;
    if (!working || performance.now() > this.#endDeadline) {
      if (working) channel.warnOnce("it did not finish its last tick in time; call done() for ticks too");
      this.#endDeadline = undefined;
    }
    // Only the bolt's own work should keep the event loop going: see start.
    if (this.#endDeadline === undefined || this.outbox.awaitsTaskIds) process.stdin.ref();
    else process.stdin.unref();
    return this.#endDeadline !== undefined;
  }

  #isSwamped() {
    const now = performance.now();
    if (this.#verdicts !== this.#lastMove.verdicts) this.#lastMove = { verdicts: this.#verdicts, at: now };
    if (this.#unfinished > MAX_UNFINISHED && now - this.#lastMove.at > STALL_MS) this.#unfinished = 0;
    return this.#unfinished > MAX_UNFINISHED;
  }
}

module.exports = { BoltDriver };
