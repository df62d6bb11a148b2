"""The contrast of two groups: all that does not depend on α, and the axes for any α."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..axes import few_eigenvectors, with_standard_signs
from ..moments import Moments, Table
from ..types import AnalysisError, Floats, Ints, Precision
from ..work import Progress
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
    """S_T and S_B of the active columns, so that a new α costs one small eigenproblem."""

    def __init__(self, target: Moments, background: Moments, form: Form, precision: Precision = np.float64) -> None:
        """Single precision is enough for a resample."""
        self.form = form
        self.target, self.background = target, background
        self.target_scaling, self.background_scaling = form.scalings(target, background)
        self.background_factor = form.background_factor(target, background)
        self._active = np.flatnonzero(self.target_scaling.scale + self.background_scaling.scale + form.as_published)
        self._precision = precision
        self._target, self._background = self._scatters(target, background)
        self._range: Floats | None = None

    @property
    def _basis(self) -> Floats:
        """Of the space that is searched. Most fits never need it."""
        if self._range is None:
            self._range = (
                np.eye(len(self._active)) if self.form.as_published else _range_of(self._target + self._background)
            )
        return self._range

    @property
    def rank(self) -> int:
        return self._basis.shape[1]

    @property
    def strength(self) -> float:
        """The top eigenvalue at α = 1, or 0 if it is negative."""
        return float(few_eigenvectors(self._target - self.background_factor * self._background, 1)[0].max(initial=0))

    def variances(self, target: Moments, background: Moments) -> Callable[[Axes], list[float]]:
        """A function that gives two groups' variance along axes, for any rows such as held-out ones."""
        scatters = self._scatters(target, background)
        return lambda axes: [variance_along(axes.vectors[self._active], scatter).sum() for scatter in scatters]

    def _scatters(self, target: Moments, background: Moments) -> tuple[Floats, Floats]:
        how = self._active, self._precision
        return self.target_scaling.scatter(target, *how), self.background_scaling.scatter(background, *how)

    def axes(self, alpha: float, dimensions: int) -> Axes:
        """The leading eigenvectors of S_T − α·r·S_B; fewer than `dimensions` where the rank is lower."""
        difference = self._target - float(alpha * self.background_factor) * self._background
        eigenvalues, vectors = few_eigenvectors(difference, dimensions)
        # Directions in which neither group varies have the eigenvalue 0, and must not be taken for axes.
        floor = rounding_error(self._precision, alpha, np.trace(self._target))
        if not self.form.as_published and eigenvalues.min(initial=np.inf) < floor:
            eigenvalues, vectors = few_eigenvectors(self._basis.T @ difference @ self._basis, dimensions)
            vectors = self._basis @ vectors
        target, background = (variance_along(vectors, matrix) for matrix in (self._target, self._background))
        spread = np.sqrt(np.abs(eigenvalues) if self.form.as_published else target)
        whole = np.zeros((len(self.target.sums), vectors.shape[1]))
        whole[self._active] = vectors
        return Axes(alpha, with_standard_signs(whole), eigenvalues, target, background, spread)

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
    units: Ints | None = None  # (n,) sampling units

    def contrast(self, dimensions: int, progress: Progress) -> Contrast:
        target, background = progress.each(partial(self.table.moments, self.weights), (self.target, self.background))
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


def rounding_error(precision: Precision, alpha: float, total_variance: float) -> float:
    """The most that rounding can make of an eigenvalue of 0."""
    return float(20 * np.finfo(precision).eps * (1 + alpha) * (1 + total_variance))


def variance_along(vectors: Floats, covariance: Floats) -> Floats:
    return np.maximum(np.einsum("kd,kd->d", vectors, covariance @ vectors), 0)


def _range_of(matrix: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return vectors[:, values > max(1e-10, 20 * np.finfo(matrix.dtype).eps) * values.max(initial=1e-6)]
