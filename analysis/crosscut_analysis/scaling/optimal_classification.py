"""Ordered optimal classification (Hare, Liu and Lupton 2018): the points and cuts that predict most answers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..types import AnalysisError, Flags, Floats, Ints
from ..work import Progress
from .basic_space import basic_space, regress

_ITERATIONS, _PATIENCE = 25, 4
_FREE_ITERATIONS = 8  # after these the regression's normal has to compete with the best so far, and its neighbours
_PEOPLE_A_CHUNK = 500


@dataclass(frozen=True)
class Classification:
    points: Floats  # (n, d) in the unit ball
    normals: Floats  # (m, d)
    items: Ints  # (splits,) the item that each split belongs to
    cuts: Floats
    errors: Ints  # (splits,)
    answers: Ints
    minorities: Ints
    scale_errors: Ints  # (m,) answers with any split wrong

    @property
    def correct(self) -> float:
        return float(1 - self.errors.sum() / self.answers.sum())

    @property
    def apre(self) -> float:
        return float(1 - self.errors.sum() / self.minorities.sum())


def optimal_classification(codes: Floats, dimensions: int, seed: int, progress: Progress) -> Classification:
    """`codes` count each item's answers from 0, with NaN for missing. The start is the Basic Space solution."""
    given = ~np.isnan(codes)
    items, thresholds = np.array(
        [(item, c) for item, top in enumerate(np.nanmax(codes, axis=0)) for c in range(int(top))]
    ).T
    votes = np.empty((len(codes), len(items)), np.int8)
    for start in range(0, len(codes), 20 * _PEOPLE_A_CHUNK):
        progress.check()
        some = slice(start, start + 20 * _PEOPLE_A_CHUNK)
        votes[some] = np.where(given[some, items], np.where(codes[some, items] > thresholds, 1, -1), 0)
    minorities = np.minimum((votes > 0).sum(axis=0), (votes < 0).sum(axis=0))
    usable = minorities > 0.001 * given.sum(axis=0)[items]
    if not usable.any():
        raise AnalysisError("Nearly everybody gave the same answers. Choose variables on which people differ.")
    items, votes, minorities = items[usable], votes[:, usable], minorities[usable]
    progress.check()

    points = basic_space(codes, np.ones(len(codes)), dimensions, progress).scores
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    points = 0.9 * points / np.maximum(radii, np.quantile(radii, 0.99))
    chunks = [slice(start, start + _PEOPLE_A_CHUNK) for start in range(0, len(codes), _PEOPLE_A_CHUNK)]
    best, idle, random = None, 0, np.random.default_rng(seed)
    for iteration in range(_ITERATIONS):
        progress.report("Classifying", iteration / _ITERATIONS)
        slopes = regress(np.nan_to_num(codes).T, given.T * 1.0, np.column_stack([points, np.ones(len(points))]))[:, :-1]
        candidates = [slopes]
        if best and iteration >= _FREE_ITERATIONS:
            nudge = random.normal(0, 0.08, slopes.shape)
            candidates += [best.normals, best.normals + nudge, best.normals - nudge]
        normals, cuts, orientations = _best_normals(candidates, points, items, votes, progress)
        planes = _Planes(normals[items].astype(np.float32), cuts.astype(np.float32), votes * orientations)
        axes = np.linalg.qr(random.normal(size=(dimensions, dimensions)))[0].astype(np.float32)
        points = np.vstack(progress.each(planes.improver(points, axes, restart=iteration % 3 == 0), chunks))
        wrong = planes.wrong(points.astype(np.float32), planes.sides)
        # New normals can add errors, so the best iterate is kept.
        if best is None or wrong.sum() < best.errors.sum():
            by_item = [wrong[:, items == item].any(axis=1).sum() for item in range(codes.shape[1])]
            counts = wrong.sum(axis=0), (votes != 0).sum(axis=0), minorities, np.array(by_item)
            best, idle = Classification(points, normals, items, cuts, *counts), 0
        elif (idle := idle + 1) == _PATIENCE:
            break
    assert best
    return best


