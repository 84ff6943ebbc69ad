import collections
import enum
import math

from polystorm import Bolt, EmitError
from probe import note


class Echo(Bolt):
    def process(self, tup):
        self.emit([tup.values[0]])


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def test_values_survive(host):
    values = [
        *(None, True, 0, -0.0, 1.0, 1e-7, math.nan, math.inf, -math.inf, 2**64 + 1, -(10**400)),
        *("", 'a"b', "a\\", '","', "\nend\n", "\r\x00\x7f", "é\u2028😀", "\ud800", "x\\\udfff", "$polystorm.bytes"),
        *({"b": 1, "a": [None, {}]}, {"\udc80": ""}, nested(64), "x" * 1_000_000),
    ]
    assert repr(host.run_bolt(Echo, [[value] for value in values]).words) == repr(values)


def test_integers_longer_than_python_will_print_survive(binary):
    assert binary.run_bolt(Echo, [7**20000]).words == [7**20000]


def test_bytes_survive(binary):
    values = [b"", bytes(range(256)), {"key": [b"\xff"]}, {"$polystorm.bytes": 1}]
    assert binary.run_bolt(Echo, values).words == values


def test_subclasses_arrive_as_their_plain_type(binary):
    class Fancy(Bolt):
        def process(self, tup):
            point = collections.namedtuple("Point", "x")
            self.emit(point(point(1)))
            self.emit([enum.IntEnum("Size", "SMALL").SMALL])
            self.emit([enum.Enum("Colour", {"RED": "red"}, type=str).RED])
            self.emit([collections.Counter("aa")])
            self.emit([bytearray(b"a")])

    assert repr(binary.run_bolt(Fancy, [0]).words) == repr([[1], 1, "red", {"a": 2}, b"a"])


def test_a_value_that_cannot_be_encoded_raises_and_fails_only_its_tuple(host):
    class Spoil(Bolt):
        def initialize(self, conf, context):
            deep, cyclic = 0, []
            for _ in range(65):
                deep = [deep]
            cyclic += [cyclic, cyclic]
            self.spoilt = {"object": object(), "set": [{1}], "key": {1: 2}, "deep": deep, "cyclic": cyclic}

        def process(self, tup):
            way, name = tup.values
            value = self.spoilt.get(name, name)
            try:
                if way == "columns":
                    self.emit_columns([value])
                else:
                    self.emit([value], stream=way)
            except EmitError as error:
                note(str(error))
                raise

    complaints = {
        "object": "of type object: convert it",
        "set": "{1}, of type set",
        "key": "with the key 1: make its keys strings",
        "deep": "more than 64 levels deep",
        "cyclic": "or contains itself",
    }
    names = ["ok"] * 100 + [name for spoilt in complaints for name in (spoilt, "ok")]
    rows = [[way, name] for way in (None, "default", "columns") for name in names]
    result = host.run_bolt(Spoil, rows, fields=["way", "name"], warnings=True)
    assert result.failed == [i for i, (_, name) in enumerate(rows) if name != "ok"]
    assert result.words == ["ok"] * len(result.acked) == ["ok"] * 315
    for message, complaint in zip(result.notes, [*complaints.values()] * 3, strict=True):
        assert complaint in message


def test_a_tuple_over_the_size_limit_fails_only_its_tree(binary):
    class Inflate(Bolt):
        def initialize(self, conf, context):
            note("started")

        def process(self, tup):
            self.emit(["x" * tup[0]])

    limit = (16 << 20) - len('"",')
    sizes = [1] * 200 + [limit + 1, 2, limit, 3]
    result = binary.run_bolt(Inflate, sizes, warnings=True)
    assert (result.failed, result.notes) == ([200], ["started"])
    assert list(map(len, result.words)) == [size for size in sizes if size <= limit]
    assert "larger than the limit of 16 MiB" in result.log


def test_changing_a_list_after_emitting_it_changes_nothing(host):
    class Reuse(Bolt):
        def process(self, tup):
            for emit in (self.emit, lambda row: self.emit(row, stream="default"), self.emit_columns):
                inner = [1]
                for row in (["flat"], [{"key": inner}]):
                    emit(row)
                    row[0] = "changed"
                inner.append("changed")

    assert host.run_bolt(Reuse, [0]).words == ["flat", {"key": [1]}] * 3


def test_every_key_that_json_would_quote_is_refused_and_its_lookalike_is_not(binary):
    class Keys(Bolt):
        def process(self, tup):
            self.emit([[{"a": {tup[0]: 0}}]])

    keys = [-1, 1e20, 0.5, True, False, None, math.nan, math.inf, -math.inf]
    lookalikes = ["-1", "1e+20", "true", "false", "null", "NaN", "Infinity"]
    result = binary.run_bolt(Keys, keys + lookalikes, warnings=True)
    assert result.failed == list(range(len(keys)))
    assert result.words == [[{"a": {key: 0}}] for key in lookalikes]
