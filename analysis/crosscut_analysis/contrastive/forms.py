"""How each form of the method centres and scales the two groups."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..moments import Moments
from ..scaling.principal import inverse_root
from ..types import Flags, Floats, Ints, Precision


@dataclass(frozen=True, eq=False)
class Scaling:
    """A group's rows become (x − centre)·diag(scale). A scale of 0 makes the column passive."""

    centre: Floats
    scale: Floats

    def scatter(self, rows: Moments, columns: Ints, precision: Precision = np.float64) -> Floats:
        """The covariances of these columns, once scaled."""
        scale, scatter = self.scale[columns], rows.products.take(columns, 0).take(columns, 1)
        mean = rows.mean[columns]
        scatter -= rows.sums[columns, None] * mean
        scatter, scale = scatter.astype(precision, copy=False), (scale / np.sqrt(rows.weight)).astype(precision)
        scatter *= scale[:, None] * scale
        return scatter


class Form(Protocol):
    @property
    def as_published(self) -> bool: ...

    def scalings(self, target: Moments, background: Moments) -> tuple[Scaling, Scaling]: ...

    def background_factor(self, target: Moments, background: Moments) -> float:
        """r in S_T − α·r·S_B."""


@dataclass(frozen=True)
class CategoryForm:
    """Contrastive MCA, on the moments of an `IndicatorTable`."""

    variables: int
    passive: Flags  # (K,) categories that never shape the axes
    rare: float = 0.02
    as_published: bool = False

    def scalings(self, target: Moments, background: Moments) -> tuple[Scaling, Scaling]:
        if self.as_published:
            origin = np.zeros_like(target.sums)
            return Scaling(origin, self._scale(target, 0)), Scaling(origin, self._scale(background, 0))
        shared = Scaling(target.mean, self._scale(target, self.rare))
        return shared, shared

    def background_factor(self, target: Moments, background: Moments) -> float:
        return target.rows / background.rows if self.as_published else 1.0

    def _scale(self, group: Moments, rare: float) -> Floats:
        masses = group.mean
        # Rounding must not decide the fate of a category that has exactly the threshold's share.
        active = (masses > 0) & (masses * self.variables >= rare * (1 - 1e-6)) & ~self.passive
        return inverse_root(masses, active)


@dataclass(frozen=True)
class NumberForm:
    """Contrastive PCA. The published form standardises each group by its own mean and SD."""

    as_published: bool = False

    def scalings(self, target: Moments, background: Moments) -> tuple[Scaling, Scaling]:
        by_target = _standardise(target)
        return by_target, _standardise(background) if self.as_published else by_target

    def background_factor(self, target: Moments, background: Moments) -> float:
        return 1.0


def _standardise(group: Moments) -> Scaling:
    variances = np.diag(group.covariance)
    varies = variances > 1e-12 * np.diag(group.products) / group.weight
    return Scaling(group.mean, inverse_root(variances, varies))
