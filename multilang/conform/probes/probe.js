// The probe of docs/conformance.md, on Storm's storm.js or its stand-in. The arguments
// are the capabilities to declare.
"use strict";

const storm = require("./storm");

const ignore = () => {};

class Obedient extends storm.BasicBolt {
  initialize(conf, context, done) {
    this.own = { setting: conf["probe.setting"], component: context.componentid, task: context.taskid };
    done();
  }

  process(tuple, done) {
    const [action, value] = tuple.isTickTuple() ? ["echo", "tick"] : tuple.values;
    const anchorTupleId = tuple.id;
    const emit = (what, more) => this.emit({ tuple: [what], anchorTupleId, ...more }, ignore);
    const actions = {
      capabilities: () => emit(process.argv.slice(2)),
      describe: () => emit({ ...this.own, source: tuple.component, stream: tuple.stream, source_task: tuple.task }),
      echo: () => emit(value),
      repeat: () => Array.from({ length: value }, (_, number) => emit(number)),
      loose: () => emit(value, { anchorTupleId: [] }),
      side: () => emit(value, { stream: "side" }),
      direct: () => this.emitDirect({ tuple: [value], anchorTupleId, stream: "direct", task: value }),
      tasks: () => this.emit({ tuple: [value], anchorTupleId }, (tasks) => this.log(value, "went to", tasks)),
      fail: ignore,
      log: () => this.logWarn(value),
      print: () => console.log(value),
      unencodable: () => emit(NaN),
    };
    actions[action]();
    done(action === "fail");
  }
}

class Join extends storm.BasicBolt {
  held = [];

  process(tuple) {
    if (this.held.push(tuple) < 3) return;
    const held = this.held.splice(0);
    this.emit({ tuple: [held.map((each) => each.values[1])], anchorTupleId: held.map((each) => each.id) }, ignore);
    for (const each of held) this.ack(each);
  }
}

class Scripted extends storm.Spout {
  initialize(conf, _context, done) {
    this.script = conf["probe.script"];
    done();
  }

  nextTuple(done) {
    if (this.script.length > 0) {
      const { value, ask, ...details } = this.script.shift();
      if (details.task) this.emitDirect({ tuple: [value], ...details });
      else this.emit({ tuple: [value], ...details }, (tasks) => ask && this.log(value, "went to", tasks));
    }
    done();
  }

  activate = (done) => this.note("activate", done);
  deactivate = (done) => this.note("deactivate", done);
  ack = (id, done) => this.note(`ack ${JSON.stringify(id)}`, done);
  fail = (id, done) => this.note(`fail ${JSON.stringify(id)}`, done);

  note(call, done) {
    this.log("called", call);
    done();
  }
}

new { bolt: Obedient, "join-bolt": Join, spout: Scripted }[process.env.POLYSTORM_PROBE]().run();
