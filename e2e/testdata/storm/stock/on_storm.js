// Components on Storm's storm.js. The argument names the one to run.

const fs = require('fs');
const storm = require('./storm');

// The counterpart of witness.py.
const witnessed = (Base) => class extends Base {
  initialize(conf, context, done) {
    const script = JSON.parse(fs.readFileSync(conf.cases, 'utf8'));
    this.path = `${conf.journal}/${context.taskid}`;
    this.context = context;
    this.cases = new Map(script.cases.map((plan) => [plan.name, plan]));
    this.taskOffset = script.task_offset;
    this.note('start', {conf, context, stack: new Error().stack});
    done();
  }

  note(event, details) {
    fs.appendFileSync(this.path, JSON.stringify({event, ...details}) + '\n');
  }

  received(tup) {
    this.note(tup.isTickTuple() ? 'tick' : 'tuple', {
      source: tup.component, stream: tup.stream, task: tup.task, values: tup.values,
      types: [tup.id, tup.values, ...tup.values].map((value) => value?.constructor.name),
    });
  }

  // Resolves once the emit is noted, so that no verdict comes before the note.
  async emitNoted(details) {
    const tasks = details.stream === 'direct'
      ? this.emitDirect({...details, task: this.directTask()})
      : await new Promise((resolve) => this.emit(details, resolve));
    if (this.cases.get(details.tuple[0]).ask) this.note('emit', {case: details.tuple[0], tasks: tasks && [...tasks]});
  }

  directTask() {
    const targets = this.context['stream->target->grouping'].direct;
    const tasks = Object.entries(this.context['task->component']).filter(([, name]) => name in targets);
    return Math.max(...tasks.map(([task]) => Number(task))) + this.taskOffset;
  }
};

class Source extends witnessed(storm.Spout) {
  activate(done) {
    this.note('activate');
    done();
  }

  deactivate(done) {
    done();
  }

  async nextTuple(done) {
    this.waiting ??= [...this.cases.values()];
    const plan = this.waiting.shift();
    if (plan) await this.emitNoted({tuple: [plan.name, plan.value], stream: plan.stream, id: plan.id});
    done();
  }

  ack(id, done) {
    this.note('ack', {id});
    done();
  }

  fail(id, done) {
    this.note('fail', {id});
    done();
  }
}

class Relay extends witnessed(storm.BasicBolt) {
  held = {};

  async process(tup, done) {
    this.received(tup);
    if (tup.isTickTuple()) return done();
    const plan = this.cases.get(tup.values[0]);
    const group = (this.held[plan.group] ??= []);
    group.push({id: tup.id, done});
    if (plan.hold) return;
    await Promise.all(plan.children.map((child) => this.emitNoted({
      tuple: [...tup.values, child.fail],
      stream: child.stream,
      anchorTupleId: child.loose ? undefined : group.map((member) => member.id),
    })));
    for (const member of group) member.done(plan.fail ? new Error(plan.name) : undefined);
  }
}

class Sink extends witnessed(storm.BasicBolt) {
  process(tup, done) {
    this.received(tup);
    done(tup.values[2] ? new Error(tup.values[0]) : undefined);
  }
}

new {Source, Relay, Sink}[process.argv[2]]().run();
