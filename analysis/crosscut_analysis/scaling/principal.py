"""PCA, CA and MCA: the principal axes of a table whose columns have been scaled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..axes import leading_eigenvectors, with_standard_signs
from ..moments import Moments, NumberTable, Table
from ..types import AnalysisError, Flags, Floats, Ints


@dataclass(frozen=True)
class Principal:
    moments: Moments  # of the active rows
    scale: Floats  # (K,); 0 for a passive column
    eigenvalues: Floats  # all that are not zero
    vectors: Floats  # (K, d); fewer axes than asked for where the rank is lower
    table: Table
    masses: Floats  # (n,) summing to 1; 0 for a supplementary row

    @cached_property
    def rows(self) -> Floats:
        """Principal coordinates, of supplementary rows too."""
        return self.table.project(self.moments.mean, self.vectors * self.scale[:, None])

    @property
    def spread(self) -> Floats:
        return np.sqrt(self.eigenvalues[: self.vectors.shape[1]])

    @property
    def loadings(self) -> Floats:
        return self.vectors * self.spread

    @property
    def columns(self) -> Floats:
        """Principal coordinates, for CA and MCA."""
        return self.loadings * self.scale[:, None]

    @property
    def column_cos2(self) -> Floats:
        return _ratio(self.loadings**2, np.diag(self.moments.covariance) * self.scale**2)

    @property
    def row_cos2(self) -> Floats:
        return _ratio(self.rows**2, self.table.squared_distances(self.moments.mean, self.scale))

    @property
    def row_contributions(self) -> Floats:
        return self.masses[:, None] * (self.rows / self.spread) ** 2

    @property
    def covariances(self) -> Floats:
        """Of each unscaled column, passive ones too, with each axis."""
        return self.moments.covariance @ (self.vectors * self.scale[:, None])


def principal_axes(
    table: Table, weights: Floats, active: Ints, moments: Moments, scale: Floats, dimensions: int
) -> Principal:
    values, vectors = leading_eigenvectors(moments.covariance * np.outer(scale, scale), len(scale))
    values = values[values > 1e-12 * max(values[0], 1e-3)]
    if not len(values):
        raise AnalysisError("The rows do not differ on any active answer. Add variables, or make fewer passive.")
    vectors = with_standard_signs(vectors[:, : min(dimensions, len(values))]) * (scale > 0)[:, None]
    masses = np.zeros(len(weights))
    masses[active] = weights[active] / moments.weight
    return Principal(moments, scale, values, vectors, table, masses)


def pca(values: Floats, weights: Floats, active: Ints, dimensions: int) -> Principal:
    table = NumberTable(values - values.mean(axis=0))
    moments = table.moments(weights, active)
    variances = np.diag(moments.covariance)
    return principal_axes(table, weights, active, moments, inverse_root(variances, variances > 1e-14), dimensions)


def correspondence(counts: Floats, weights: Floats, active: Ints, dimensions: int) -> Principal:
    """A row that is all zero must not be active, and has no place. Such a column becomes passive."""
    totals = counts.sum(axis=1)
    table, masses = NumberTable(counts / np.where(totals > 0, totals, np.nan)[:, None]), weights * totals
    moments = table.moments(masses, active)
    return principal_axes(table, masses, active, moments, inverse_root(moments.mean, moments.mean > 0), dimensions)


def doubled(ratings: Floats, highest: Floats) -> Floats:
    return np.hstack([ratings, highest - ratings])


def varimax(loadings: Floats) -> Floats:
    """The rotation, with Kaiser's normalisation. Its columns are sorted by size and signed to a positive sum."""
    lengths = np.linalg.norm(loadings, axis=1)
    items, count = loadings[lengths > 1e-12] / lengths[lengths > 1e-12, None], loadings.shape[1]
    both = np.vstack([items, np.eye(count)])
    for _ in range(1000):
        largest = 0.0
        for first, second in zip(*np.triu_indices(count, 1), strict=True):
            plane = both[:, first] + 1j * both[:, second]
            squares = plane[: len(items)] ** 2
            angle = np.angle((squares**2).sum() - squares.sum() ** 2 / len(items)) / 4
            plane *= np.exp(-1j * angle)
            both[:, first], both[:, second], largest = plane.real, plane.imag, max(largest, abs(angle))
        if largest < 1e-12:
            break
    rotation = both[len(items) :]
    rotated = loadings @ rotation
    return (rotation * np.where(rotated.sum(axis=0) < 0, -1, 1))[:, np.argsort(-(rotated**2).sum(axis=0))]


def corrected_inertias(eigenvalues: Floats, variables: int) -> Floats:
    """Benzécri's: 0 for an axis that holds no more than the coding itself would give it."""
    return (variables / (variables - 1) * np.maximum(eigenvalues - 1 / variables, 0)) ** 2


def greenacre_total(eigenvalues: Floats, variables: int, categories: int) -> float:
    return float(variables / (variables - 1) * ((eigenvalues**2).sum() - (categories - variables) / variables**2))


def inverse_root(values: Floats, active: Flags) -> Floats:
    return np.where(active, np.where(active, values, 1) ** -0.5, 0)


def _ratio(parts: Floats, wholes: Floats) -> Floats:
    return parts / np.where(wholes > 1e-14, wholes, np.nan)[:, None]
