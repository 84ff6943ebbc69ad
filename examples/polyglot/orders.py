"""Reads the orders, and replays any that fails."""

import csv
from pathlib import Path
from typing import Any

from polystorm import ReliableSpout


class Orders(ReliableSpout):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.rows = csv.DictReader(Path("orders.csv").read_text(encoding="utf-8").splitlines())

    def next_tuple(self) -> None:
        if row := next(self.rows, None):
            order = int(row["order"])
            self.emit([order, row["customer"], row["product"], int(row["quantity"])], tup_id=order)
        else:
            self.finish()

    def fail(self, tup_id: Any) -> None:
        self.log(f"order {tup_id} failed, and will be replayed")


if __name__ == "__main__":
    Orders().run()
