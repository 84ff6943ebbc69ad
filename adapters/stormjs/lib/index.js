// The public API of Storm's storm.js. The constructors are plain functions, since
// scripts inherit from them with Parent.call(this) as well as with `extends`.
"use strict";

const channel = require("./channel");
const { BoltDriver } = require("./bolt_driver");
const { refuse } = require("./driver");
const { guard, objection } = require("./internals");
const { SpoutDriver } = require("./spout_driver");
const { Tuple } = require("./tuple");

/**
 * @typedef {import("./outbox").Details} Details
 * @typedef {(error?: unknown) => void} Done
 */

/** @type {any} The driver of this process's one component. */
let running;

/** Returns the driver, once the host is ready to hear from it. */
function driver() {
  if (running?.conf === undefined) throw new Error("a component cannot emit before its initialize is called");
  return running;
}

/**
 * Stops the run, since a restart would meet the same code.
 * @type {(reason: string) => never}
 */
function abort(reason) {
  if (running?.conf !== undefined) channel.send({ command: "abort", msg: reason });
  refuse(reason);
}

/** @constructor */
function Storm() {
  this.logLevels = { trace: 0, debug: 1, info: 2, warn: 3, error: 4 };
}
guard(Storm.prototype, () => running !== undefined, abort);

/** @type {(conf: any, context: any, done: Done) => void} */
Storm.prototype.initialize = function (_conf, _context, done) {
  done();
};

/**
 * Emits a tuple. onTaskIds is called later, in the order of the emits.
 * @type {(details: Details, onTaskIds: import("./outbox").OnTaskIds) => void}
 */
Storm.prototype.emit = function (details, onTaskIds) {
  if (details.task) throw new Error("emit takes no task; use emitDirect");
  if (!onTaskIds) throw new Error("emit needs an onTaskIds callback as its second argument");
  driver().outbox.emit(details, onTaskIds);
};

/** @type {(details: Details) => void} */
Storm.prototype.emitDirect = function (details) {
  if (!details.task) throw new Error("emitDirect needs a task");
  driver().outbox.emit(details);
};

/** From a bolt this is a sign of life. From a spout it is the same as done(). */
Storm.prototype.sync = function () {
  driver().sync();
};

/** @type {(parts: ArrayLike<unknown>, level: number) => void} */
Storm.prototype.sendToLogging = function (parts, level) {
  channel.log(Array.from(parts, (part) => (typeof part === "string" ? part : JSON.stringify(part))).join(" "), level);
};

/** @type {(level: number) => (this: Storm, ...parts: unknown[]) => void} */
const logAt = (level) =>
  function (...parts) {
    this.sendToLogging(parts, level);
  };

Storm.prototype.logTrace = logAt(0);
Storm.prototype.logDebug = logAt(1);
Storm.prototype.logInfo = Storm.prototype.log = logAt(2);
Storm.prototype.logWarn = logAt(3);
Storm.prototype.logError = logAt(4);

Storm.prototype.run = function () {
  const reason = objection(this, Storm.prototype.sync);
  if (reason) refuse(reason);
  running = this instanceof Spout ? new SpoutDriver(this) : new BoltDriver(/** @type {any} */ (this));
  running.start();
};

/** @constructor */
function BasicBolt() {
  Storm.call(this);
  this.anchorTuple = null;
}
Object.setPrototypeOf(BasicBolt.prototype, Storm.prototype);

/**
 * Handles a tuple or a tick. done() acks it, and done(error) fails it.
 * @type {(tuple: Tuple, done: Done) => void}
 */
BasicBolt.prototype.process = function (_tuple, done) {
  done(`${this.constructor.name} defines no process method`);
};

/** @type {(tuple: Tuple) => void} */
BasicBolt.prototype.ack = function (tuple) {
  driver().ack(tuple.id);
};

/** @type {(tuple: Tuple, error?: unknown) => void} */
BasicBolt.prototype.fail = function (tuple, error) {
  const explains = error instanceof Error || typeof error === "string";
  driver().fail(tuple.id, explains ? String(error).split("\n", 1)[0].slice(0, 300) : "failed by the bolt");
};

/** @constructor */
function Spout() {
  Storm.call(this);
}
Object.setPrototypeOf(Spout.prototype, Storm.prototype);

/** @type {(done: Done) => void} */
const nothingToDo = (done) => done();

Spout.prototype.activate = nothingToDo;
Spout.prototype.deactivate = nothingToDo;
Spout.prototype.nextTuple = nothingToDo;

/** @type {(id: any, done: Done) => void} */
Spout.prototype.ack = function (_id, done) {
  done();
};

/** @type {(id: any, done: Done) => void} */
Spout.prototype.fail = function (_id, done) {
  channel.warnOnce(`a tuple failed and is not replayed, since ${this.constructor.name} defines no fail method`);
  done();
};

module.exports = { BasicBolt, Spout, Tuple };
