"""The word count's input, and the answer it implies."""

import random
import string
from collections import Counter
from dataclasses import dataclass

VOCABULARY = 20_000
WORDS_PER_SENTENCE = 10
SENTENCES = 100_000


@dataclass(frozen=True)
class Corpus:
    """Sentences that a spout emits in order, starting again when they run out."""

    sentences: list[str]

    @classmethod
    def generate(cls, seed: int) -> "Corpus":
        """Draw words by Zipf's law: the word of rank r has weight 1/r."""
        rng = random.Random(seed)
        vocabulary: dict[str, None] = {}  # A set's order would not follow from the seed.
        while len(vocabulary) < VOCABULARY:
            vocabulary["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 9)))] = None
        weights = [1 / rank for rank in range(1, VOCABULARY + 1)]
        words = rng.choices(list(vocabulary), weights, k=SENTENCES * WORDS_PER_SENTENCE)
        starts = range(0, len(words), WORDS_PER_SENTENCE)
        return cls([" ".join(words[start : start + WORDS_PER_SENTENCE]) for start in starts])

    def counts(self, emitted: int) -> Counter[str]:
        """Return how often each word occurs in the first `emitted` sentences."""
        laps, rest = divmod(emitted, len(self.sentences))
        counts = _count(self.sentences[:rest])
        if laps:
            counts.update({word: n * laps for word, n in _count(self.sentences).items()})
        return counts


def _count(sentences: list[str]) -> Counter[str]:
    return Counter(" ".join(sentences).split())
