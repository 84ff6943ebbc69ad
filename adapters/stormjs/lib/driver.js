// What running a spout and running a bolt have in common.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const channel = require("./channel");
const { Outbox } = require("./outbox");
const { decode } = require("./values");

const BATCH_VERSION = 1;
/** The time that a program gets to end by itself, and then to handle SIGTERM. */
const EXIT_GRACE_MS = 1000;

/** @typedef {{initialize(conf: any, context: any, done: () => void): void}} Initializable */

/**
 * Calls a component's methods as the host commands.
 * @template Component
 * @abstract
 */
class Driver {
  outbox = new Outbox(this);
  /** @type {Record<string, any> | undefined} It is set once the handshake is answered. */
  conf;
  /** The number of the host's commands that are finished. */
  finished = 0;

  /** @param {Component & Initializable} component */
  constructor(component) {
    this.component = component;
  }

  start() {
    channel.claimStdout();
    // What was finished before a crash or process.exit() has been promised to the host.
    process.on("exit", () => this.outbox.flushNews());
    channel.listen((json) => {
      try {
        this.#receive(json);
      } catch (error) {
        raise(error);
      }
    });
  }

  /** @param {string} json */
  #receive(json) {
    const message = decode(json);
    if (this.conf === undefined) this.#greet(message);
    else if (Array.isArray(message)) this.#deliverTaskIds(message);
    else this.obey(message, json);
  }

  /** @param {{conf: Record<string, any>, context: object, pidDir: string}} handshake */
  #greet({ conf, context, pidDir }) {
    if (!conf["polystorm.batch.versions"]?.includes(BATCH_VERSION)) {
      refuse("the stand-in for storm.js needs batch frames, which this host does not offer; use Storm's own storm.js");
    }
    this.conf = { ...conf };
    fs.writeFileSync(path.join(pidDir, String(process.pid)), "");
    channel.send({ pid: process.pid, batch: BATCH_VERSION });
    this.component.initialize(conf, context, () => channel.send({ command: "ready" }));
  }

  /** @param {number[]} tasks Equally many for each tuple of a group. */
  #deliverTaskIds(tasks) {
    const callbacks = this.outbox.takeCallbacks();
    const width = tasks.length / callbacks.length;
    for (let i = 0; i < callbacks.length; i++) {
      const callback = callbacks[i];
      try {
        callback(width === 1 ? [tasks[i]] : tasks.slice(i * width, (i + 1) * width));
      } catch (error) {
        raise(error);
      }
    }
  }

  /**
   * @abstract
   * @type {(command: any, json: string) => void}
   */
  obey() {
    throw new TypeError("abstract");
  }

  /**
   * @abstract
   * @type {import("./outbox").Role["track"]}
   */
  track() {
    throw new TypeError("abstract");
  }

  /** Returns the count to report as done. */
  progress() {
    return this.finished;
  }

  /** Ends the program as Storm's dialect would: with the end of its input, then SIGTERM. */
  shutDown() {
    this.outbox.flushNews();
    process.stdin.push(null);
    setTimeout(() => {
      if (!process.emit("SIGTERM", "SIGTERM")) process.exit(0);
      setTimeout(() => process.exit(0), EXIT_GRACE_MS).unref();
    }, EXIT_GRACE_MS).unref();
  }
}

/**
 * Treats an error from the component as uncaught. That ends the process unless it has a
 * handler, in which case the caller can go on with the rest of its frame.
 * @param {unknown} error
 */
function raise(error) {
  if (process.listenerCount("uncaughtException") === 0) throw error;
  process.nextTick(() => {
    throw error;
  });
}

/**
 * Ends a program that cannot be run.
 * @param {string} reason
 * @returns {never}
 */
function refuse(reason) {
  fs.writeSync(2, `${reason}\n`);
  process.exit(1);
}

module.exports = { Driver, raise, refuse };
