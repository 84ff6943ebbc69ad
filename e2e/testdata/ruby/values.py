"""Sends awkward values, and says whether they came back. The argument names the component to run."""

import sys

from polystorm import Bolt, Spout, Tuple

VALUES = [b"", b"abc", [b"\xff"], "\ud800", {"\udc00": "é\udfff😀"}, float("nan"), float("-inf"), 10**40, 1e22, '\0"\\']


class Send(Spout):
    def next_tuple(self) -> None:
        for number, value in enumerate(VALUES):
            self.emit([number, value], tup_id=number)
        self.finish()


class Compare(Bolt):
    def process(self, tup: Tuple) -> None:
        self.emit([repr(tup["value"]) == repr(VALUES[tup["number"]])])


if __name__ == "__main__":
    globals()[sys.argv[1]]().run()
