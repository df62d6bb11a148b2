"""Basic Space (Poole 1998): least squares on the answers that were given."""

from dataclasses import dataclass

import numpy as np

from ..axes import with_standard_signs
from ..types import Floats, Ints
from ..work import Progress

_JOINT_SWEEPS = 5  # Poole's. Going on lets one item take over an axis, and those who skipped it run away


@dataclass(frozen=True)
class BasicSpace:
    scores: Floats  # (n, s)
    slopes: Floats  # (m, s)
    intercepts: Floats
    r2: Floats  # (m,)
    singular_values: Floats
    sse: float
    explained: float
    standard_error: float | None


def basic_space(values: Floats, weights: Floats, dimensions: int, progress: Progress) -> BasicSpace:
    """`values` has NaN for missing answers, and `weights` a mean of 1."""
    absent = np.isnan(values)
    progress.check()
    given, centred = (~absent).astype(float), np.where(absent, 0, values)
    progress.check()
    counts = weights @ given
    means: Floats = weights @ centred / counts
    centred -= means
    centred *= given
    progress.check()
    if not absent.any():
        slopes = np.linalg.eigh((centred.T * weights) @ centred)[1][:, : -dimensions - 1 : -1]
        scores, offsets = centred @ slopes, 0 * means
    else:
        scores, slopes, offsets = _alternate(centred, given, weights, dimensions, progress)
    progress.check()
    fitted = (scores @ slopes.T + offsets) * given

    basis, triangle = np.linalg.qr(slopes)
    scores = scores @ triangle.T
    squares, turn = np.linalg.eigh((scores.T * weights) @ scores)
    singular = np.sqrt(np.maximum(squares[::-1], 1e-300))
    directions = with_standard_signs(basis @ turn[:, ::-1])
    scores = scores @ basis.T @ directions / np.sqrt(singular)

    def total(one: Floats, other: Floats) -> Floats:
        progress.check()
        return np.einsum("i,ij,ij->j", weights, one, other)

    residuals = centred - fitted
    sse, observed = float(total(residuals, residuals).sum()), total(centred, centred)
    predicted = total(fitted, fitted) - (weights @ fitted) ** 2 / counts
    r2 = total(fitted, centred) ** 2 / np.maximum(predicted * observed, 1e-300)
    about_grand_mean = observed.sum() + counts @ (means - np.average(means, weights=counts)) ** 2
    freedom = given.sum() - dimensions * sum(values.shape) - values.shape[1]
    error = float(np.sqrt(sse / freedom)) if freedom > 0 else None
    explained = float(1 - sse / about_grand_mean)
    return BasicSpace(scores, directions * np.sqrt(singular), means + offsets, r2, singular, sse, explained, error)


def regress(targets: Floats | Ints, given: Floats, predictors: Floats) -> Floats:
    """Each row of `targets` on the predictors, with its own weights `given`; one with too few gets the shortest fit."""
    size = predictors.shape[1]
    normal = (given @ (predictors[:, :, None] * predictors[:, None]).reshape(-1, size**2)).reshape(-1, size, size)
    normal += np.eye(size) * (1e-10 * np.trace(normal, axis1=1, axis2=2).mean() + 1e-300)
    moments = (targets * given) @ predictors
    return moments / normal[:, 0] if size == 1 else np.linalg.solve(normal, moments[..., None])[..., 0]


def _alternate(
    centred: Floats, given: Floats, weights: Floats, dimensions: int, progress: Progress
) -> tuple[Floats, ...]:
    weighted = given.T * weights

    def sweep(targets: Floats, scores: Floats) -> tuple[Floats, ...]:
        progress.check()
        items = regress(targets.T, weighted, np.column_stack([scores, np.ones(len(scores))]))
        slopes, offsets = items[:, :-1], items[:, -1]
        scores = regress(targets - offsets, given, slopes)
        centre = weights @ scores / len(weights)
        return scores - centre, slopes, offsets + slopes @ centre

    residuals, axes = centred, []
    for _ in range(dimensions):
        scores = (residuals @ _item_signs(residuals, given, weights) / given.sum(axis=1))[:, None]
        for _ in range(4):
            scores, slopes, offsets = sweep(residuals, scores)
        residuals = (residuals - scores @ slopes.T - offsets) * given
        axes.append(scores)
    scores = np.hstack(axes)
    for _ in range(_JOINT_SWEEPS):
        scores, slopes, offsets = sweep(centred, scores)
    return scores, slopes, offsets


def _item_signs(residuals: Floats, given: Floats, weights: Floats) -> Floats:
    """Signs under which most pairs of items correlate positively."""
    counts = np.maximum((given.T * weights) @ given, 1e-300)
    sums, squares = (residuals.T * weights) @ given, (residuals.T**2 * weights) @ given
    spread = np.maximum(squares - sums**2 / counts, 1e-12)
    correlations = ((residuals.T * weights) @ residuals - sums * sums.T / counts) / np.sqrt(spread * spread.T)
    signs = np.where(correlations[np.abs(correlations).sum(axis=1).argmax()] < 0, -1.0, 1.0)
    for _ in signs:
        before = signs.copy()
        for item, own in enumerate(correlations):
            if np.count_nonzero(own * signs * signs[item] < 0) > (len(signs) - 1) // 2:
                signs[item] *= -1
        if np.array_equal(before, signs):
            break
    return signs
