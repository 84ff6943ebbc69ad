// Counts its tuples, and reports the count two seconds after a tick.
const storm = require("./storm");

class SlowTick extends storm.BasicBolt {
  process(tuple, done) {
    if (!tuple.isTickTuple()) {
      this.count = (this.count || 0) + 1;
      return done();
    }
    setTimeout(() => {
      this.emit({ tuple: [this.count] }, () => {});
      done();
    }, 2000);
  }
}

new SlowTick().run();
