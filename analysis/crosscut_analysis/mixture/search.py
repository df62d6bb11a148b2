"""Finding the best mixture: for a given number of clusters, or over all numbers by message length."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..fixed_point import converge
from ..types import AnalysisError, Floats
from ..work import Progress
from .em import Mixture

_ROWS_TO_SEARCH_ON = 10_000  # the starts compete on a sample, and only the winners are finished on everyone
_CELLS_A_BATCH = 250_000
_TRIES = 4  # seeds in a start of plain EM. Most give up within a few rounds, so they cost little
_MENDS = 6  # rounds in which each component of the best start in turn begins anew
_ENOUGH_AGREEING = 10  # once so many tries have come to the best, mending seldom improves on it
_PATIENCE = 15  # rounds
_SAME_OPTIMUM = 0.5  # in log-likelihood


@dataclass(frozen=True)
class Solution:
    """Clusters are in order of falling size."""

    shares: Floats  # (K, categories)
    mixing: Floats  # (K,)
    correlation: float | None  # of two answers in one unit, where units may differ
    memberships: Floats  # (K, units)
    log_likelihood: float
    parameters: int
    entropy: float
    agreeing: int  # how many starts came to this solution

    @property
    def clusters(self) -> int:
        return len(self.mixing)

    @property
    def criteria(self) -> dict[str, float]:
        deviance, log_n = -2 * self.log_likelihood, float(np.log(self.memberships.shape[1]))
        costs = {"aic": 2, "aic3": 3, "bic": log_n, "caic": log_n + 1}
        criteria = {name: deviance + cost * self.parameters for name, cost in costs.items()}
        return {**criteria, "icl": criteria["bic"] + 2 * self.entropy}


def best_of_starts(model: Mixture, clusters: int, starts: int, seed: int, progress: Progress) -> Solution:
    """Plain EM."""
    random = np.random.default_rng([seed, clusters])
    rough = _rough(model, random)
    roots = rough.random_starts(starts * _TRIES if clusters > 1 else 1, clusters, random)
    roots, losses = _settle(rough, roots, progress)
    seeds = losses
    for _ in range(_MENDS if clusters > 2 else 0):
        if np.count_nonzero(losses < losses.min() + _SAME_OPTIMUM) >= _ENOUGH_AGREEING:
            break
        mended, own = _settle(rough, _with_one_anew(rough, roots[losses.argmin()], random), progress, losses.min())
        roots, losses = np.concatenate([roots, mended]), np.append(losses, own)
    order = np.argsort(losses)
    # A start that stopped a little behind the leader may yet overtake it.
    rivals = [one for one in order[:3] if losses[one] < losses[order[0]] + 1 and rough.counts is model.counts]
    solution = _finished(model, roots[rivals or order[:1]], progress)
    agreeing = (seeds < losses.min() + _SAME_OPTIMUM).reshape(-1, _TRIES).any(axis=1).sum() if clusters > 1 else starts
    return replace(solution, agreeing=max(int(agreeing), 1))


def message_length_search(
    model: Mixture, most: int, starts: int, seed: int, progress: Progress, found: Callable[[dict[int, float]], None]
) -> tuple[Solution, dict[int, float]]:
    """EM-MML: the winner, and the shortest message for each number of clusters that the data could keep alive.

    All starts go down together. At each level a start either converges or meets a dying component; either way it
    then loses its smallest component, and only that one.
    """
    model, random = replace(model, pruning=True), np.random.default_rng(seed)
    rough = _rough(model, random)
    roots = rough.random_starts(starts, most, random)
    lengths: dict[int, float] = {}
    best, by_start = {}, np.full((most + 1, starts), np.inf)
    for clusters in range(most, 0, -1):
        progress.report(f"Trying {clusters} clusters", 1 - clusters / most)
        roots, by_start[clusters] = _settle(rough, roots, progress, by_start.min())
        leader = [by_start[clusters].argmin()]
        best[clusters], [length] = roots[leader], by_start[clusters, leader]
        if rough.counts is not model.counts and np.isfinite(length):
            whole = replace(rough, counts=model.counts)
            best[clusters], [length] = _settle(whole, best[clusters], progress, min(lengths.values(), default=np.inf))
        if np.isfinite(length):
            lengths[clusters] = float(length)
            found(dict(lengths))
        sizes = rough.posteriors(roots)[0] @ rough.counts.weights
        roots = np.take_along_axis(roots, np.argsort(sizes)[:, 1:, None], axis=1)
    winner = min(lengths, key=lengths.__getitem__)
    solution = _finished(model, best[winner], progress)
    lengths[winner] = float(model.code_length(solution.mixing)) - solution.log_likelihood
    choices = by_start.argmin(axis=0) == winner
    return replace(solution, agreeing=int(choices.sum())), lengths


def _with_one_anew(model: Mixture, best: Floats, random: np.random.Generator) -> Floats:
    clusters = np.arange(len(best))
    roots = np.tile(best, (len(best), 1, 1))
    roots[clusters, clusters, :-1] = model.random_starts(1, len(best), random)[0, :, :-1]
    return roots


def _rough(model: Mixture, random: np.random.Generator) -> Mixture:
    """The model as the starts compete on it. Single precision is enough where the counts are 0 or 1."""
    quick = not model.varied and model.counts.table.dtype == np.uint8
    counts = model.counts.sampled(_ROWS_TO_SEARCH_ON, random)
    return replace(model, counts=counts, precision=np.float32 if quick else np.float64)


def _settle(model: Mixture, roots: Floats, progress: Progress, to_beat: float = np.inf) -> tuple[Floats, Floats]:
    """A start that fails ends with an infinite loss, and costs the others nothing."""
    tolerance = max(0.02, model.counts.units * 1e-4)

    def least_gain(losses: Floats) -> Floats:
        """A start gives up when, at its present pace, it would need many more rounds to catch the leader."""
        return np.maximum(tolerance, (losses - np.fmin.reduce(losses, initial=to_beat)) / _PATIENCE)

    batches = np.array_split(
        roots, min(len(roots), roots.shape[0] * roots.shape[1] * len(model.counts.table) // _CELLS_A_BATCH + 1)
    )
    step = partial(model.step, progress if len(batches) == 1 else progress.alone())
    settled = progress.each(
        lambda batch: converge(step, batch, 0, progress, least_gain=least_gain, most_rounds=150), batches
    )
    roots, losses = (np.concatenate(part) for part in zip(*settled, strict=True))
    return roots, np.where(np.isnan(losses), np.inf, losses)


def _finished(model: Mixture, rivals: Floats, progress: Progress) -> Solution:
    gain = max(1e-4, model.counts.units**2 * 1e-13)
    polished, losses = converge(
        partial(model.step, progress), rivals, 0, progress, least_gain=lambda _: gain, most_rounds=400
    )
    # A component that dies only now must not undo the choice that was made while it lived.
    roots = polished[[np.nanargmin(losses)]] if np.isfinite(losses).any() else rivals[:1]
    [memberships], [likelihood] = model.posteriors(roots)
    if not np.isfinite(likelihood):
        raise AnalysisError("No start led to a fit. Check the counts and weights for absurd values.")
    [shares], [mixing], [correlation] = model.unpack(roots)
    order = np.argsort(-mixing.round(9), kind="stable")
    return Solution(
        shares[order],
        mixing[order],
        float(correlation) if model.varied else None,
        memberships[order][:, model.counts.row_of],
        float(likelihood),
        len(mixing) * (model.counts.free_parameters + 1) - 1 + model.varied,
        float(-(memberships * np.log(memberships)).sum(axis=0) @ model.counts.weights),
        agreeing=0,
    )
