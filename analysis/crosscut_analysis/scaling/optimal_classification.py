"""Ordered optimal classification (Hare, Liu and Lupton 2018): the points and cuts that predict most answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..types import AnalysisError, Flags, Floats, Ints
from ..work import Progress
from .basic_space import basic_space, regress

_ITERATIONS, _PATIENCE = 25, 4
_FREE_ITERATIONS = 8  # after these the regression's normal has to compete with the best so far, and its neighbours
_PEOPLE_A_CHUNK = 500
_PEOPLE_FOR_THREADS = 10_000  # with fewer, an item is less work than handing it to a thread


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


def optimal_classification(codes: Ints, dimensions: int, seed: int, progress: Progress) -> Classification:
    """`codes` are items × people, from 0, with −1 for missing. The start is the Basic Space solution."""
    by_item = progress if codes.shape[1] > _PEOPLE_FOR_THREADS else progress.alone()
    ballots = by_item.each(_votes, list(codes))
    items, votes = np.repeat(np.arange(len(codes)), list(map(len, ballots))), np.vstack(ballots)
    if not len(items):
        raise AnalysisError("Nearly everybody gave the same answers. Choose variables on which people differ.")
    answers, minorities = np.count_nonzero(votes, axis=1), _minorities(votes)
    progress.check()
    points = basic_space(np.where(codes < 0, np.nan, codes).T, np.ones(codes.shape[1]), dimensions, progress).scores
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    points = 0.9 * points / np.maximum(radii, np.quantile(radii, 0.99))
    chunks = [slice(start, start + _PEOPLE_A_CHUNK) for start in range(0, len(points), _PEOPLE_A_CHUNK)]
    best, idle, random, given = None, 0, np.random.default_rng(seed), (codes >= 0) * 1.0
    for iteration in range(_ITERATIONS):
        progress.report("Classifying", iteration / _ITERATIONS)
        slopes = regress(codes, given, np.column_stack([points, np.ones(len(points))]))[:, :-1]
        candidates = [slopes]
        if best and iteration >= _FREE_ITERATIONS:
            nudge = random.normal(0, 0.08, slopes.shape)
            candidates += [best.normals, best.normals + nudge, best.normals - nudge]
        choices = list(zip(np.stack(candidates, axis=1), ballots, strict=True))
        normals, cuts, orientations = zip(*by_item.each(partial(_best_normal, points), choices), strict=True)
        planes = _Planes(np.array(normals, np.float32)[items], np.hstack(cuts, dtype=np.float32))
        axes = np.linalg.qr(random.normal(size=(dimensions, dimensions)))[0].astype(np.float32)
        improve = planes.improver(points, votes * np.hstack(orientations)[:, None], axes, restart=iteration % 3 == 0)
        moved, mistakes = zip(*progress.each(improve, chunks), strict=True)
        points, wrong = np.vstack(moved), np.hstack(mistakes)
        errors = np.count_nonzero(wrong, axis=1)
        # New normals can add errors, so the best iterate is kept.
        if best is None or errors.sum() < best.errors.sum():
            any_wrong = [np.count_nonzero(wrong[items == item].any(axis=0)) for item in range(len(codes))]
            counts = errors, answers, minorities, np.array(any_wrong)
            best, idle = Classification(points, np.array(normals), items, np.hstack(cuts), *counts), 0
        elif (idle := idle + 1) == _PATIENCE:
            break
    assert best
    return best


def _votes(codes: Ints) -> Ints:
    """One item's splits × people: 1 above, −1 below, 0 for no answer. Nearly unanimous splits are left out."""
    votes = np.where(codes > np.arange(codes.max(), dtype=codes.dtype)[:, None], np.int8(1), np.int8(-1)) * (codes >= 0)
    return votes[_minorities(votes) > 0.001 * np.count_nonzero(codes >= 0)]


def _minorities(votes: Ints) -> Ints:
    return np.array([min(np.count_nonzero(own > 0), np.count_nonzero(own < 0)) for own in votes], int)


def _best_normal(points: Floats, choice: tuple[Floats, Ints]) -> tuple[Floats, Floats, Ints]:
    """Of one item's candidates the one that classifies its votes best, with its cuts and their orientations."""
    candidates, votes = choice
    normals = candidates / np.maximum(np.linalg.norm(candidates, axis=1, keepdims=True), 1e-300)
    cuts, leads = zip(*(_cuts(points @ normal, votes) for normal in normals), strict=True)
    best = np.abs(leads).sum(axis=1).argmax()
    return normals[best], cuts[best], np.where(leads[best] < 0, np.int8(-1), np.int8(1))


def _cuts(projections: Floats, votes: Ints) -> tuple[Floats, Ints]:
    """For each split the best cut (ties: nearest 0), and its lead: right less wrong, if all past it are "above"."""
    order = np.argsort(projections)
    places, totals = projections[order], votes.take(order, axis=1).cumsum(axis=1, dtype=np.int32)
    middles, lead = (places[1:] + places[:-1]) / 2, totals[:, -1:] - 2 * totals[:, :-1]
    best = (np.abs(lead) - (np.abs(middles) / 2 + 1e9 * (np.diff(places) < 1e-6))).argmax(axis=1)
    return middles[best], lead[np.arange(len(votes)), best]


@dataclass(frozen=True)
class _Planes:
    normals: Floats  # (splits, d)
    cuts: Floats

    def wrong(self, points: Floats, sides: Ints) -> Flags:
        """`sides` are people × splits: where each person should be, as 1, −1, or 0 for no answer."""
        return (points @ self.normals.T - self.cuts) * sides < 0

    def improver(
        self, points: Floats, votes: Ints, axes: Floats, restart: bool
    ) -> Callable[[slice], tuple[Floats, Flags]]:
        def search(points: Floats, sides: Ints) -> Floats:
            for axis in axes:
                points = self._along(points, np.broadcast_to(axis, points.shape), sides)
            towards_errors = ((self.cuts - points @ self.normals.T) * self.wrong(points, sides)) @ self.normals
            return self._along(points, towards_errors, sides)

        def improve(people: slice) -> tuple[Floats, Flags]:
            """Better points, and their errors by split. A restart searches from the origin too."""
            sides = votes[:, people].T.copy()
            found = search(points[people].astype(np.float32), sides)
            if restart:
                other = search(np.zeros_like(found), sides)
                better = self.wrong(other, sides).sum(axis=1) < self.wrong(found, sides).sum(axis=1)
                found[better] = other[better]
            return found.astype(float), self.wrong(found, sides).T.copy()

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
