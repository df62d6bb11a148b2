"""The unfolding model on 1,000 people × 12 six-point items, beside R's GGUM where it is installed.

python benchmarks/unfolding.py [a CSV file of such ratings]
"""

import sys

import pandas as pd

import crosscut
from common import beside, r_seconds, scratch, seconds

simulated = crosscut.analyze(None, "simulation", persons=1000, items=12, item_spread=2)
frame = pd.read_csv(sys.argv[1]) if sys.argv[1:] else simulated.tables["answers"].drop(columns="true_position")
frame.to_csv(scratch("ratings.csv"), index=False)
ours = seconds(lambda: crosscut.analyze(frame, "ggum", variables=list(frame)).tables["variables"])
beside("GGUM", ours, "R's GGUM", r_seconds("GGUM::GGUM(as.matrix(d), 5)", scratch("ratings.csv"), "GGUM"))
