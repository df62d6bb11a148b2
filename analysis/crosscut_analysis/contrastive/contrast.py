"""The contrast of two groups: all that does not depend on α, and the axes for any α."""

from dataclasses import dataclass

import numpy as np

from ..axes import leading_eigenvectors, with_standard_signs
from ..moments import Moments, Table
from ..types import AnalysisError, Floats, Ints
from .forms import Form


@dataclass(frozen=True)
class Axes:
    alpha: float
    vectors: Floats  # (K, d)
    eigenvalues: Floats  # (d,), which can be negative
    target_variance: Floats  # (d,)
    background_variance: Floats  # (d,)
    spread: Floats  # (d,) the axis scale √v

    @property
    def loadings(self) -> Floats:
        return self.vectors * self.spread


class Contrast:
    """S_T and S_B in the space that is searched, so that a new α costs one small eigenproblem."""

    def __init__(self, target: Moments, background: Moments, form: Form) -> None:
        self.form = form
        self.target, self.background = target, background
        self.target_scaling, self.background_scaling = form.scalings(target, background)
        self.background_factor = form.background_factor(target, background)
        scatter = self.scaled_covariances(target, background)
        self._basis = np.eye(len(target.sums)) if form.as_published else _range_of(scatter[0] + scatter[1])
        self._target, self._background = (self._basis.T @ matrix @ self._basis for matrix in scatter)

    @property
    def rank(self) -> int:
        return self._basis.shape[1]

    def scaled_covariances(self, target: Moments, background: Moments) -> tuple[Floats, Floats]:
        """S_T and S_B of any rows, such as held-out ones, under this contrast's scaling."""
        in_target, in_background = self.target_scaling.scale, self.background_scaling.scale
        return (
            target.covariance * np.outer(in_target, in_target),
            background.covariance * np.outer(in_background, in_background),
        )

    def axes(self, alpha: float, dimensions: int) -> Axes:
        """The leading eigenvectors of S_T − α·r·S_B; fewer than `dimensions` where the rank is lower."""
        difference = self._target - alpha * self.background_factor * self._background
        eigenvalues, vectors = leading_eigenvectors(difference, dimensions)
        target, background = (variance_along(vectors, matrix) for matrix in (self._target, self._background))
        spread = np.sqrt(np.abs(eigenvalues) if self.form.as_published else target)
        return Axes(alpha, with_standard_signs(self._basis @ vectors), eigenvalues, target, background, spread)

    def has_flat_axis(self, alpha: float, dimensions: int) -> bool:
        """Whether the target varies along some axis less than a fifth as much as along an average direction.

        Once α has made every real direction negative, one in which neither group varies comes top. The map is then a
        line, yet its ratio of variances can be the best of all.
        """
        return bool(self.axes(alpha, dimensions).target_variance.min() < np.trace(self._target) / self.rank / 5)


@dataclass(frozen=True)
class Groups:
    """A table's rows, divided into a target and a background."""

    table: Table
    weights: Floats  # (n,)
    target: Ints  # row positions
    background: Ints
    form: Form

    def contrast(self, dimensions: int) -> Contrast:
        target, background = (self.table.moments(self.weights, rows) for rows in (self.target, self.background))
        contrast = Contrast(target, background, self.form)
        if contrast.rank < dimensions:
            raise AnalysisError(
                f"These variables span only {contrast.rank} dimension(s) in the two groups, and {dimensions} were "
                "asked for. Add variables, ask for fewer dimensions, or let more rare answers count."
            )
        return contrast

    def coordinates(self, contrast: Contrast, vectors: Floats) -> Floats:
        """Every row's position on the axes, n × d."""
        positions = []
        for scaling in dict.fromkeys([contrast.target_scaling, contrast.background_scaling]):
            positions.append(self.table.project(scaling.centre, vectors * scaling.scale[:, None]))
        if len(positions) > 1:
            positions[0][self.background] = positions[1][self.background]
        return positions[0]


def variance_along(vectors: Floats, covariance: Floats) -> Floats:
    return np.maximum(np.einsum("kd,kd->d", vectors, covariance @ vectors), 0)


def _range_of(matrix: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return vectors[:, values > 1e-10 * max(values[-1], 1e-6)]
