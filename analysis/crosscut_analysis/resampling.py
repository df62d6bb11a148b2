"""Drawing people afresh. Whoever shares a sampling unit stays together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from .axes import procrustes
from .types import AnalysisError, Flags, Floats, Ints
from .work import Progress

Outcome = TypeVar("Outcome")
Random = np.random.Generator
MOST_RESAMPLED = 50_000_000  # numbers that a bootstrap may keep
DRAWS_A_BATCH = 20


def in_batches(
    work: Callable[[Random, int], Iterable[Outcome]],
    draws: range,
    size: int,
    seed: Sequence[int],
    progress: Progress,
    activity: str,
) -> list[Outcome]:
    """`work` makes so many draws. Each batch has its own random numbers, so the number of threads does not matter."""
    batches = [draws[start : start + size] for start in range(0, len(draws), size)]
    found = progress.map(activity, lambda own: list(work(np.random.default_rng([*seed, own.start]), len(own))), batches)
    return [outcome for own in found for outcome in own]


def repeated(
    work: Callable[[Random], Outcome], draws: range, seed: Sequence[int], progress: Progress, activity: str
) -> list[Outcome]:
    def batch(random: Random, count: int) -> Iterator[Outcome]:
        for _ in range(count):
            progress.check()
            yield work(random)

    return in_batches(batch, draws, DRAWS_A_BATCH, seed, progress, activity)


def numbered_units(rows: Ints, units: Ints | None) -> Ints:
    """These rows' sampling units, counted from 0. Without units, each row is one."""
    return np.arange(len(rows)) if units is None else np.unique(units[rows], return_inverse=True)[1]


def bootstrapper(weights: Floats, groups: Sequence[Ints], units: Ints | None) -> Callable[[Random], Floats]:
    """A function that draws units with replacement within each group, and gives the rows' new weights."""
    own_units = [numbered_units(rows, units) for rows in groups]
    counts = [int(own.max()) + 1 for own in own_units]
    if min(counts) < 2:
        raise AnalysisError(
            "A group lies within one sampling unit, so it cannot be resampled. Check the sampling unit."
        )

    def draw(random: Random) -> Floats:
        times = np.zeros(len(weights))
        for rows, own, count in zip(groups, own_units, counts, strict=True):
            times[rows] = np.bincount((random.random(count) * count).astype(np.intp), minlength=count)[own]
        return weights * times

    return draw


def shuffler(labels: Flags, units: Ints | None) -> Callable[[Random], Flags]:
    """A function that deals two groups' labels out anew.

    Where each unit lies in one group, whole units change sides. Otherwise units of one size swap their sets of labels,
    which are then shuffled inside each unit.
    """
    if units is None:
        return lambda random: random.permutation(labels)
    sizes, labelled = np.bincount(units), np.bincount(units, labels)
    if np.all((labelled == 0) | (labelled == sizes)):
        return lambda random: random.permutation(labelled > 0)[units]
    by_size, starts = np.argsort(sizes, kind="stable"), np.cumsum(sizes) - sizes

    def shuffle(random: Random) -> Flags:
        counts, ranks = np.empty_like(labelled), np.empty(len(units), np.intp)
        counts[by_size] = labelled[np.argsort(sizes + random.random(len(sizes)))]
        ranks[np.argsort(units + random.random(len(units)))] = np.arange(len(units))
        return ranks - starts[units] < counts[units]

    return shuffle


def aligned(found: Floats, fitted: Floats, masses: Floats | float = 1) -> Floats:
    """Points from a resample, turned towards the fit's. Axes that the resample lacks are 0, and NaN stays NaN."""
    if lacking := fitted.shape[1] - found.shape[1]:
        found = np.pad(found, ((0, 0), (0, lacking)))
    known = ~np.isnan(found[:, 0] + fitted[:, 0])
    return found @ procrustes(found[known], (fitted * np.reshape(masses, (-1, 1)))[known])
