"""MCA and its contrastive forms beside prince and FactoMineR, from a DataFrame in to finished tables out.

python benchmarks/peers.py
"""

import importlib.util
from functools import partial

import numpy as np
import pandas as pd

import crosscut
from common import beside, measured, r_seconds, scratch, seconds, survey

SIDES = {"target": "side == 1", "background": "side == 2"}


def ours(frame: pd.DataFrame, method: str, **settings: object) -> crosscut.Report:
    report = crosscut.analyze(frame, method, variables=list(frame)[:-1], **settings)
    for name in report.tables:
        report.tables[name]
    return report


def prince_seconds(frame: pd.DataFrame, fits: int = 0) -> float | None:
    """Of one fit with its coordinates, or of so many bare fits."""
    if not importlib.util.find_spec("prince"):
        return None
    import prince

    answers, eigenvalues = frame.drop(columns="side"), ours(frame, "mca").summary["eigenvalues"][:2]

    def whole() -> None:
        model = prince.MCA().fit(answers)
        model.row_coordinates(answers), model.column_coordinates(answers)
        np.testing.assert_allclose(model.eigenvalues_, eigenvalues, rtol=0.02)  # its SVD is a randomised one

    return seconds((lambda: [prince.MCA().fit(answers) for _ in range(fits)]) if fits else whole, 3)


if __name__ == "__main__":
    for rows, items in ((2000, 26), (50_000, 40), (500_000, 40)):
        frame, size = survey(rows, items), f"{rows:,} × {items}"
        peer, mca = prince_seconds(frame), seconds(partial(ours, frame, "mca"), 7)
        beside(f"MCA, {size}", mca, "prince", peer)
        beside(
            f"Contrastive MCA as published, {size}",
            seconds(partial(ours, frame, "cmca", **SIDES, as_published=True), 7),
            "prince's MCA",
            peer,
        )
        if rows < 100_000:
            frame.drop(columns="side").to_csv(scratch("mca.csv"), index=False)
            code = "d[] <- lapply(d, factor); FactoMineR::MCA(d, ncp = 2, graph = FALSE)"
            beside(f"MCA, {size}", mca, "FactoMineR", r_seconds(code, scratch("mca.csv"), "FactoMineR"))
    print(f"MCA of 500,000 × 40 adds {measured(partial(ours, frame, 'mca'))[1]:.0f} MB")
    small = survey(489, 23).assign(side=np.repeat([1, 2], [448, 41]))
    checks = seconds(partial(ours, small, "cmca", **SIDES, permutations=999, bootstrap=500))
    beside("999 permutations and 500 resamples, 448 against 41", checks, "50 fits of prince", prince_seconds(small, 50))
    huge = pd.concat([frame] * 10, ignore_index=True)
    taken, peak = measured(partial(ours, huge, "mca"))
    held = huge.memory_usage().sum() / 2**20
    print(f"MCA of 5,000,000 × 40: {taken:.1f} s, {peak:.0f} MB besides the DataFrame's {held:.0f}")
