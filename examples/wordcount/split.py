from polystorm import Bolt, Tuple


class Split(Bolt):
    def process(self, tup: Tuple) -> None:
        for word in tup.values[0].split():
            self.emit([word])


if __name__ == "__main__":
    Split().run()
