"""The generalised graded unfolding model, and the monotone model that it is set against."""

from dataclasses import dataclass

import numpy as np

from ..moments import unit_totals
from ..scaling.principal import correspondence, pca
from ..silhouette import evenly_chosen
from ..types import AnalysisError, Flags, Floats, Ints
from ..work import Progress
from .curves import ggum, mean_answers, normalised, partial_credit, probabilities
from .likelihood import NODES, PLANE, Likelihood, Model


@dataclass(frozen=True)
class ItemFit:
    likelihood: Likelihood
    parameters: Floats  # (items, parameters), padded
    log_likelihood: float

    @property
    def model(self) -> Model:
        return self.likelihood.model

    @property
    def count(self) -> int:
        return int(self.model.free.sum())

    @property
    def bic(self) -> float:
        return float(self.count * np.log(len(self.likelihood.weights)) - 2 * self.log_likelihood)

    @property
    def on_bound(self) -> Flags:
        near = np.minimum(self.parameters - self.model.lower, self.model.upper - self.parameters) < 1e-6
        return (near & self.model.free).sum(axis=1) > 0

    def expected(self, theta: Floats) -> Floats:
        """Each item's mean answer at these positions."""
        return mean_answers(probabilities(self.model.curves, self.parameters, self.model.highest, theta))

    def observed(self, progress: Progress, fewest: float = 4) -> Floats:
        """Items × nodes: the mean answer, with people spread over the nodes by their posteriors; NaN for too few."""
        logs, _ = normalised(self.model.curves, self.parameters, self.model.highest, NODES)
        counts = self.likelihood.expected_counts(logs, progress)[1]
        people = counts.sum(axis=1)
        return mean_answers(counts) / np.where(people >= fewest, people, np.nan)

    def positions(self) -> tuple[Floats, Floats]:
        """Each person's posterior mean and SD."""
        powers = np.column_stack([NODES, NODES**2])
        mean, square = np.vstack([part @ powers for part in self.likelihood.posteriors(self.parameters)]).T
        return mean, np.sqrt(np.maximum(square - mean**2, 0))

    def standard_errors(self, units: Ints | None, progress: Progress) -> Floats:
        """Item by item, from people's gradients; a sandwich, so that weights and sampling units count."""
        posterior, weights = np.vstack(list(self.likelihood.posteriors(self.parameters))), self.likelihood.weights
        errors = np.full(self.parameters.shape, np.nan)
        for item, free in enumerate(self.model.free):
            progress.check()
            scores = self.likelihood.scores(self.parameters, item, posterior)
            information = (scores.T * weights) @ scores
            bread = np.linalg.inv(information + 1e-12 * (np.trace(information) + 1) * np.eye(len(information)))
            errors[item, free] = np.sqrt((unit_totals(scores * weights[:, None] @ bread, units) ** 2).sum(axis=0))
        return errors


def first_ca_axis(ratings: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """People's principal and items' standard coordinates. Gaps get the item's mean; an all-zero row gets NaN."""
    filled = gaps_filled(ratings, weights)
    kept = np.flatnonzero(filled.any(axis=1))
    if len(kept) < 2:
        raise AnalysisError("Hardly anybody agrees with any item. Check which end of the codes means agreement.")
    principal = correspondence(filled[kept], weights[kept], np.arange(len(kept)), 1)
    people = np.full(len(ratings), np.nan)
    people[kept] = principal.rows[:, 0]
    return people, principal.columns[:, 0] / principal.spread


def gaps_filled(ratings: Floats, weights: Floats) -> Floats:
    absent = np.isnan(ratings)
    return np.where(absent, weights @ np.nan_to_num(ratings) / np.maximum(weights @ ~absent, 1e-300), ratings)


def fit_ggum(ratings: Floats, highest: Ints, weights: Floats, left: int | None, progress: Progress) -> ItemFit:
    """The item `left` ends up with a negative δ; with none, δ rises along the list of items."""
    steps = np.arange(1, highest.max() + 1)
    free = np.column_stack([np.ones((len(highest), 2), bool), steps <= highest[:, None]])
    bounds = np.array([(0.1, 10), (-10, 10), *[(-10, 0)] * len(steps)]).T
    likelihood = Likelihood(Model(ggum, highest, free, bounds[0], bounds[1], NODES), ratings, weights)
    progress.check()
    some = evenly_chosen(len(ratings), 50_000)
    delta = first_ca_axis(ratings[some], weights[some])[1]
    tau = -1.5 * (highest[:, None] + 1 - steps) / highest[:, None]
    starts = [np.column_stack([np.ones(len(delta)), stretch * delta, tau]) for stretch in (1, 2, 3)]
    best = likelihood.maximum(starts, progress, "Fitting the unfolding model")
    parameters, delta = best.parameters, best.parameters[:, 1]
    if (delta[left] if left is not None else -np.cov(delta, np.arange(len(delta)))[0, 1]) > 0:
        parameters[:, 1] *= -1
    return ItemFit(likelihood, parameters, best.log_likelihood)


def fit_monotone(ratings: Floats, highest: Ints, weights: Floats, traits: int, progress: Progress) -> ItemFit:
    """With one trait or two."""
    free = np.arange(highest.max() + traits) < highest[:, None] + traits
    limits = np.repeat([10.0, 100.0], [traits, highest.max()])
    model = Model(partial_credit, highest, free, -limits, limits, NODES if traits == 1 else PLANE)
    loadings, start = pca(gaps_filled(ratings, weights), weights, np.arange(len(ratings)), traits).loadings, 0.0 * free
    start[:, : loadings.shape[1]] = 2 * loadings / np.sqrt(highest[:, None])
    likelihood = Likelihood(model, ratings, weights)
    best = likelihood.maximum([start], progress, "Fitting the monotone model")
    return ItemFit(likelihood, best.parameters, best.log_likelihood)
