"""Random assignments of people to clusters, and sums over them."""

from collections.abc import Callable

import numpy as np

from ..types import AnalysisError, Floats, Ints
from ..work import Progress

MOST_ASSIGNMENTS = 2_500_000_000
_CELLS_A_CHUNK = 500_000
_SHARES = 8  # of the rows, summed apart: fixed, so that rounding does not depend on the number of threads


def draw_assignments(memberships: Floats, draws: int, seed: int, progress: Progress) -> Ints:
    """Rows × draws clusters, from 0, drawn with the C × rows memberships as their probabilities."""
    rows = memberships.shape[1]
    if rows * draws > MOST_ASSIGNMENTS:
        raise AnalysisError(
            f"{draws:,} draws of {rows:,} people are too many. Use at most {MOST_ASSIGNMENTS // rows:,}."
        )
    assignments = np.zeros((rows, draws), np.uint8)
    bounds = memberships.cumsum(axis=0)[:-1, :, None].astype(np.float32)
    size = max(_CELLS_A_CHUNK // draws, 1)

    def fill(start: int) -> None:
        chunk = assignments[start : start + size]
        chance = np.random.default_rng([seed, start]).random(chunk.shape, np.float32)
        for bound in bounds[:, start : start + size]:
            chunk += chance >= bound

    progress.map("Drawing assignments", fill, range(0, rows, size))
    return assignments


def sums_by_cluster(
    assignments: Ints, clusters: int, terms: Callable[[Ints], Floats], width: int, progress: Progress
) -> Floats:
    """Clusters × draws × `width`: the sums of `terms(rows)` over each cluster's members in each draw."""
    rows, draws = assignments.shape
    size = max(_CELLS_A_CHUNK // max(draws, width), 64)

    def add_up(share: Ints) -> Floats:
        sums = np.zeros((clusters, draws, width))
        for start in range(0, len(share), size):
            progress.check()
            chunk = share[start : start + size]
            values, assigned = terms(chunk), assignments[chunk].T
            for cluster in range(clusters):
                sums[cluster] += (assigned == cluster).astype(float) @ values
        return sums

    shares = np.array_split(np.arange(rows), min(_SHARES, rows // size + 1))
    return sum(progress.map("Summing over the draws", add_up, shares), np.zeros(()))


def over_draws(values: Floats) -> tuple[Floats, Floats, Ints]:
    """Along axis 1, and ignoring NaN: the mean, the SD and the number of draws that count."""
    counts = (~np.isnan(values)).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.nansum(values, axis=1) / counts
        squares = np.nansum((values - np.expand_dims(mean, 1)) ** 2, axis=1)
        return mean, np.sqrt(squares / np.where(counts > 1, counts - 1, np.nan)), counts