def _best_normals(
    candidates: list[Floats], points: Floats, items: Ints, votes: Ints, progress: Progress
) -> tuple[Floats, Floats, Ints]:
    """For each item the candidate that classifies best, with its cuts and their orientations."""
    normals = np.array(candidates) / np.maximum(np.linalg.norm(candidates, axis=2, keepdims=True), 1e-300)
    cuts, orientations, errors = map(
        np.array, zip(*(_cuts(points @ one.T, items, votes, progress) for one in normals), strict=True)
    )
    best = np.argmin([np.bincount(items, own, normals.shape[1]) for own in errors], axis=0)
    splits = best[items], np.arange(len(items))
    return normals[best, np.arange(len(best))], cuts[splits], orientations[splits]


def _cuts(projections: Floats, items: Ints, votes: Ints, progress: Progress) -> tuple[Floats, Ints, Floats]:
    """For each split the best cut (ties: nearest 0), 1 or −1 for which side is "above", and the errors."""
    cuts, orientations = np.zeros(len(items)), np.ones(len(items), np.int8)
    errors = (votes != 0).sum(axis=0) / 2
    for item in np.unique(items):
        progress.check()
        splits = np.flatnonzero(items == item)
        order = np.argsort(projections[:, item])
        own, sorted_votes = projections[order, item], votes[:, splits][order]
        middles = (own[1:] + own[:-1]) / 2
        # Right less wrong, if all above the cut are predicted "above".
        lead = sorted_votes.sum(axis=0) - 2 * sorted_votes.cumsum(axis=0)[:-1]
        best = (np.abs(lead) - (np.abs(middles) / 2 + 1e9 * (np.diff(own) < 1e-6))[:, None]).argmax(axis=0)
        lead = lead[best, np.arange(len(splits))]
        cuts[splits], orientations[splits] = middles[best], np.where(lead < 0, -1, 1)
        errors[splits] -= np.abs(lead) / 2
    return cuts, orientations, errors


@dataclass(frozen=True)
class _Planes:
    normals: Floats  # (splits, d)
    cuts: Floats
    sides: Ints  # (n, splits) where each person should be: 1, −1, or 0 for no answer

    def wrong(self, points: Floats, sides: Ints) -> Flags:
        return (points @ self.normals.T - self.cuts) * sides < 0

    def improver(self, points: Floats, axes: Floats, restart: bool) -> Callable[[slice], Floats]:
        def search(points: Floats, sides: Ints) -> Floats:
            for axis in axes:
                points = self._along(points, np.broadcast_to(axis, points.shape), sides)
            towards_errors = ((self.cuts - points @ self.normals.T) * self.wrong(points, sides)) @ self.normals
            return self._along(points, towards_errors, sides)

        def improve(people: slice) -> Floats:
            """Search from where each person is and, on a restart, from the origin too."""
            sides = self.sides[people]
            found = search(points[people].astype(np.float32), sides)
            if restart:
                other = search(np.zeros_like(found), sides)
                better = self.wrong(other, sides).sum(axis=1) < self.wrong(found, sides).sum(axis=1)
                found[better] = other[better]
            return found.astype(float)

        return improve

    def _along(self, points: Floats, directions: Floats, sides: Ints) -> Floats:
        """Move each point to the middle of the stretch of its line, inside the ball, that has the fewest errors."""
        lengths = np.linalg.norm(directions, axis=1, keepdims=True)
        directions = directions / np.maximum(lengths, 1e-9)
        ahead = (points * directions).sum(axis=1, keepdims=True)
        reach = np.sqrt(np.maximum(ahead**2 + 1 - (points**2).sum(axis=1, keepdims=True), 0))
        low, high = -ahead - reach, reach - ahead
        rates = directions @ self.normals.T + np.float32(1e-12)
        crossings = np.where(sides != 0, np.clip((self.cuts - points @ self.normals.T) / rates, low, high), high)
        # Each crossing's change in errors rides in the two lowest bits of its position, so one sort carries both.
        packed = crossings.view(np.int32) & ~3 | 1 - np.sign(rates * sides).astype(np.int32)
        packed.view(np.float32).sort(axis=1)
        edges = np.hstack([low, packed.view(np.float32), high])
        errors = np.pad(((packed & 3) - 1).cumsum(axis=1, dtype=np.float32), ((0, 0), (1, 0)))
        middles = (edges[:, 1:] + edges[:, :-1]) / 2
        costs = errors + np.abs(middles) / 4 + np.float32(1e6) * (np.diff(edges, axis=1) < 1e-5)
        return points + directions * np.take_along_axis(middles, costs.argmin(axis=1)[:, None], axis=1)
