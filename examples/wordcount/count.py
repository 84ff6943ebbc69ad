from collections import Counter

from polystorm import Bolt, Tuple


class Count(Bolt):
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def process(self, tup: Tuple) -> None:
        self.counts[tup.values[0]] += 1

    def end_of_input(self) -> None:
        for word, count in self.counts.most_common():
            self.emit([word, count])


if __name__ == "__main__":
    Count().run()
