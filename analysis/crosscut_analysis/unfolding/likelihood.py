"""The marginal likelihood of ratings under a model of standard normal traits, and its maximum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..silhouette import evenly_chosen
from ..types import Flags, Floats, Ints
from ..work import Progress
from .curves import Curves, normalised

NODES = np.linspace(-4, 4, 30)
_GRID = np.reshape(np.meshgrid(*[np.linspace(-3.3, 3.3, 13)] * 2), (2, -1))
PLANE = _GRID[:, np.hypot(*_GRID) < 3.4]  # the nodes for two traits
_CHUNK = 4000  # people; more would fall out of the processor's cache
_MOST_STEPS = 400


@dataclass(frozen=True)
class Model:
    curves: Curves
    highest: Ints  # (items,)
    free: Flags  # (items, parameters); the rest is padding
    lower: Floats  # (parameters,)
    upper: Floats
    nodes: Floats


@dataclass(frozen=True)
class Maximum:
    parameters: Floats
    log_likelihood: float


class Likelihood:
    def __init__(self, model: Model, ratings: Floats, weights: Floats) -> None:
        """`ratings` are people × items, from 0, with NaN for missing."""
        self.model, self.ratings, self.weights = model, ratings, weights
        density = np.exp(-(np.atleast_2d(model.nodes) ** 2).sum(axis=0) / 2)
        self._log_prior = np.log(density / density.sum())
        self._chunks = [slice(start, start + _CHUNK) for start in range(0, len(ratings), _CHUNK)]
        # Each chunk's answers are coded when first needed, in a worker that can be cancelled.
        self._chosen = cache(lambda place: _indicator(ratings[place * _CHUNK :][:_CHUNK], int(model.highest.max()) + 1))

    def maximum(self, starts: Sequence[Floats], progress: Progress, activity: str) -> Maximum:
        """The starts compete on a sample of a large survey, and the winner is finished on everyone."""
        some = evenly_chosen(len(self.ratings), _CHUNK)
        sample = self if len(self._chunks) == 1 else Likelihood(self.model, self.ratings[some], self.weights[some])
        found = progress.map(activity, lambda start: sample._climb(start, sample, progress.alone()), starts)
        best = max(found, key=lambda one: one.log_likelihood)
        return best if sample is self else self._climb(best.parameters, sample, progress)

    def posteriors(self, parameters: Floats) -> Iterator[Floats]:
        """People × nodes, a chunk at a time."""
        logs, _ = self._logs(parameters)
        return (self._posterior(place, logs)[1] for place in range(len(self._chunks)))

    def expected_counts(self, logs: Floats, progress: Progress) -> tuple[float, Floats]:
        """The log-likelihood, and items × answers × nodes."""

        def part(place: int) -> tuple[float, Floats]:
            (own, posterior), weights = self._posterior(place, logs), self.weights[self._chunks[place]]
            return float(weights @ own), self._chosen(place).T @ (posterior * weights[:, None])

        parts = progress.each(part, range(len(self._chunks)))
        return float(sum(value for value, _ in parts)), np.reshape(sum(counts for _, counts in parts), logs.shape)

    def scores(self, parameters: Floats, item: int, posterior: Floats) -> Floats:
        """Each person's gradient for one item's parameters."""
        own = slice(item, item + 1)
        [slopes] = normalised(self.model.curves, parameters[own], self.model.highest[own], self.model.nodes)[1]
        scores = np.zeros((len(posterior), parameters.shape[1]))
        for answer, slope in enumerate(slopes):
            gave = self.ratings[:, item] == answer
            scores[gave] = posterior[gave] @ slope
        return scores[:, self.model.free[item]]

    def _logs(self, parameters: Floats) -> tuple[Floats, Floats]:
        return normalised(self.model.curves, parameters, self.model.highest, self.model.nodes)

    def _posterior(self, place: int, logs: Floats) -> tuple[Floats, Floats]:
        joint = self._chosen(place) @ logs.reshape(-1, logs.shape[-1])
        joint += self._log_prior
        top = joint.max(axis=1, keepdims=True)
        joint -= top
        np.exp(np.maximum(joint, -80, out=joint), out=joint)  # smaller numbers only slow the arithmetic down
        total = joint.sum(axis=1, keepdims=True)
        return (top + np.log(total))[:, 0], joint / total

    def _information(self, parameters: Floats) -> Floats:
        """For one unit of weight, from the outer product of people's gradients."""
        posterior = np.vstack(list(self.posteriors(parameters)))
        scores = np.hstack([self.scores(parameters, item, posterior) for item in range(len(parameters))])
        return (scores.T * self.weights) @ scores / self.weights.sum()

    def _climb(self, start: Floats, sample: "Likelihood", progress: Progress) -> Maximum:
        """BFGS inside the bounds. Its curvature is now and then set afresh from the sample's information."""
        model, free = self.model, self.model.free
        lower, upper = (np.broadcast_to(bound, free.shape)[free] for bound in (model.lower, model.upper))

        def padded(point: Floats) -> Floats:
            parameters = np.zeros(free.shape)
            parameters[free] = point
            return parameters

        def evaluate(point: Floats) -> tuple[float, Floats]:
            logs, slopes = self._logs(padded(point))
            value, counts = self.expected_counts(logs, progress)
            return value, np.einsum("jzf,jzfp->jp", counts, slopes)[free]

        point, idle = np.clip(start[free], lower, upper), 0
        value, gradient = evaluate(point)
        for step in range(_MOST_STEPS):
            if step in (0, 4, 10) or idle == 2:
                curvature = self.weights.sum() * sample._information(padded(point))
                curvature += np.diag(0.02 * np.diag(curvature) * (step < 10) + 0.01)
            moving = ~(((point <= lower) & (gradient < 0)) | ((point >= upper) & (gradient > 0)))
            direction = np.zeros(len(point))
            direction[moving] = np.linalg.solve(curvature[np.ix_(moving, moving)], gradient[moving])
            direction /= max(np.abs(direction).max(), 1)
            for length in 0.4 ** np.arange(12):
                trial = np.clip(point + length * direction, lower, upper)
                reached, new_gradient = evaluate(trial)
                if reached > value - 1e-12 * abs(value):
                    break
            idle = idle + 1 if reached - value < max(1e-4, 1e-9 * abs(value)) else 0
            if reached > value:
                moved, turned = trial - point, gradient - new_gradient
                pushed = curvature @ moved
                if moved @ turned > 1e-3 * (bend := moved @ pushed) > 0:
                    curvature += np.outer(turned, turned) / (moved @ turned) - np.outer(pushed, pushed) / bend
                point, value, gradient = trial, reached, new_gradient
            if idle == 4:
                break
        return Maximum(padded(point), value)


def _indicator(ratings: Floats, answers: int) -> Any:
    from scipy.sparse import csr_array

    given = ~np.isnan(ratings)
    columns = (ratings + answers * np.arange(ratings.shape[1]))[given].astype(np.int32)
    starts = np.append(0, given.sum(axis=1).cumsum()).astype(np.int32)
    return csr_array((np.ones(len(columns)), columns, starts), (len(ratings), answers * ratings.shape[1]))
