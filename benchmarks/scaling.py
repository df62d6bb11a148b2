"""The ideal-point methods beside basicspace and MCMCpack, where they are installed.

python benchmarks/scaling.py [a CSV file of ordinal items, in place of the small survey]
"""

import sys

import numpy as np
import pandas as pd

import crosscut
from common import beside, r_seconds, scratch, seconds, survey

MCMCPACK = f"""
d[] <- lapply(d, ordered)
fixed <- list(list(2, "+"), list(3, 0), list(3, "+")); names(fixed) <- c("{{0}}", "{{0}}", "{{1}}")
model <- as.formula(paste("~", paste(names(d), collapse = "+")))
draws <- MCMCpack::MCMCmixfactanal(model, 2, fixed, d, burnin = 500, mcmc = 2000, L0 = 0.25, tune = 0.05)
write.csv(coda::effectiveSize(draws), "{scratch("sizes.csv").as_posix()}")
"""


def ours(frame: pd.DataFrame, method: str) -> crosscut.Report:
    report = crosscut.analyze(frame, method, variables=list(frame))
    report.tables["rows"], report.tables["variables"], report.tables.get("categories")
    return report


def factor_model(frame: pd.DataFrame) -> None:
    reports = []
    time = seconds(lambda: reports.append(ours(frame, "bmfa")), 1)
    rates = {"Crosscut": reports[0].tables["parameters"].effective_size / time}
    if peer := r_seconds(MCMCPACK.format(*reports[0].summary["anchors"]), scratch("survey.csv"), "MCMCpack"):
        rates["MCMCpack"] = pd.read_csv(scratch("sizes.csv")).x.loc[lambda sizes: sizes > 0] / peer
    for name, rate in rates.items():
        print(
            f"Factor model, {name}: effective samples a second {np.median(rate):.1f} (median), {rate.min():.2f} (least)"
        )


if __name__ == "__main__":
    small = pd.read_csv(sys.argv[1]) if sys.argv[1:] else survey(2000, 26, factors=2).drop(columns="side")
    small.to_csv(scratch("survey.csv"), index=False)
    peer = r_seconds("basicspace::blackbox(as.matrix(d), dims = 2, minscale = 8)", scratch("survey.csv"), "basicspace")
    beside("Basic Space, 2,000 × 26", seconds(lambda: ours(small, "basic-space")), "basicspace", peer)
    gappy = small.mask(np.random.default_rng().random(small.shape) < 0.1)
    beside("Basic Space, a tenth missing", seconds(lambda: ours(gappy, "basic-space")), "", None)
    beside("Ordered optimal classification, 2,000 × 26", seconds(lambda: ours(small, "ooc"), 3), "", None)
    factor_model(small)
