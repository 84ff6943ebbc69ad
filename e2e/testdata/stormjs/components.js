// Components for the ways in which the stand-in for storm.js goes beyond the original.
// The argument names the one to run.

const { execSync } = require("child_process");
const fs = require("fs");
const storm = require("storm");

const ignore = () => {};
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

class Echo extends storm.BasicBolt {
  process(tuple, done) {
    this.emit({ tuple: [this.change(tuple.values[0])], anchorTupleId: tuple.id }, ignore);
    done();
  }

  change(value) {
    return value;
  }
}

class Noisy extends Echo {
  change(value) {
    console.log("end");
    process.stdout.write('{"command":');
    fs.writeSync(1, "raw\nend\n");
    execSync("echo from a subprocess; echo end", { stdio: "inherit" });
    return value;
  }
}

class Chatty extends Echo {
  change(value) {
    console.log("end");
    return value.repeat(1 << 20);
  }
}

class Lossy extends Echo {
  change(value) {
    return { nan: NaN, nested: { deep: [Infinity] }, huge: "é".repeat(value === "huge" ? 9 << 20 : 0) }[value] ?? value;
  }
}

class Describe extends Echo {
  change(value) {
    return require("util").inspect(value);
  }
}

class CrashesOnce extends Echo {
  change(value) {
    if (value === "500" && !fs.existsSync("crashed")) {
      fs.writeFileSync("crashed", "");
      throw new Error("out of cheese");
    }
    return value;
  }
}

class Survivor extends CrashesOnce {
  initialize(_conf, _context, done) {
    process.on("uncaughtException", (error) => this.logError("caught", error.message));
    done();
  }
}

// One call outlasts the subprocess timeout, and goes on until the test has seen its output.
class Plodding extends storm.BasicBolt {
  process(tuple, done) {
    for (let step = 0; step < 8 || !fs.existsSync("seen"); step++) {
      this.emit({ tuple: [step], anchorTupleId: tuple.id }, ignore);
      block(500);
    }
    done();
  }
}

// Takes all it is offered, and works through it in the background.
class Queueing extends storm.BasicBolt {
  queue = [];

  initialize(_conf, _context, done) {
    setInterval(() => {
      for (const finish of this.queue.splice(0, 500)) finish();
    }, 5);
    done();
  }

  process(_tuple, done) {
    if (this.queue.push(done) > 100_000) this.logError("swamped");
  }
}

class Slow extends storm.BasicBolt {
  seen = 0;

  process(_tuple, done) {
    if (++this.seen % 256 === 0) {
      fs.appendFileSync("progress", ".");
      block(4);
    }
    done();
  }
}

class Counter extends storm.BasicBolt {
  count = 0;

  process(tuple, done) {
    if (tuple.isTickTuple()) return this.tick(done);
    this.count++;
    done();
  }
}

class SlowTick extends Counter {
  tick(done) {
    setInterval(ignore, 1000);
    setTimeout(() => this.emit({ tuple: [this.count] }, () => this.emit({ tuple: ["more"] }, () => done())), 1200);
  }
}

class OpenTick extends Counter {
  tick() {
    this.emit({ tuple: [this.count] }, () => setTimeout(() => this.emit({ tuple: ["more"] }, ignore), 100));
  }
}

class Bare extends storm.Spout {
  next = 1;

  nextTuple(done) {
    if (this.next <= 3) this.emit({ tuple: [this.next === 3 ? "nan" : "ok"], id: this.next++ }, ignore);
    done();
  }
}

class Flood extends storm.Spout {
  nextTuple(done) {
    this.emit({ tuple: ["x".repeat(1000)] }, ignore);
    done();
  }
}

class Meddler extends Echo {
  handleNewCommand(command) {
    this.sendMsgToParent({ command: "metrics", name: "commands", params: command });
  }
}

const hidden = {
  read: (bolt) => bolt.sendMsgToParent({ command: "sync" }),
  write: (bolt) => (bolt.messagePart = ""),
};

class Sly extends Echo {
  change(value) {
    const mail = { messagePart: value };
    hidden[value]?.(this);
    return mail.messagePart;
  }
}

const all = {
  Bare, Chatty, CrashesOnce, Describe, Echo, Flood, Lossy, Meddler, Noisy, OpenTick, Plodding, Queueing, Slow, SlowTick,
  Sly, Survivor,
};
new all[process.argv[2]]().run();
