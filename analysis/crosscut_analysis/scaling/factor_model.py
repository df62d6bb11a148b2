"""Bayesian mixed factor analysis: several chains, identified afterwards, and their diagnostics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..silhouette import evenly_chosen
from ..types import Floats, Ints
from ..work import Progress
from .factor_chain import Chain


@dataclass(frozen=True)
class Posterior:
    parameters: list[tuple[int, str, int]]  # item, kind (loading, intercept, cut or variance), and which of its kind
    draws: Floats  # (chains, draws, parameters)
    mean: Floats
    sd: Floats
    effective_size: Floats
    r_hat: Floats
    loadings: Floats  # (items, factors) their means
    scores: Floats  # (n, factors)
    score_sd: Floats


def choose_anchors(values: Floats, factors: int) -> list[int]:
    """Items that load clearly, each on something that those before it leave out."""
    some = values[evenly_chosen(len(values), 50_000)]
    given = ~np.isnan(some)
    centred = np.nan_to_num(some - np.nansum(some, axis=0) / np.maximum(given.sum(axis=0), 1))
    standard = centred * np.sqrt(given.sum(axis=0) / ((centred**2).sum(axis=0) + 1e-300))
    eigenvalues, vectors = np.linalg.eigh(standard.T @ standard)
    left, anchors = vectors[:, -factors:] * np.sqrt(np.abs(eigenvalues[-factors:])), []
    for _ in range(factors):
        anchors.append(int((left**2).sum(axis=1).argmax()))
        taken = left[anchors[-1]]
        left = left - np.outer(left @ taken, taken) / (taken @ taken + 1e-300)
    return anchors


def sample_posterior(
    codes: Ints,
    numbers: Floats,
    anchors: Sequence[int],
    chains: int,
    burn_in: int,
    draws: int,
    seed: int,
    progress: Progress,
) -> Posterior:
    """Items are numbered with the ordinal ones first. Anchor k loads positively on factor k, and not on later ones.

    Each draw is rotated into that form. Weighting it by the rotation's Jacobian gives exactly the posterior of a
    sampler that imposes the form, which would creep through the rotations that this one skips.
    """
    factors, ordinal, items = len(anchors), len(codes), len(codes) + len(numbers)
    done = np.zeros(chains)

    def run(number: int) -> tuple[Floats, Floats, Floats]:
        chain = Chain(codes, numbers, factors, np.random.default_rng([seed, number]))
        kept, weights, sums = [], [], np.zeros((2, factors, codes.shape[1]))
        for iteration in range(burn_in + draws):
            done[number] = iteration
            progress.report("Sampling", done.mean() / (burn_in + draws))
            chain.advance(progress, tuning_rate=2 / np.sqrt(iteration + 16) * (iteration < burn_in))
            if iteration >= burn_in:
                rotation, triangle = np.linalg.qr(chain.loadings[list(anchors)].T)
                rotation = rotation * np.sign(np.diag(triangle))
                loadings, scores = chain.loadings @ rotation, rotation.T @ chain.scores
                weights.append(np.prod(np.abs(np.diag(triangle)) ** -np.arange(factors)[::-1]))
                sums += weights[-1] * np.array([scores, scores**2])
                others = chain.intercepts[:ordinal], chain.cuts[chain.free], chain.variances[ordinal:]
                kept.append(np.concatenate([loadings.ravel(), *others]))
        return np.array(kept), np.array(weights), sums

    kept, weights, sums = (np.array(part) for part in zip(*progress.each(run, range(chains)), strict=True))
    parameters = [(item, "loading", factor + 1) for item in range(items) for factor in range(factors)]
    parameters += [(item, "intercept", 0) for item in range(ordinal)]
    parameters += [(item, "cut", cut) for item, own in enumerate(codes) for cut in range(2, own.max() + 1)]
    parameters += [(item, "variance", 0) for item in range(ordinal, items)]
    fixed = {
        (item, "loading", later + 1) for factor, item in enumerate(anchors) for later in range(factor + 1, factors)
    }
    free = np.array([parameter not in fixed for parameter in parameters])

    shares = weights / weights.sum()
    mean = np.einsum("cd,cdp->p", shares, kept) * free
    sd = np.sqrt(np.einsum("cd,cdp->p", shares, (kept - mean) ** 2))
    scores, squares = sums.sum(axis=0) / weights.sum()
    size, r_hat = diagnostics(kept[..., free])
    return Posterior(
        [parameter for parameter in parameters if parameter not in fixed],
        kept[..., free],
        mean[free],
        sd[free],
        size / (shares**2).sum() / shares.size,
        r_hat,
        mean[: items * factors].reshape(items, factors),
        scores.T,
        np.sqrt(np.maximum(squares - scores**2, 0)).T,
    )


def diagnostics(draws: Floats) -> tuple[Floats, Floats]:
    """Effective sizes and split R-hat of chains × draws × parameters (Gelman and others, Bayesian Data Analysis 3)."""
    length = draws.shape[1] // 2
    halves = np.concatenate([draws[:, :length], draws[:, -length:]])
    within = halves.var(axis=1, ddof=1).mean(axis=0) + 1e-300
    total = within * (length - 1) / length + halves.mean(axis=1).var(axis=0, ddof=1)
    spectrum = np.abs(np.fft.rfft(halves - halves.mean(axis=1, keepdims=True), 2 * length, axis=1)) ** 2
    correlations = 1 - (within - np.fft.irfft(spectrum.mean(axis=0), axis=0)[:length] / length) / total
    pairs = correlations[: length // 2 * 2].reshape(-1, 2, draws.shape[2]).sum(axis=1)
    time = 2 * np.maximum(np.minimum.accumulate(pairs), 0).sum(axis=0) - 1  # Geyer's initial monotone sequence
    return len(halves) * length / np.maximum(time, 0.5), np.sqrt(total / within)
