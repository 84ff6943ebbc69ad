"""Writes each tuple to the journal, after the name of its source."""

import storm


class Record(storm.BasicBolt):
    def initialize(self, conf, context):
        self.path = conf["journal"] + "/tuples"

    def process(self, tup):
        with open(self.path, "a") as file:
            print(tup.component, *tup.values, file=file)


Record().run()
