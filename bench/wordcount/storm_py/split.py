"""Emits each word of a sentence, anchored to it."""

import storm


class Split(storm.BasicBolt):
    def process(self, tup: storm.Tuple) -> None:
        for word in tup.values[0].split():
            storm.emit([word])


if __name__ == "__main__":
    Split().run()
