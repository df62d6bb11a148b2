"""Whether a contrast is more than chance, and how firm its axes are."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from operator import iadd

import numpy as np

from ..axes import top_eigenvalues
from ..indicator import IndicatorTable
from ..moments import Moments
from ..resampling import Random, aligned, bootstrapper, in_batches, numbered_units, repeated, shuffler
from ..types import Flags, Floats, Ints
from ..work import Progress
from .contrast import Axes, Contrast, Groups
from .forms import Form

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

    statistics: Callable[[Flags], list[float]] = lambda labellings: list(map(statistic, labellings))  # noqa: E731
    batch = 4
    if isinstance(groups.table, IndicatorTable) and groups.table.whole is not None:
        statistics, batch = (
            partial(_strengths, groups.table.whole[rows] / groups.table.variables, groups.weights[rows], groups.form),
            100,
        )

    def work(random: Random, count: int) -> list[float]:
        return statistics(np.array([shuffle(random) for _ in range(count)]))

    test, step = PermutationTest(statistics(labels[None])[0], np.empty(0)), 100 if stop_early else permutations
    while len(test.shuffled) < permutations and test.exceeding < _ENOUGH_EXCEEDING:
        draws = range(permutations)[len(test.shuffled) :][:step]
        found = in_batches(work, draws, batch, [seed, 1], progress, "Shuffling the groups")
        test = PermutationTest(test.observed, np.append(test.shuffled, found))
    return test


def _strengths(table: Floats, weights: Floats, form: Form, labellings: Flags) -> list[float]:
    """`Contrast.strength` for many labellings of a small table of categories, without building their covariances."""
    shares = [
        (own / own.sum(axis=1, keepdims=True)).astype(np.float32)
        for own in (weights * labellings, weights * ~labellings)
    ]
    sizes = labellings.sum(axis=1, keepdims=True), (~labellings).sum(axis=1, keepdims=True)
    target, background = (
        Moments(size, 1, own @ table.astype(float), np.empty(0)) for size, own in zip(sizes, shares, strict=True)
    )
    scalings, factors = form.scalings(target, background), (1, -np.float32(form.background_factor(target, background)))
    pulls = [own * factor for own, factor in zip(shares, factors, strict=True)]
    scales = {scaling: scaling.scale.astype(np.float32) for scaling in scalings}  # one, where the groups share it

    def times(vectors: Floats) -> Floats:
        product = np.zeros_like(vectors)
        for scaling, scale in scales.items():
            scores = vectors * scale @ table.T
            groups = [group for group in (0, 1) if scalings[group] is scaling]
            centred = (pulls[group] * (scores - np.vecdot(scores, shares[group])[:, None]) for group in groups)
            product += reduce(iadd, centred) @ table * scale
        return product

    return np.maximum(top_eigenvalues(times, len(labellings), table.shape[1]), 0).tolist()


def bootstrap(groups: Groups, axes: Axes, draws: int, seed: int, progress: Progress) -> Bootstrap:
    both, fitted = (groups.target, groups.background), axes.loadings
    resample = bootstrapper(groups.weights, both, groups.units)

    def refit(random: Random) -> Floats:
        weights = resample(random).astype(np.float32)
        target, background = (groups.table.moments(weights, rows) for rows in both)
        return aligned(
            Contrast(target, background, groups.form, np.float32).axes(axes.alpha, fitted.shape[1]).loadings, fitted
        )

    return Bootstrap(fitted, np.array(repeated(refit, range(draws), [seed, 2], progress, "Resampling")))


def variance_shares(scores: Floats, weights: Floats) -> Floats:
    """Each person's share of the variance along an axis."""
    parts = weights * (scores - np.average(scores, weights=weights)) ** 2
    return parts / max(parts.sum(), 1e-300)


def holm(p_values: Floats) -> Floats:
    """Corrected so that the chance of any false alarm among them is controlled."""
    order, corrected = np.argsort(p_values), np.empty(len(p_values))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)
