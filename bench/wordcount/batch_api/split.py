"""Emits the words of a batch of sentences, anchored to the batch."""

from polystorm import Batch, Bolt


class Split(Bolt):
    def process_batch(self, batch: Batch) -> None:
        self.emit_columns(" ".join(batch.column("sentence")).split())


if __name__ == "__main__":
    Split().run()
