"""Many contrasts of one small table at once. One by one, Python would take longer over them than the arithmetic."""

from functools import reduce
from operator import iadd
from typing import Any

import numpy as np

from ..axes import few_eigenvectors, top_eigenvalues
from ..indicator import IndicatorTable
from ..moments import Moments
from ..types import Flags, Floats
from .contrast import Groups, rounding_error

_MOST_PAIRS, _MOST_CATEGORIES = 1_500_000, 300  # past these, loadings are quicker one by one


def can_batch(groups: Groups, loadings: bool = False) -> bool:
    table = groups.table
    if not isinstance(table, IndicatorTable) or table.whole is None:
        return False
    people, categories = table.whole.shape
    return not loadings or (people * table.variables**2 <= _MOST_PAIRS and categories <= _MOST_CATEGORIES)


class Batch:
    """S_T − α·r·S_B in single precision, for each row of `weights` or `in_target`.

    `weights` cover the whole table, and `in_target` the target followed by the background.
    """

    def __init__(self, groups: Groups, weights: Floats, in_target: Flags, alpha: float) -> None:
        assert isinstance(groups.table, IndicatorTable) and groups.table.whole is not None
        rows, self._form, self._alpha = np.concatenate([groups.target, groups.background]), groups.form, alpha
        self._table = groups.table.whole[rows] / groups.table.variables
        weights, in_target = np.broadcast_arrays(np.atleast_2d(weights)[:, rows], in_target)
        sides = in_target, ~in_target
        shares = [(weights * side / np.vecdot(weights, side)[:, None]).astype(np.float32) for side in sides]
        exact = self._table.astype(float)
        both = [
            Moments(side.sum(axis=1, keepdims=True), 1, own @ exact, np.empty(0))
            for side, own in zip(sides, shares, strict=True)
        ]
        scalings = self._form.scalings(*both)
        factors = np.float32(1), -np.float32(alpha * self._form.background_factor(*both))
        pulls = dict.fromkeys(scalings, 0 * shares[0])  # one, where the groups share their scaling
        self._means = []
        for scaling, factor, own, group in zip(scalings, factors, shares, both, strict=True):
            pulls[scaling] = pulls[scaling] + factor * own
            mean = (group.mean * scaling.scale).astype(np.float32)
            self._means.append((mean, -factor * mean))
        self._terms = [(scaling.scale.astype(np.float32), pull) for scaling, pull in pulls.items()]
        self._target_shares = shares[0]

    def strengths(self) -> Floats:
        """The top eigenvalues, or 0 for a negative one. No matrix is built."""
        table = self._table

        def times(vectors: Floats) -> Floats:
            raw = ((vectors * scale @ table.T * pull) @ table * scale for scale, pull in self._terms)
            return reduce(iadd, [*raw, *(np.vecdot(vectors, mean)[:, None] * signed for mean, signed in self._means)])

        return np.maximum(top_eigenvalues(times, len(self._target_shares), table.shape[1]), 0)

    def loadings(self, dimensions: int) -> list[Floats | None]:
        """As `Contrast.axes` gives them, up to sign. None where a direction without variance may pass for an axis."""
        table, (scales, _), shares = self._table, self._terms[0], self._target_shares
        matrices = np.stack([mean for mean, _ in self._means], 2) @ np.stack([signed for _, signed in self._means], 1)
        pairs = _pairs(table)
        for scale, pull in self._terms:
            matrices += (pull @ pairs).reshape(matrices.shape) * (scale[:, None] * scale[..., None])
        values, vectors = np.zeros((len(scales), dimensions)), np.zeros((*scales.shape, dimensions), np.float32)
        for draw, matrix in enumerate(matrices):
            active = np.flatnonzero(scales[draw] + self._form.as_published)
            if len(active) >= dimensions:
                values[draw], vectors[draw, active] = few_eigenvectors(
                    matrix.take(active, 0).take(active, 1), dimensions
                )
        if self._form.as_published:
            return list(vectors * np.sqrt(np.abs(values))[:, None])
        scores = table @ (vectors * scales[..., None])
        loadings = vectors * np.sqrt(shares[:, None] @ (scores - shares[:, None] @ scores) ** 2)
        floor = rounding_error(np.float32, self._alpha, table.shape[1] * table.max())  # no total variance exceeds K/Q
        return [own if least >= floor else None for own, least in zip(loadings, values.min(axis=1), strict=True)]


def _pairs(table: Floats) -> Any:
    """Sparse, people × pairs of categories: each row's product with itself."""
    from scipy.sparse import csr_array

    people, categories = table.shape
    chosen = table.nonzero()[1].astype(np.int32).reshape(people, -1)
    columns = (chosen[:, :, None] * categories + chosen[:, None]).ravel()
    starts = np.arange(0, len(columns) + 1, len(columns) // people, dtype=np.int32)
    return csr_array((np.full(len(columns), table.max() ** 2), columns, starts), (people, categories**2))
