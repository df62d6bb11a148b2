"""One Markov chain of Quinn's (2004) factor model for ordinal and continuous items.

Besides the Gibbs steps it moves along the directions in which the likelihood is flat or nearly so: the factors'
location and scale, and each ordinal item's scale (Liu and Sabatti 2000). The factors' rotation is left free.
"""

import numpy as np

from ..types import Floats, Ints
from ..work import Progress

PRIOR_PRECISION = 0.25  # of loadings and intercepts
_VARIANCE_PRIOR = 0.001
_CELLS_AT_ONCE = 100_000  # more would fall out of the processor's cache
_FAR = 40.0  # stands for an infinite cut


class Chain:
    """Arrays have items first and people last. The ordinal items come before the continuous ones."""

    def __init__(self, codes: Ints, numbers: Floats, factors: int, random: np.random.Generator) -> None:
        """`codes` count from 0, with −1 for missing; `numbers` are standardised, with NaN."""
        from scipy.special import ndtri

        self._random, self._ordinal = random, len(codes)
        self._numbers, self._skipped = np.nan_to_num(numbers), np.isnan(numbers)
        items, people = len(codes) + len(numbers), codes.shape[1]
        self.sizes = codes.max(axis=1, initial=0) + 1
        width = int(self.sizes.max(initial=2)) + 1
        counts = np.array([np.bincount(own[own >= 0], minlength=width - 1) for own in codes]).reshape(-1, width - 1)
        self.free = (np.arange(width) >= 2) & (np.arange(width) < self.sizes[:, None])
        quantiles = 1.25 * ndtri(np.clip(counts.cumsum(axis=1) / counts.sum(axis=1, keepdims=True), 1e-9, 1 - 1e-9))
        self.cuts = np.where(self.free, np.pad(quantiles - quantiles[:, :1], ((0, 0), (1, 0))), _FAR)
        self.cuts[:, :2] = -_FAR, 0
        # A cut's proposals are as wide as the gap below it is uncertain.
        self._widths = np.pad(np.diff(self.cuts, axis=1) / np.sqrt(np.maximum(counts, 1)), ((0, 0), (1, 0))) * self.free
        self._tuning = np.ones(len(codes))
        self._below, self._above = np.maximum(codes, 0), np.where(codes < 0, width - 1, codes + 1)

        self.intercepts = np.append(-quantiles[:, 0], np.zeros(len(numbers)))
        self.loadings = random.normal(0, 0.3, (items, factors))
        self.scores = random.normal(size=(factors, people))
        self.variances = np.ones(items)

    def advance(self, progress: Progress, tuning_rate: float = 0) -> None:
        def expected(items: slice) -> Floats:
            return self.loadings[items] @ self.scores + self.intercepts[items, None]

        rest, people = slice(self._ordinal, None), self.scores.shape[1]
        noise = self._random.normal(size=self._numbers.shape) * np.sqrt(self.variances[rest, None])
        latent, step = np.empty((len(self.loadings), people)), max(_CELLS_AT_ONCE // people, 1)
        latent[rest] = np.where(self._skipped, expected(rest) + noise, self._numbers)
        for start in range(0, self._ordinal, step):
            progress.check()
            items = slice(start, min(start + step, self._ordinal))
            latent[items] = self._ordinal_latents(items, expected(items), tuning_rate)
        self._draw_scores(latent)
        self._draw_items(latent)
        self._move_factors()

    def _ordinal_latents(self, items: slice, expected: Floats, tuning_rate: float) -> Floats:
        """A Metropolis step for the cuts with the latent answers integrated out, then those answers given the cuts."""
        from scipy.special import ndtr, ndtri

        cuts, free = self.cuts[items], self.free[items]
        first = np.arange(0, cuts.size, cuts.shape[1])[:, None]
        below, above = first + self._below[items], first + self._above[items]
        # Intervals in the upper tail are mirrored into the lower one, where probabilities keep their precision.
        mirror = np.where(cuts.take(below) + cuts.take(above) > 2 * expected, -1.0, 1.0)

        def ends(cuts: Floats) -> tuple[Floats, Floats, Floats]:
            low, high = (ndtr((cuts.take(place) - expected) * mirror) for place in (below, above))
            return low, high, np.log(np.abs(high - low) + 1e-300).sum(axis=1)

        jumps = (self._random.normal(size=cuts.shape) * self._widths[items]).cumsum(axis=1) * self._tuning[items, None]
        proposal = cuts + jumps * free
        (low, high, likelihood), (new_low, new_high, new_likelihood) = ends(cuts), ends(proposal)
        ordered = ((np.diff(proposal, axis=1) > 0) | ~free[:, 1:]).all(axis=1)
        accepted = ordered & (new_likelihood - likelihood > -self._random.exponential(size=len(ordered)))
        self._tuning[items] *= np.exp(tuning_rate * (accepted - 0.35) * free.any(axis=1))
        cuts[accepted], low[accepted], high[accepted] = proposal[accepted], new_low[accepted], new_high[accepted]
        return expected + mirror * ndtri(
            np.clip(low + self._random.random(low.shape) * (high - low), 1e-300, 1 - 1e-16)
        )

    def _draw_scores(self, latent: Floats) -> None:
        pull = self.loadings.T / self.variances
        covariance = np.linalg.inv(np.eye(len(pull)) + pull @ self.loadings)
        noise = np.linalg.cholesky(covariance) @ self._random.normal(size=self.scores.shape)
        self.scores = covariance @ (pull @ latent - (pull @ self.intercepts)[:, None]) + noise

    def _draw_items(self, latent: Floats) -> None:
        random, people = self._random, latent.shape[1]
        design = np.vstack([np.ones(people), self.scores])
        gram, moments = design @ design.T, latent @ design.T
        used = np.ones_like(moments)
        used[self._ordinal :, 0] = 0  # continuous items have no intercept
        precision = gram * used[:, :, None] * used[:, None] / self.variances[:, None, None] + PRIOR_PRECISION * np.eye(
            len(gram)
        )
        noise = np.linalg.cholesky(precision) @ random.normal(size=(*moments.shape, 1))
        drawn = np.linalg.solve(precision, (moments / self.variances[:, None])[..., None] + noise)[..., 0] * used
        errors = np.einsum("ij,ij->i", latent, latent) + ((drawn @ gram - 2 * moments) * drawn).sum(axis=1)

        ordinal, rest = slice(self._ordinal), slice(self._ordinal, None)
        self.variances[rest] = (_VARIANCE_PRIOR + errors[rest]) / random.chisquare(
            _VARIANCE_PRIOR + people, len(self._numbers)
        )
        stretched = people + len(gram) + self.free.sum(axis=1)
        stretch = np.sqrt(
            random.chisquare(stretched) / (errors[ordinal] + PRIOR_PRECISION * (drawn[ordinal] ** 2).sum(axis=1))
        )
        drawn[ordinal] *= stretch[:, None]
        self.cuts = np.where(self.free, self.cuts * stretch[:, None], self.cuts)
        self.intercepts, self.loadings = drawn[:, 0], drawn[:, 1:]

    def _move_factors(self) -> None:
        random, (factors, people), loadings, scores = self._random, self.scores.shape, self.loadings, self.scores
        for one in range(factors):
            own = loadings[:, one]
            if not len(self._numbers):  # continuous items have no intercept to take up a shift
                precision = people + PRIOR_PRECISION * own @ own
                shift = random.normal(
                    (PRIOR_PRECISION * own @ self.intercepts - scores[one].sum()) / precision, precision**-0.5
                )
                scores[one] += shift
                self.intercepts -= shift * own
            for other in set(range(factors)) - {one}:
                precision = scores[other] @ scores[other] + PRIOR_PRECISION * own @ own
                mean = (PRIOR_PRECISION * own @ loadings[:, other] - scores[one] @ scores[other]) / precision
                shear = random.normal(mean, precision**-0.5)
                scores[one] += shear * scores[other]
                loadings[:, other] -= shear * own
            if people > len(own):
                square = random.chisquare(people - len(own)) / (scores[one] @ scores[one])
                if PRIOR_PRECISION * (own @ own) * (1 - 1 / square) / 2 > -random.exponential():
                    scores[one] *= np.sqrt(square)
                    own /= np.sqrt(square)
