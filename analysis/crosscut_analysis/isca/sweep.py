"""Many least-squares fits at once, from their cross-products, by the sweep operator."""

from dataclasses import dataclass

import numpy as np

from ..types import Flags, Floats, Ints

_TOLERANCE = 1e-11


@dataclass(frozen=True)
class Solved:
    coefficients: Floats  # (..., p); 0 for a column that was skipped
    inverse: Floats  # (..., p, p) of the columns that were used, and 0 elsewhere
    residual: Floats  # (...) the sum of squares
    used: Flags  # (..., p) the columns that are independent of those before them
    estimable: Flags  # (..., p) those that no skipped column depends on

    @property
    def rank(self) -> Ints:
        return self.used.sum(axis=-1)


def solve(products: Floats) -> Solved:
    """`products` is (..., p + 1, p + 1): the cross-products of the predictors and, last, the outcome."""
    scale = np.sqrt(np.einsum("...jj->...j", products))
    scale = np.where(scale > 0, scale, 1)
    matrix = products / scale[..., None] / scale[..., None, :]
    used = np.zeros(scale[..., :-1].shape, bool)
    for column in range(products.shape[-1] - 1):
        pivot = matrix[..., column, column]
        usable = used[..., column] = pivot > _TOLERANCE
        reciprocal = np.where(usable, 1 / np.where(usable, pivot, 1), 0)
        old = matrix[..., column].copy()
        new = old * reciprocal[..., None]
        matrix -= new[..., None] * old[..., None, :]
        new[..., column] = -reciprocal
        matrix[..., column] = matrix[..., column, :] = np.where(usable[..., None], new, old)
    inner, own = matrix[..., :-1, :-1], scale[..., :-1]
    leaned_on = ((np.abs(inner) > 1e-6) & ~used[..., None, :]).any(axis=-1)
    return Solved(
        matrix[..., :-1, -1] * used * scale[..., -1:] / own,
        -inner * (used / own)[..., None] * (used / own)[..., None, :],
        np.maximum(matrix[..., -1, -1], 0) * scale[..., -1] ** 2,
        used,
        used & ~leaned_on,
    )


def independent_columns(design: Floats) -> Flags:
    """Which columns add something to those before them."""
    return solve(np.pad(design.T @ design, (0, 1))).used
