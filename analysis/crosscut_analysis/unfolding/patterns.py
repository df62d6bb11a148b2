"""What single-peaked items leave in their correlations and in their mean answers."""

import numpy as np

from ..moments import group_means
from ..types import Floats


def davison_share(correlations: Floats) -> float:
    """The share of partial correlations whose sign is the one that Davison (1977) derived for ordered items.

    Two items correlate negatively given a third that lies between them, and positively given one outside them.
    """
    partial = correlations[:, :, None] - correlations[:, None] * correlations[None]  # the numerator has the sign
    first, second, given = np.indices(partial.shape)
    counted, between = (first < second) & (given != first) & (given != second), (first < given) & (given < second)
    return float(np.mean([(partial[counted & between] < 0).mean(), (partial[counted & ~between] > 0).mean()]))


def band_means(positions: Floats, ratings: Floats, weights: Floats, bands: int) -> tuple[Floats, Floats]:
    """People in bands of equal size along a scale: each band's mean position, and items × bands of mean answers."""
    placed = ~np.isnan(positions)
    positions, ratings, weights = positions[placed], ratings[placed], weights[placed]
    band = np.searchsorted(np.quantile(positions, np.arange(1, bands) / bands), positions)
    middles = group_means(band, bands, weights, positions[:, None])[:, 0]
    means = [group_means(band, bands, weights * ~np.isnan(own), np.nan_to_num(own)[:, None]) for own in ratings.T]
    return middles[~np.isnan(middles)], np.hstack(means).T[:, ~np.isnan(middles)]


def falls(curves: Floats) -> Floats:
    """How far each curve drops from its top on the side where it drops less: 0 for a monotone one."""
    return curves.max(axis=1) - np.maximum(curves[:, 0], curves[:, -1])
