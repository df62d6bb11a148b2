"""One step of EM, for a batch of starts.

A start is a K × (categories + 2) array: each component's answer shares, its mixing share, and the intraclass
correlation that all share. It holds their square roots, so that wherever acceleration leaps is a valid mixture.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..types import Floats, Precision
from ..work import Progress
from .counts import Counts

_FLOOR = 1e-12
CORRELATION_LIMITS = (1e-5, 0.8)


@dataclass(frozen=True)
class Mixture:
    """`varied` makes components Dirichlet-multinomial, so that the units of a cluster may differ."""

    counts: Counts
    varied: bool = False
    pruning: bool = False  # EM-MML's update of the mixing shares, and its message length as the loss
    precision: Precision = np.float64

    def random_starts(self, starts: int, components: int, random: np.random.Generator) -> Floats:
        """Each component begins near one unit."""
        counts = self.counts
        rows = random.choice(len(counts.table), (starts, components), p=counts.weights / counts.units)
        near = counts.table[rows] + 2 * counts.margins * random.uniform(0.7, 1.3, (*rows.shape, len(counts.margins)))
        rest = np.broadcast_to([1 / components, 0.003], (*rows.shape, 2))
        return np.sqrt(np.concatenate([counts.shares(near), rest], axis=-1))

    def unpack(self, roots: Floats) -> tuple[Floats, Floats, Floats]:
        """Answer shares (S, K, categories), mixing shares (S, K) and correlations (S,)."""
        squares = roots**2 + _FLOOR
        mixing = squares[..., -2]
        correlation = np.clip(squares[:, 0, -1], *CORRELATION_LIMITS)
        return self.counts.shares(squares[..., :-2]), mixing / mixing.sum(axis=-1, keepdims=True), correlation

    def step(self, progress: Progress, roots: Floats) -> tuple[Floats, Floats]:
        """The next parameters and the loss. A start in which a component is dying stays, with an infinite loss."""
        shares, mixing, correlation = self.unpack(roots)
        weigh = self._weigher(shares, mixing, correlation)

        def totals(rows: slice) -> tuple[Floats, ...]:
            table, weights = self.counts.chunk(rows, self.precision)
            posterior, log_density = weigh(table)
            posterior *= weights.astype(self.precision)
            common = log_density @ weights, posterior.sum(axis=-1)
            if self.varied:
                return *common, *self._dirichlet_terms(table, weights, posterior, shares, correlation)
            return *common, (posterior.reshape(-1, len(table)) @ table).reshape(shares.shape)

        parts = progress.each(totals, self.counts.parts)
        likelihood, sizes, expected, *fisher = (np.sum(one, axis=0, dtype=float) for one in zip(*parts, strict=True))
        if self.varied:  # Fisher scoring, since the usual fixed point crawls when units hardly differ
            score, information = fisher
            correlation = np.clip(correlation + score / (information + 1e-9), correlation / 3, correlation * 3)
        loss = -likelihood
        if self.pruning:
            loss = loss + self.code_length(mixing)
            if mixing.shape[1] > 1:
                sizes -= self.counts.free_parameters / 2
                loss[(sizes <= 0).any(axis=1)] = np.inf
                sizes = np.maximum(sizes, _FLOOR)
        following = np.empty_like(roots)
        following[..., :-2] = self.counts.shares(expected + _FLOOR)
        following[..., -2] = sizes / sizes.sum(axis=-1, keepdims=True)
        following[..., -1] = np.clip(correlation, *CORRELATION_LIMITS)[:, None]
        return np.where(np.isfinite(loss)[:, None, None], np.sqrt(following), roots), loss

    def code_length(self, mixing: Floats) -> Floats:
        """The part of the message that states the parameters."""
        units, each, components = self.counts.units, self.counts.free_parameters, mixing.shape[-1]
        stated = components + self.varied
        return (
            each / 2 * np.log(units * mixing / 12).sum(axis=-1)
            + (stated * np.log(units / 12) + components * each + stated) / 2
        )

    def posteriors(self, roots: Floats) -> tuple[Floats, Floats]:
        """Each row's memberships (S, K, rows), and the log-likelihoods (S,)."""
        weigh = self._weigher(*self.unpack(roots))
        parts = (weigh(self.counts.chunk(rows, self.precision)[0]) for rows in self.counts.parts)
        posterior, log_density = (np.concatenate(one, axis=-1) for one in zip(*parts, strict=True))
        return posterior, log_density @ self.counts.weights

    def _weigher(
        self, shares: Floats, mixing: Floats, correlation: Floats
    ) -> Callable[[Floats], tuple[Floats, Floats]]:
        """A function that gives some rows' memberships (S, K, rows) and log-densities (S, rows)."""
        logs = np.log(shares).astype(self.precision).reshape(-1, shares.shape[-1])

        def weigh(table: Floats) -> tuple[Floats, Floats]:
            if self.varied:
                joint = self._dirichlet_density(table, shares, 1 / correlation - 1)
            else:
                joint = (logs @ table.T).reshape(*mixing.shape, -1)
            joint += np.log(mixing).astype(self.precision)[..., None]
            highest = joint.max(axis=1, keepdims=True)
            joint -= highest
            np.exp(np.maximum(joint, -50, out=joint), out=joint)  # any lower, and denormal numbers slow BLAS down
            total = joint.sum(axis=1, keepdims=True)
            joint /= total
            return joint, (highest + np.log(total))[:, 0]

        return weigh

    def _dirichlet_density(self, table: Floats, shares: Floats, concentration: Floats) -> Floats:
        from scipy.special import gammaln

        whole, parts = concentration[:, None, None], concentration[:, None, None] * shares
        by_variable = (gammaln(whole) - gammaln(whole + self.counts.totals(table))).sum(axis=-1)
        by_answer = [[gammaln(table + part).sum(axis=-1) for part in start] for start in parts]
        return np.array(by_answer) - gammaln(parts).sum(axis=-1, keepdims=True) + by_variable[:, None]

    def _dirichlet_terms(
        self, table: Floats, weights: Floats, posterior: Floats, shares: Floats, correlation: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Minka's fixed-point counts for the means, and the score and information of the correlation."""
        from scipy.special import digamma

        concentration, totals = 1 / correlation - 1, self.counts.totals(table)
        whole = concentration[:, None, None]
        parts, pull = whole * shares, np.zeros_like(shares)
        for place in np.ndindex(shares.shape[:2]):
            near = posterior[place] > 1e-9  # most units have no part in most clusters
            pull[place] = posterior[place][near] @ (digamma(table[near] + parts[place]) - digamma(parts[place]))
        pull *= parts
        slope = (
            pull.sum(axis=(1, 2)) / concentration - (digamma(whole + totals) - digamma(whole)).sum(axis=-1) @ weights
        )
        others = np.maximum(totals - 1, 0)
        curvature = (others / (1 + others * correlation[:, None, None])) ** 2 @ (np.array(self.counts.sizes) - 1)
        return pull, -slope / correlation**2, curvature @ weights / 2
