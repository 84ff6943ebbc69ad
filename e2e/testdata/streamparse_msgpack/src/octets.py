from streamparse import Bolt, Spout


class Send(Spout):
    outputs = ("octet",)

    def activate(self):
        self.emit([b"\xff"])

    def next_tuple(self):
        pass


class Receive(Bolt):
    def process(self, tup):
        self.log(f"received {tup.values.octet!r}")
