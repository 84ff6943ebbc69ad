// A spout and two bolts that write down all that storm.js shows them, in the style of
// Storm's own examples. The argument names the one to run, and its journal.

var fs = require("fs");
var storm = require("./storm");

var name = process.argv[2];

function note(kind, what) {
  fs.appendFileSync(name, kind + " " + JSON.stringify(what) + "\n");
}

function inherit(child, parent) {
  child.prototype = Object.create(parent.prototype);
  child.prototype.constructor = child;
}

var VALUES = ["é😀\nend\n", "\ud83d", "", 0, -1.5, 1e21, true, null, undefined, [1, [2]], { a: { b: [] } }, new Date(0), "fail"];
var IDS = [0, "0", "", false, [1], { at: new Date(0) }];

function Source() {
  storm.Spout.call(this);
  this.next = 0;
  this.calls = 0;
}
inherit(Source, storm.Spout);

// Each call ends later, and notes if another has begun in the meantime.
Source.prototype.later = function (done) {
  var self = this;
  if (++this.calls > 1) note("overlap", this.calls);
  setImmediate(function () {
    self.calls--;
    done();
  });
};
Source.prototype.activate = Source.prototype.deactivate = Source.prototype.later;
Source.prototype.nextTuple = function (done) {
  var n = this.next;
  if (n < VALUES.length) {
    this.next++;
    this.emit({ tuple: [n, VALUES[n]], id: n < IDS.length ? IDS[n] : n }, function (tasks) {
      note("tasks", [n, tasks]);
    });
  }
  this.later(done);
};
Source.prototype.ack = function (id, done) {
  note("outcome", ["ack", id]);
  this.later(done);
};
Source.prototype.fail = function (id, done) {
  note("outcome", ["fail", id]);
  this.later(done);
};

function Relay() {
  storm.BasicBolt.call(this);
}
inherit(Relay, storm.BasicBolt);

Relay.prototype.initialize = function (conf, context, done) {
  var self = this;
  setTimeout(function () {
    self.last = Number(Object.keys(context["task->component"]).find((task) => context["task->component"][task] === "last"));
    done();
  }, 50);
};
Relay.prototype.process = function (tuple, done) {
  var self = this;
  var n = tuple.values[0];
  note("input", [Object.keys(tuple), typeof tuple.id, tuple instanceof storm.Tuple, tuple.isTickTuple(), tuple.component, tuple.stream, tuple.task, tuple.values]);
  if (n === 0) this.logWarn("mixed", 1, { a: [null] }, undefined, "parts");
  [{ tuple: [n, 0] }, { tuple: [n, 0], task: 1 }].forEach(function (details, i) {
    try {
      self.emit(details, i ? function () {} : undefined);
    } catch (error) {
      note("input", "refused");
    }
  });

  var reused = [n, { turn: 0 }];
  for (let turn = 0; turn < 3; turn++) {
    reused[1].turn = turn;
    this.emit({ tuple: reused, anchorTupleId: tuple.id }, function (tasks) {
      note("tasks", [n, turn, tasks]);
    });
  }
  this.emitDirect({ tuple: tuple.values, stream: "direct", task: this.last, anchorTupleId: [tuple.id] });
  this.emit({ tuple: [n], stream: "unheard", anchorTupleId: tuple.id }, function (tasks) {
    note("tasks", [n, tasks]);
    done();
  });
};

class Last extends storm.BasicBolt {
  process(tuple, done) {
    note("input", [tuple.stream, tuple.values]);
    done(tuple.values[1] === "fail");
  }
}

new { Source, Relay, Last }[name]().run();
