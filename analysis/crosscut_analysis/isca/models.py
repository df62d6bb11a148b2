"""The outcome model in every cluster and draw, with standard errors that hold the sampling variance."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..moments import unit_totals
from ..types import AnalysisError, Floats, Ints
from ..work import Progress
from .draws import over_draws, sums_by_cluster
from .sweep import solve

_MOST_PRODUCTS = 60_000_000


@dataclass(frozen=True)
class Estimates:
    estimate: Floats
    std_error: Floats
    freedom: float

    @property
    def p_value(self) -> Floats:
        return _p_values(self.estimate, self.std_error, self.freedom)

    @property
    def margin(self) -> Floats:
        """Half the width of the 95% interval."""
        from scipy.special import stdtrit

        return stdtrit(self.freedom, 0.975) * self.std_error


@dataclass(frozen=True)
class Models:
    """Arrays are (1 + C) × terms: first the pooled model, then the clusters."""

    estimates: Estimates
    between_draw_sd: Floats
    mean_p_value: Floats
    failed_draws: Ints  # in which the term could not be estimated
    adjusted_r2: Floats  # (1 + C,)
    pairs: list[tuple[int, int]]  # of clusters, counted from 1
    differences: Estimates  # pairs × terms


def fit_models(
    design: Floats,
    outcome: Floats,
    weights: Floats,
    units: Ints | None,
    memberships: Floats,
    assignments: Ints,
    classical_pooled: bool,
    progress: Progress,
) -> Models:
    """`design` is rows × terms, with the intercept first."""
    (rows, terms), clusters, draws = design.shape, len(memberships), assignments.shape[1]
    if clusters * draws * terms**2 > _MOST_PRODUCTS:
        raise AnalysisError(f"{terms} terms in {clusters} clusters and {draws:,} draws are too many. Use fewer of one.")
    freedom = rows - terms if units is None else min(len(np.unique(units)) - 1, rows - terms)
    if freedom < 1:
        raise AnalysisError(
            f"A model with {terms} terms needs more respondents than that, in at least two sampling units. Use fewer "
            "predictors, or more rows."
        )
    both = np.column_stack([design, outcome])
    first, second = np.triu_indices(terms + 1)

    def products(chunk: Ints) -> Floats:
        some = both[chunk]
        return np.column_stack([np.ones(len(chunk)), (some * weights[chunk, None])[:, first] * some[:, second]])

    sums = sums_by_cluster(assignments, clusters, products, 1 + len(first), progress)
    place = np.zeros((terms + 1, terms + 1), int)
    place[first, second] = place[second, first] = 1 + np.arange(len(first))
    pooled = sums[:, :1].sum(axis=0, keepdims=True)
    [[pooled_estimate]], [[pooled_error]], pooled_p, pooled_r2 = _classical(pooled[..., place], pooled[..., 0])
    fits = progress.map("Fitting the models", lambda own: _classical(own[..., place], own[..., 0]), list(sums))
    coefficients, _, p_values, r2 = (np.array(part) for part in zip(*fits, strict=True))

    influences = [_influence(both, weights * share, units) for share in (np.ones(rows), *memberships)]
    mean, between, counted = over_draws(coefficients)
    sampling = np.array([(influence**2).sum(axis=0) for influence in influences])
    errors = np.sqrt(sampling[1:] + between**2 / np.maximum(counted, 1))
    pooled_error = pooled_error if classical_pooled else np.sqrt(sampling[0])

    # Clusters share people, so a difference needs each person's influence on both.
    pairs = list(combinations(range(1, clusters + 1), 2))
    _, gap_between, gap_counted = over_draws(np.array([coefficients[a - 1] - coefficients[b - 1] for a, b in pairs]))
    gap_sampling = np.array([((influences[a] - influences[b]) ** 2).sum(axis=0) for a, b in pairs])
    gaps = np.array([mean[a - 1] - mean[b - 1] for a, b in pairs])
    return Models(
        Estimates(np.vstack([pooled_estimate, mean]), np.vstack([pooled_error, errors]), freedom),
        np.vstack([np.full(terms, np.nan), between]),
        np.vstack([pooled_p[0], over_draws(p_values)[0]]),
        np.vstack([np.zeros(terms, int), draws - counted]),
        np.append(pooled_r2, over_draws(r2)[0]),
        pairs,
        Estimates(gaps, np.sqrt(gap_sampling + gap_between**2 / np.maximum(gap_counted, 1)), freedom),
    )


def _classical(products: Floats, people: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Coefficients, their textbook errors and p-values, and adjusted R²; NaN where they cannot be had."""
    solved = solve(products)
    freedom = np.where(people > solved.rank, people - solved.rank, np.nan)
    coefficients = np.where(solved.estimable, solved.coefficients, np.nan)
    variance = solved.residual / freedom
    errors = np.sqrt(np.einsum("...jj->...j", solved.inverse) * variance[..., None])
    with np.errstate(divide="ignore", invalid="ignore"):
        total = products[..., -1, -1] - products[..., 0, -1] ** 2 / products[..., 0, 0]
        r2 = np.where(total > 1e-12 * products[..., -1, -1], 1 - variance / (total / (people - 1)), np.nan)
    return coefficients, errors, _p_values(coefficients, errors, freedom[..., None]), r2


def _influence(both: Floats, weights: Floats, units: Ints | None) -> Floats:
    """Each unit's pull on the coefficients of the fit with these weights, which the mean over draws approaches."""
    solved = solve((both.T * weights) @ both)
    residuals = both[:, -1] - both[:, :-1] @ solved.coefficients
    return unit_totals((both[:, :-1] * (weights * residuals)[:, None]) @ solved.inverse, units)


def _p_values(estimates: Floats, errors: Floats, freedom: Floats | float) -> Floats:
    from scipy.special import stdtr

    with np.errstate(divide="ignore", invalid="ignore"):
        return 2 * stdtr(freedom, -np.abs(estimates / errors))
