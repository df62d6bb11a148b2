"""The permutation test's error rates and the suggested rule, in seeded simulations.

python benchmarks/accuracy/permutation.py [DATA SETS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import crosscut
from crosscut.methods.subgroups import describe_subgroup, suggested_split
from crosscut_analysis.work import Progress

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from planted import item_names, planted_survey

SETTINGS = {"target": "side == 1", "background": "side == 2", "variables": item_names(), "weight": "w"}


def rejects_when_alike(seed: int) -> bool:
    frame = planted_survey(seed, 510, 0, gap=0).assign(side=np.repeat([1, 2], [400, 110]))
    return (
        crosscut.analyze(frame, "cmca", **SETTINGS, alpha=1, permutations=99, seed=seed).summary["permutation_p"]
        <= 0.05
    )


def finds_the_planted(gap: float, seed: int) -> tuple[bool, bool, bool]:
    """The background is the target's twin but for the subgroup, so nothing else can be what the test finds."""
    frame = planted_survey(seed, gap=gap, shift=0)
    report = crosscut.analyze(frame, "cmca", **SETTINGS, permutations=99, seed=seed)
    people = report.people()
    named = set(describe_subgroup(people, suggested_split(people), Progress()).rule.split()) & set(item_names())
    return report.summary["permutation_p"] <= 0.05, bool(named & set(item_names(4))), named <= set(item_names(4))


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    with ProcessPoolExecutor() as pool:
        print(f"Groups alike: rejected in {np.mean(list(pool.map(rejects_when_alike, seeds))):.1%}", flush=True)
        for gap in (2.2, 3.5):
            found, some, only = np.mean(list(pool.map(partial(finds_the_planted, gap), seeds)), axis=0)
            print(f"A subgroup {gap} apart: found in {found:.1%}")
            print(f"  the suggested rule names planted items in {some:.1%}, and no others in {only:.1%}", flush=True)
