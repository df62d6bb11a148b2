"""Confidence regions for a map's categories or variables, by the bootstrap."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from crosscut_analysis.resampling import MOST_RESAMPLED, aligned, bootstrapper, repeated
from crosscut_analysis.types import Floats, Ints

from ...errors import CrosscutError, Cure
from ..method import Run
from .scaled import Scaled
from .supplementary import SupplementarySettings


def with_regions(
    scaled: Scaled,
    run: Run,
    settings: SupplementarySettings,
    active: Ints,
    refit: Callable[[Floats], Floats],
    masses: Floats | float = 1,
) -> Scaled:
    """`refit` gives the items' coordinates under other weights, with NaN for one that has no place."""
    if not settings.bootstrap:
        return replace(scaled, checks=[Cure("Add confidence regions", {"bootstrap": 300})])
    fitted = scaled.items.coordinates
    if settings.bootstrap * fitted.size > MOST_RESAMPLED:
        raise CrosscutError("So many resamples of so many points cannot be kept. Ask for fewer.")
    resample = bootstrapper(scaled.sample.weights, [active], scaled.sample.units)
    draws = repeated(
        lambda random: aligned(refit(resample(random))[:, : fitted.shape[1]], fitted, masses),
        range(settings.bootstrap),
        [settings.seed],
        run.progress,
        "Resampling",
    )
    placed = ~np.isnan(draws)
    counts = np.where(placed.sum(axis=0) > 1, placed.sum(axis=0), np.nan)
    offsets = np.nan_to_num(draws - np.nansum(draws, axis=0) / counts)
    covariances = np.einsum("bkd,bke->kde", offsets, offsets) / (counts[:, :, None] - 1)
    errors = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
    items = replace(scaled.items, covariances=covariances, unsigned={**scaled.items.unsigned, "se": errors})
    return replace(scaled, items=items, checks=[Cure("Hide the confidence regions", {"bootstrap": None})])
