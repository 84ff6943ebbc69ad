"""Components for ``python -m streamparse.run``."""

from streamparse import Bolt


class Binary(Bolt):
    outputs = ("value",)

    def process(self, tup):
        self.emit([tup.values.line.encode()])


class Show(Bolt):
    outputs = ("value",)

    def process(self, tup):
        self.emit([repr(tup.values.value)])
