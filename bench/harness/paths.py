"""Where the harness finds its sources and keeps what it installs."""

from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
WORDCOUNT = BENCH / "wordcount"
POLYSTORM = ROOT / "bin" / "polystorm"
TOOLS = ROOT / ".tools" / "bench"
