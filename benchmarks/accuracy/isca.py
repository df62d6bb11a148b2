"""How often ISCA calls a gap significant when there is none. It should be near 5%.

python benchmarks/accuracy/isca.py [DATA_SETS]
"""

import sys

import numpy as np
import pandas as pd

import crosscut

SETTINGS = {
    "majority": "born == 1",
    "minority": "born == 0",
    "variables": ["a", "b", "c"],
    "outcome": "y",
    "weight": "w",
}


def without_a_gap(seed: int, people: int = 1000) -> pd.DataFrame:
    """Three overlapping milieus that shape the outcome, and a quarter of the people called a minority at random."""
    random = np.random.default_rng(seed)
    traits = 2 * np.eye(3)[random.integers(3, size=people)] + random.normal(size=(people, 3))
    outcome = traits @ [0.6, -0.3, 0] + random.normal(size=people) * np.exp(traits[:, 2] / 5)
    others = {"y": outcome, "born": random.random(people) < 0.75, "w": random.lognormal(0, 0.4, people)}
    return pd.DataFrame(traits, columns=["a", "b", "c"]).assign(**others)


if __name__ == "__main__":
    data_sets = int(sys.argv[1]) if sys.argv[1:] else 2000
    for fuzzifier in (1.1, 1.5, 2.0):
        gaps, differences = [], []
        for seed in range(data_sets):
            tables = crosscut.analyze(without_a_gap(seed), "isca", fuzzifier=fuzzifier, seed=seed, **SETTINGS).tables
            gaps += tables["estimates"].query("cluster > 0 and term == 'minority'").p_value.tolist()
            differences += tables["differences"].query("term == 'minority'").p_value.tolist()
        assert not np.isnan(gaps + differences).any()
        rates = [np.mean(np.array(p_values) < 0.05) for p_values in (gaps, differences)]
        print(f"fuzzifier {fuzzifier}: {rates[0]:.1%} of gaps and {rates[1]:.1%} of differences", flush=True)
