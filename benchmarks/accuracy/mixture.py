"""How often the default finds the true number of clusters.

python benchmarks/accuracy/mixture.py [DATA_SETS]
"""

import sys
from pathlib import Path

import crosscut

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from planted import item_names, latent_classes, regions

if __name__ == "__main__":
    seeds = range(1000, 1000 + (int(sys.argv[1]) if sys.argv[1:] else 40))
    found = [
        crosscut.analyze(latent_classes(seed, 1500, 2 + seed % 4), "mixture", variables=item_names(10)).summary[
            "clusters"
        ]
        == 2 + seed % 4
        for seed in seeds
    ]
    print(f"1,500 respondents in 2 to 5 classes: {sum(found)} of {len(seeds)}", flush=True)
    for concentration in (None, 200, 50):
        frames = (regions(seed, concentration=concentration) for seed in seeds)
        found = [
            crosscut.analyze(one, "mixture", variables=item_names(8), unit="region").summary["clusters"] == 2
            for one in frames
        ]
        print(
            f"240 regions of 150, concentration {concentration or 'infinite'}: {sum(found)} of {len(seeds)}", flush=True
        )
