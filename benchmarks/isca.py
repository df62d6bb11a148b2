"""ISCA beside a plain R loop of e1071's cmeans and lm, and its memory at 50,000 people.

python benchmarks/isca.py
"""

import resource
from functools import partial

import numpy as np
import pandas as pd

import crosscut
from common import r_seconds, scratch, seconds

SETTINGS = {
    "majority": "native == 1",
    "minority": "native == 0",
    "variables": ["female", "age", "education", "income"],
    "outcome": "religiosity",
    "predictors": ["native", "female", "age", "education", "discrimination"],
}
R_LOOP = """
x <- as.matrix(d[c("female", "age", "education", "income")]); majority <- d$native == 1
fit <- e1071::cmeans(x[majority, ], 3, dist = "manhattan", m = 1.5)
u <- sapply(1:3, function(k) colSums((t(x) - fit$centers[k, ])^2)^-2); u[majority, ] <- fit$membership
for (draw in 1:500) {
  cluster <- apply(u, 1, function(p) sample.int(3, 1, prob = p))
  for (k in 1:3) {
    own <- d[cluster == k, ]; colMeans(own); sapply(own, sd)
    summary(lm(religiosity ~ native + female + age + education + discrimination, own))
  }
}
"""


def like_the_guide(people: int) -> pd.DataFrame:
    random = np.random.default_rng()
    ranges = {"female": 2, "age": 63, "education": 9, "religiosity": 10, "discrimination": 7, "native": 2}
    columns = {name: random.integers(size, size=people) for name, size in ranges.items()}
    return pd.DataFrame({**columns, "income": np.maximum(random.normal(1200, 800, people).round(), 0)})


def ours(frame: pd.DataFrame, as_published: bool) -> None:
    tables = crosscut.analyze(frame, "isca", as_published=as_published, **SETTINGS).tables
    for name in ("memberships", "profiles", "estimates", "differences"):
        tables[name]


if __name__ == "__main__":
    frame = like_the_guide(1000)
    frame.to_csv(scratch("guide.csv"), index=False)
    peer = r_seconds(R_LOOP, scratch("guide.csv"), "e1071")
    for as_published in (True, False):
        time = seconds(partial(ours, frame, as_published), 9)
        beside = f"; the R loop {peer:.1f} s: {peer / time:.0f} times faster" if peer else " (no R with e1071 here)"
        print(f"1,000 people, 500 draws, as_published={as_published}: {time:.3f} s{beside}")
    time = seconds(partial(ours, like_the_guide(50_000), False), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"50,000 people, 500 draws: {time:.1f} s, with {peak:.0f} MB as the whole process's peak")
