// Bolts that hold tuples while storm.js answers the heartbeats behind them.
// The argument names the one to run.

const fs = require("fs");
const storm = require("./storm");

class Later extends storm.BasicBolt {
  process(tup, done) {
    setTimeout(() => this.emit({ tuple: tup.values, anchorTupleId: tup.id }, () => done()), 700);
  }
}

class NeverAcks extends storm.BasicBolt {
  seen = 0;

  process() {
    if (++this.seen % 1024 === 0) fs.appendFileSync("progress", ".");
  }
}

new { Later, NeverAcks }[process.argv[2]]().run();
