// Runs a spout.
"use strict";

const { performance } = require("node:perf_hooks");
const { Driver, raise } = require("./driver");

/** The longest that calls follow one another before timers and input get a turn. */
const BURST_MS = 4;

/**
 * Makes one call of the spout at a time, each after the last one's done(), as Storm
 * does. Ids stay in this process: the host knows tracked tuples by number.
 * @extends {Driver<InstanceType<typeof import("./index").Spout>>}
 */
class SpoutDriver extends Driver {
  /** @type {any[]} Commands that are not finished. Pings queue too, so a missing done() shows as a hang. */
  #commands = [];
  /** How far the first of them has got: an index in its runs of ids, and an offset in that run. */
  #run = 0;
  #offset = 0;
  /** @type {Map<number, unknown>} The spout's id for each number that awaits its outcome. */
  #pending = new Map();
  #tracked = 0;
  #emitted = 0;
  #limit = 0;
  #active = false;
  /** @type {(() => void) | undefined} The done of the call in hand. */
  #done;
  /** The count of emitted tuples before the latest nextTuple, until that has been judged. */
  #emittedBefore = -1;
  /** @type {NodeJS.Timeout | undefined} */
  #pause;
  /** True while #work is running, or due to. */
  #working = false;

  start() {
    super.start();
    process.stdin.on("end", () => (this.#active = false));
  }

  /** @param {any} command */
  obey(command) {
    if (command.command === "shutdown") return this.shutDown();
    this.#commands.push(command);
    this.#wake();
  }

  /** Finishes the call in hand, as its done() would. */
  sync() {
    this.#done?.();
  }

  #wake() {
    if (this.#working) return;
    this.#working = true;
    // Never on the caller's stack: code that follows a done() runs before the next call.
    setImmediate(() => this.#work());
  }

  #work() {
    const deadline = performance.now() + BURST_MS;
    let more = true;
    while (more && this.#done === undefined && performance.now() < deadline) {
      try {
        more = this.#commands.length > 0 ? this.#stepCommand() : this.#produce();
      } catch (error) {
        raise(error);
      }
    }
    this.#working = false;
    if (more && this.#done === undefined) this.#wake();
  }

  /** Returns the done for a call that is about to be made. */
  #begin() {
    const done = () => {
      if (this.#done !== done) return;
      this.#done = undefined;
      this.#wake();
    };
    return (this.#done = done);
  }

  /** Calls nextTuple if that is in order, and says whether it did. */
  #produce() {
    if (this.#emittedBefore === this.#emitted) {
      this.#pause = setTimeout(() => {
        this.#pause = undefined;
        this.#wake();
      }, this.conf?.["topology.spout.wait.progressive.level3.sleep.millis"] ?? 1);
    }
    this.#emittedBefore = -1;
    if (this.#pause !== undefined || !this.#active || this.#emitted >= this.#limit) return false;
    this.#emittedBefore = this.#emitted;
    this.component.nextTuple(this.#begin());
    return true;
  }

  /** Makes the next call that the oldest command needs, or finishes that command. */
  #stepCommand() {
    const { command, ids, limit } = this.#commands[0];
    if (ids !== undefined && this.#run < ids.length) {
      const id = this.#takeId(ids);
      if (command === "ack") this.component.ack(id, this.#begin());
      else this.component.fail(id, this.#begin());
      this.outbox.pace(); // a long row of slow calls must not look like a hang
      return true;
    }
    this.#commands.shift();
    this.#run = 0;
    this.finished++;
    if (command === "next") this.#limit = limit;
    else if (command === "ping") this.outbox.flush();
    else if (command === "activate" || command === "deactivate") {
      this.#active = command === "activate";
      this.component[this.#active ? "activate" : "deactivate"](this.#begin());
    }
    return true;
  }

  /** @param {number[]} runs */
  #takeId(runs) {
    const number = runs[this.#run] + this.#offset;
    if (++this.#offset === runs[this.#run + 1]) {
      this.#run += 2;
      this.#offset = 0;
    }
    const id = this.#pending.get(number);
    this.#pending.delete(number);
    return id;
  }

  /** @type {import("./outbox").Role["track"]} */
  track(group, details) {
    const id = asEchoed(details.id);
    if (group.count > 0 && (id === null) !== (group.first_id === undefined)) return false;
    this.#emitted++;
    if (id !== null) {
      group.first_id ??= this.#tracked;
      this.#pending.set(this.#tracked++, id);
    }
    return true;
  }
}

/**
 * Returns an id as Storm would give it back, through JSON. Null means untracked.
 * @param {unknown} id
 */
function asEchoed(id) {
  if (id === undefined) return null;
  return typeof id === "string" || Number.isFinite(id) ? id : JSON.parse(JSON.stringify(id) ?? "null");
}

module.exports = { SpoutDriver };
