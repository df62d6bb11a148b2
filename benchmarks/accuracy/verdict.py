"""How often the verdict on single-peakedness is right, on data from ten models.

python benchmarks/accuracy/verdict.py [DATA SETS FOR EACH MODEL]
"""

import sys
from collections import Counter
from pathlib import Path

import crosscut

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from scales import MONOTONE, SINGLE_PEAKED, scale

for model in (*SINGLE_PEAKED, *MONOTONE):
    frames = (scale(model, seed)[0] for seed in range(100, 100 + int(sys.argv[1] if sys.argv[1:] else 20)))
    verdicts = Counter(crosscut.analyze(one, "single-peaked", variables=list(one)).summary["verdict"] for one in frames)
    print(f"{model} ({'monotone' if model in MONOTONE else 'single-peaked'}): {dict(verdicts)}", flush=True)
