"""Latent classes beside StepMix and poLCA, where they are installed, and memory at 500,000 × 40.

python benchmarks/mixture.py [large]
"""

import importlib.util
import resource
import sys
import warnings

import pandas as pd

import crosscut
from common import r_seconds, scratch, seconds, survey

CLASSES, STARTS = 8, 5
POLCA = f"""
model <- as.formula(paste("cbind(", paste(names(d), collapse = ","), ") ~ 1"))
fit <- function(k) poLCA::poLCA(model, d, k, nrep = {STARTS}, verbose = FALSE, calc.se = FALSE)$llik
best <- sapply(1:{CLASSES}, fit)
write.csv(best, "{scratch("polca.csv").as_posix()}")
"""


def ours(frame: pd.DataFrame, **settings: object) -> crosscut.Report:
    report = crosscut.analyze(frame, "mixture", variables=list(frame), starts=STARTS, **settings)
    report.tables["memberships"], report.tables["profiles"]
    return report


def stepmix(frame: pd.DataFrame, likelihoods: list[float]) -> None:
    from stepmix.stepmix import StepMix

    warnings.simplefilter("ignore")
    for classes in range(1, CLASSES + 1):
        model = StepMix(classes, measurement="categorical", n_init=STARTS, verbose=0, progress_bar=0).fit(frame - 1)
        likelihoods.append(model.score(frame - 1) * len(frame))


def beside_peers() -> None:
    frame = survey(2000, 26).drop(columns="side")
    frame.to_csv(scratch("survey.csv"), index=False)
    sweep = seconds(lambda: ours(frame, clusters="bic", max_clusters=CLASSES))
    default = seconds(lambda: ours(frame))
    own = ours(frame, clusters="bic", max_clusters=CLASSES).tables["criteria"].log_likelihood
    print(f"2,000 × 26: sweep {sweep:.2f} s, default EM-MML {default:.3f} s")
    peers: dict[str, tuple[float, list[float]]] = {}
    if importlib.util.find_spec("stepmix"):
        likelihoods: list[float] = []
        peers["StepMix"] = seconds(lambda: stepmix(frame, likelihoods), 1), likelihoods
    if time := r_seconds(POLCA, scratch("survey.csv"), "poLCA"):
        peers["poLCA"] = time, pd.read_csv(scratch("polca.csv")).x.tolist()
    for name, (time, likelihoods) in peers.items():
        print(
            f"{name}: {time:.1f} s; the sweep is {time / sweep:.0f} and the default {time / default:.0f} times faster"
        )
        print(f"  our log-likelihoods less its: {(own - likelihoods).round(2).tolist()}")


if __name__ == "__main__":
    if sys.argv[1:] == ["large"]:
        large = survey(500_000, 40).drop(columns="side")
        time = seconds(lambda: ours(large), 1)
        print(f"500,000 × 40: {time:.0f} s, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    else:
        beside_peers()
