"use strict";

/**
 * An input of a bolt.
 * @constructor
 * @param {string} id
 * @param {string} component
 * @param {string} stream
 * @param {number} task
 * @param {any[]} values
 */
function Tuple(id, component, stream, task, values) {
  this.id = id;
  this.component = component;
  this.stream = stream;
  this.task = task;
  this.values = values;
}

Tuple.prototype.isTickTuple = function () {
  return this.stream === "__tick" && this.task === -1;
};

Tuple.prototype.isHeartbeatTuple = function () {
  return this.stream === "__heartbeat" && this.task === -1;
};

module.exports = { Tuple };
