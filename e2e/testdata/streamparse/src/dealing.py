from pathlib import Path

import streamparse
from streamparse import Bolt, Spout, Stream


def tasks_of_record(context):
    return sorted(int(task) for task, name in context["task->component"].items() if name == "record")


class Numbers(Spout):
    outputs = (Stream(["number"], direct=True),)

    def initialize(self, conf, context):
        self.numbers, self.tasks = iter(range(conf["numbers"])), tasks_of_record(context)
        if "site-packages" in streamparse.dsl.__file__:
            Path("real").touch()

    def next_tuple(self):
        if (number := next(self.numbers, None)) is not None:
            self.emit([number], tup_id=str(number), direct_task=self.tasks[number % 2])


class Record(Bolt):
    """Declares no outputs, yet emits."""

    def process(self, tup):
        with open("received", "a") as file:
            file.write(f"{tasks_of_record(self.context).index(self.task_id)} {tup.values.number}\n")
        self.emit([tup.values.number, "seen"])
