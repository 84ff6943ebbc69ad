// A word count on Storm's storm.js. The argument names the component to run.

const fs = require("fs");
const storm = require("./storm");

class Sentences extends storm.Spout {
  lines = fs.readFileSync("in.txt", "utf8").trimEnd().split("\n");
  waiting = [...this.lines.keys()];

  activate(done) {
    done();
  }

  deactivate(done) {
    done();
  }

  nextTuple(done) {
    if (this.waiting.length > 0) {
      const id = this.waiting.shift();
      this.emit({ tuple: [this.lines[id]], id }, () => {});
    }
    done();
  }

  ack(id, done) {
    this.log("acked", id);
    done();
  }

  fail(id, done) {
    this.waiting.push(id);
    done();
  }
}

class Split extends storm.BasicBolt {
  stumbled = false;

  process(tup, done) {
    if (!this.stumbled) {
      this.stumbled = true;
      return done(new Error("stumbled"));
    }
    for (const word of tup.values[0].split(" ")) {
      this.emit({ tuple: [word], anchorTupleId: tup.id }, () => {});
    }
    done();
  }
}

class Count extends storm.BasicBolt {
  counts = new Map();

  process(tup, done) {
    if (tup.isTickTuple()) {
      for (const entry of this.counts) this.emit({ tuple: entry }, () => {});
    } else {
      this.counts.set(tup.values[0], (this.counts.get(tup.values[0]) ?? 0) + 1);
    }
    done();
  }
}

new { Sentences, Split, Count }[process.argv[2]]().run();
