"""What the word count example must agree with."""

import json
import sys
from collections import Counter

counts = Counter()
with open(sys.argv[1], encoding="utf-8", newline="\n") as text:
    for line in text:
        counts.update(line.split())
json.dump(counts, sys.stdout)
