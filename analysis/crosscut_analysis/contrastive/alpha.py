"""The two rules for choosing α."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from ..moments import Moments
from ..resampling import numbered_units
from ..types import AnalysisError, Flags, Floats, Ints
from ..work import Progress
from .contrast import Contrast, Groups

ALPHA_CEILING = 1000.0
ALPHA_GRID = np.concatenate([[0], np.geomspace(0.25, ALPHA_CEILING, 13)])
FOLDS = 5


@dataclass(frozen=True)
class HeldOut:
    """For each α, the groups' variance along axes that were fitted without the rows in question."""

    alphas: Floats
    target_variance: Floats
    background_variance: Floats
    flat: Flags  # whether an axis of the fit at that α has collapsed

    @property
    def ratios(self) -> Floats:
        return self.target_variance / np.maximum(self.background_variance, 1e-12)

    @property
    def best(self) -> int:
        return int(np.where(self.flat, -np.inf, self.ratios).argmax())


def held_out_alpha(
    groups: Groups, whole: Contrast, dimensions: int, seed: int, progress: Progress, alphas: Floats = ALPHA_GRID
) -> HeldOut:
    smallest = min(len(groups.target), len(groups.background))
    if smallest < 2 * FOLDS:
        raise AnalysisError(
            f"Choosing α on held-out respondents needs at least {2 * FOLDS} in each group, and one has {smallest}. "
            "Widen that group, or give α as a number."
        )
    random = np.random.default_rng(seed)
    folds = [fold for rows in (groups.target, groups.background) for fold in _folds(rows, groups.units, random)]
    moments = progress.map("Counting answers", lambda rows: groups.table.moments(groups.weights, rows), folds)
    targets, backgrounds = moments[:FOLDS], moments[FOLDS:]

    def variances(fold: int) -> Floats:
        contrast = Contrast(_without(targets, fold), _without(backgrounds, fold), groups.form)
        unseen = contrast.variances(targets[fold], backgrounds[fold])
        sums = []
        for alpha in alphas:
            progress.check()
            sums.append(unseen(contrast.axes(alpha, dimensions)))
        return np.array(sums)

    target, background = np.mean(progress.map("Choosing α", variances, range(FOLDS)), axis=0).T
    flat = progress.map("Choosing α", lambda alpha: whole.has_flat_axis(alpha, dimensions), alphas.tolist())
    return HeldOut(alphas, target, background, np.array(flat) & (alphas > 0))


def trace_ratio_alpha(contrast: Contrast, dimensions: int, progress: Progress) -> float:
    """The paper's rule: the fixed point of α ← a/(b + a/ceiling), for the groups' variances a and b on the axes."""
    alpha = 0.0
    for _ in range(200):
        progress.report("Choosing α")
        axes = contrast.axes(alpha, dimensions)
        target = axes.target_variance.sum()
        background = contrast.background_factor * axes.background_variance.sum()
        following = float(target / (background + target / ALPHA_CEILING)) if target > 0 else 0.0
        if following <= alpha * (1 + 1e-9):
            break
        alpha = following
    return alpha


def _folds(rows: Ints, units: Ints | None, random: np.random.Generator) -> list[Ints]:
    """Sampling units stay whole, if there are enough of them to fill the folds."""
    own = numbered_units(rows, units)
    own = own if own.max() >= 2 * FOLDS - 1 else np.arange(len(rows))
    return [rows[np.isin(own, fold)] for fold in np.array_split(random.permutation(own.max() + 1), FOLDS)]


def _without(folds: list[Moments], fold: int) -> Moments:
    return reduce(add, folds[:fold] + folds[fold + 1 :])
