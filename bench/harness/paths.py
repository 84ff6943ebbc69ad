"""Where the harness finds its sources and keeps what it installs."""

import os
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
WORDCOUNT = BENCH / "wordcount"
POLYSTORM = Path(os.environ.get("POLYSTORM_BINARY", ROOT / "bin" / "polystorm")).resolve()
STORM = ROOT / ".tools" / "storm"
TOOLS = ROOT / ".tools" / "bench"
