"""Whether a contrast is more than chance, and how firm its axes are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..resampling import DRAWS_A_BATCH, Random, aligned, bootstrapper, in_batches, numbered_units, repeated, shuffler
from ..types import Flags, Floats, Ints
from ..work import Progress
from .batch import Batch, can_batch
from .contrast import Axes, Contrast, Groups

_ENOUGH_EXCEEDING = 20


@dataclass(frozen=True)
class PermutationTest:
    observed: float
    shuffled: Floats

    @property
    def exceeding(self) -> int:
        return int(np.count_nonzero(self.shuffled >= self.observed - 1e-5 * abs(self.observed)))

    @property
    def p_value(self) -> float:
        return (1 + self.exceeding) / (1 + len(self.shuffled))


@dataclass(frozen=True)
class Bootstrap:
    fitted: Floats  # (K, d) loadings
    draws: Floats  # (draws, K, d), turned to match them

    @property
    def congruence(self) -> Floats:
        """For each axis, the median cosine between a draw's loadings and the fit's."""
        lengths = np.linalg.norm(self.draws, axis=1) * np.linalg.norm(self.fitted, axis=0)
        return np.median((self.draws * self.fitted).sum(axis=1) / np.maximum(lengths, 1e-300), axis=0)

    def among_top(self, owners: Ints, top: int) -> Floats:
        """Variables × axes: the share of draws in which a variable is among the most influential."""
        scores = np.add.reduceat(np.abs(self.draws), np.unique(owners, return_index=True)[1], axis=1)
        return ((-scores).argsort(axis=1).argsort(axis=1) < top).mean(axis=0)


def permutation_test(
    groups: Groups, permutations: int, seed: int, progress: Progress, stop_early: bool = False
) -> PermutationTest:
    """With `stop_early` it ends once the p-value is plainly large (Besag and Clifford 1991)."""
    rows = np.concatenate([groups.target, groups.background])
    labels, everyone = np.arange(len(rows)) < len(groups.target), groups.table.moments(groups.weights, rows)
    shuffle = shuffler(labels, None if groups.units is None else numbered_units(rows, groups.units))
    target_is_smaller = len(groups.target) < len(groups.background)

    def statistic(in_target: Flags) -> float:
        progress.check()
        smaller = groups.table.moments(groups.weights, rows[in_target == target_is_smaller])
        target, background = (smaller, everyone - smaller)[:: 1 if target_is_smaller else -1]
        return Contrast(target, background, groups.form, np.float32).strength

    def statistics(labellings: Flags) -> list[float]:
        if can_batch(groups):
            return Batch(groups, groups.weights, labellings, 1).strengths().tolist()
        return list(map(statistic, labellings))

    def work(random: Random, count: int) -> list[float]:
        return statistics(np.array([shuffle(random) for _ in range(count)]))

    test, step = PermutationTest(statistics(labels[None])[0], np.empty(0)), 100 if stop_early else permutations
    while len(test.shuffled) < permutations and test.exceeding < _ENOUGH_EXCEEDING:
        draws = range(permutations)[len(test.shuffled) :][:step]
        found = in_batches(work, draws, 100 if can_batch(groups) else 4, [seed, 1], progress, "Shuffling the groups")
        test = PermutationTest(test.observed, np.append(test.shuffled, found))
    return test


def bootstrap(groups: Groups, axes: Axes, draws: int, seed: int, progress: Progress) -> Bootstrap:
    both, fitted = (groups.target, groups.background), axes.loadings
    resample, dimensions = bootstrapper(groups.weights, both, groups.units), fitted.shape[1]

    def refit(weights: Floats) -> Floats:
        target, background = (groups.table.moments(weights, rows) for rows in both)
        return Contrast(target, background, groups.form, np.float32).axes(axes.alpha, dimensions).loadings

    def one(random: Random) -> Floats:
        return aligned(refit(resample(random).astype(np.float32)), fitted)

    def many(random: Random, count: int) -> Iterator[Floats]:
        weights = np.array([resample(random) for _ in range(count)], np.float32)
        labels = np.repeat([True, False], list(map(len, both)))
        for own, loadings in zip(weights, Batch(groups, weights, labels, axes.alpha).loadings(dimensions), strict=True):
            yield aligned(refit(own) if loadings is None else loadings, fitted)

    if can_batch(groups, loadings=True):
        found = in_batches(many, range(draws), DRAWS_A_BATCH, [seed, 2], progress, "Resampling")
    else:
        found = repeated(one, range(draws), [seed, 2], progress, "Resampling")
    return Bootstrap(fitted, np.array(found))


def variance_shares(scores: Floats, weights: Floats) -> Floats:
    """Each person's share of the variance along an axis."""
    parts = weights * (scores - np.average(scores, weights=weights)) ** 2
    return parts / max(parts.sum(), 1e-300)


def holm(p_values: Floats) -> Floats:
    """Corrected so that the chance of any false alarm among them is controlled."""
    order, corrected = np.argsort(p_values), np.empty(len(p_values))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)
