"""Tells a component what to do with each case, and writes down what the component sees."""

import json
import traceback


class Witness:
    def __init__(self, conf, context):
        self.path = f"{conf['journal']}/{context['taskid']}"
        self.context = context
        with open(conf["cases"], encoding="utf-8") as file:
            script = json.load(file)
        self.cases = {case["name"]: case for case in script["cases"]}
        self.task_offset = script["task_offset"]
        self.note("start", conf=conf, context=context, stack="".join(traceback.format_stack()))

    def note(self, event, **details):
        with open(self.path, "a") as file:
            print(json.dumps({"event": event, **details}), file=file)

    def received(self, tup):
        self.note(
            "tick" if tup.stream == "__tick" else "tuple",
            source=tup.component,
            stream=tup.stream,
            task=tup.task,
            values=tup.values[:],
            types=[type(value).__name__ for value in (tup.id, tup.values, *tup.values)],
            fields=getattr(tup.values, "_fields", None),
        )

    def emitted(self, name, tasks):
        if self.cases[name]["ask"]:
            self.note("emit", case=name, tasks=None if tasks is None else list(tasks))

    def direct_task(self, stream):
        """Return the last task of the stream's subscriber if the stream is direct, or else None."""
        if stream != "direct":
            return None
        targets = self.context["stream->target->grouping"][stream]
        tasks = (int(task) for task, name in self.context["task->component"].items() if name in targets)
        return max(tasks) + self.task_offset
