// Charges for an order. It is written for Storm's storm.js, which polystorm stands in for.
"use strict";

const { setTimeout: delay } = require("node:timers/promises");
const storm = require("./storm");

class Charge extends storm.BasicBolt {
  initialize(conf, _context, done) {
    this.unlucky = conf["charge.unlucky.order"];
    done();
  }

  process(tuple, done) {
    const [order] = tuple.values;
    this.callBank(order).then(() => this.emit({ tuple: tuple.values, anchorTupleId: tuple.id }, () => done()), done);
  }

  // A pretend bank, which is busy the first time it sees one order.
  async callBank(order) {
    await delay(5);
    if (order !== this.unlucky) return;
    this.unlucky = undefined;
    throw new Error("the bank is busy");
  }
}

new Charge().run();
