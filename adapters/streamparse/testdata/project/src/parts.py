from streamparse import Bolt, Spout, Stream


class Words(Spout):
    outputs = ("word", Stream(["word", "length"], name="long"))


class Deal(Bolt):
    outputs = (Stream(["word"], direct=True),)
    par = 2
    config = {"from": "class"}  # noqa: RUF012


class Sink(Bolt):
    pass
