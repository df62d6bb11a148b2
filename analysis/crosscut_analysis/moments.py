"""Weighted first and second moments, kept as sums so that those of separate groups of rows add up."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .types import Floats, Ints


@dataclass(frozen=True)
class Moments:
    rows: int
    weight: float
    sums: Floats  # (K,)
    products: Floats  # (K, K)

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(
            self.rows + other.rows, self.weight + other.weight, self.sums + other.sums, self.products + other.products
        )

    def __sub__(self, other: "Moments") -> "Moments":
        products = self.products - other.products
        left = np.diag(products) > 1e-12 * np.diag(self.products)  # rounding must not leave a trace of a category
        products[~left] = products[:, ~left] = 0
        return Moments(self.rows - other.rows, self.weight - other.weight, (self.sums - other.sums) * left, products)

    @property
    def mean(self) -> Floats:
        return self.sums / self.weight

    @property
    def covariance(self) -> Floats:
        covariance = self.products * (1 / self.weight)
        covariance -= self.mean[:, None] * self.mean
        return covariance


class Table(Protocol):
    """An n × K table that need not be stored as one."""

    def moments(self, weights: Floats, rows: Ints) -> Moments:
        """The moments of some rows; `weights` covers all n."""

    def project(self, centre: Floats, directions: Floats) -> Floats:
        """(table − centre) times K × d directions."""

    def squared_distances(self, centre: Floats, scale: Floats) -> Floats:
        """Of each row from the centre, once the columns are scaled."""


@dataclass(frozen=True)
class NumberTable:
    values: Floats  # (n, K), roughly centred so that the sums of squares keep their precision

    def moments(self, weights: Floats, rows: Ints) -> Moments:
        values, weights = self.values[rows], weights[rows]
        return Moments(len(rows), float(weights.sum()), weights @ values, (values.T * weights) @ values)

    def project(self, centre: Floats, directions: Floats) -> Floats:
        return self.values @ directions - centre @ directions

    def squared_distances(self, centre: Floats, scale: Floats) -> Floats:
        return (self.values - centre) ** 2 @ scale**2


def group_means(codes: Ints, size: int, weights: Floats, coordinates: Floats) -> Floats:
    """The weighted mean of n × d coordinates for each code below `size`; NaN where nobody has the code."""
    codes = codes.astype(np.intp, copy=False)
    totals = np.bincount(codes, weights, size)[:, None]
    sums = np.column_stack([np.bincount(codes, weights * axis, size) for axis in coordinates.T])
    return np.divide(sums, totals, out=np.full_like(sums, np.nan), where=totals > 0)


def unit_totals(influence: Floats, units: Ints | None) -> Floats:
    """Rows × terms, summed within sampling units where there are any."""
    return influence if units is None else np.column_stack([np.bincount(units, column) for column in influence.T])


def correlations(columns: Floats, weights: Floats | None = None) -> Floats:
    """0 for a column that is constant."""
    centred = columns - np.average(columns, 0, weights)
    products = (centred.T if weights is None else centred.T * weights) @ centred
    spread = np.sqrt(np.maximum(np.diag(products), 1e-300))
    return products / spread / spread[:, None]
