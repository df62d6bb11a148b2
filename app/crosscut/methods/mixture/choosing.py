"""The searches over the number of clusters, each done at most once and only when it is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from crosscut_analysis.mixture import Solution, best_of_starts, calinski_harabasz, message_length_search
from crosscut_analysis.silhouette import evenly_chosen, silhouettes
from crosscut_analysis.work import Progress

from ...errors import CrosscutError
from ...report import Figure
from .settings import SearchSettings
from .units import Units

Curves = Mapping[str, Mapping[int, float]]  # each rule's value for each number of clusters


@dataclass(frozen=True)
class Separation:
    silhouette: float
    calinski_harabasz: float


class Searches:
    def __init__(self, units: Units, settings: SearchSettings, sketch: Callable[[Curves], Figure]) -> None:
        self.units, self.settings, self._sketch = units, settings, sketch
        self.model = units.model(settings.as_published)
        self.most = min(settings.max_clusters, len(units.counts.table))
        self.seconds: dict[str, float] = {}  # of "mml", and of the sweep that the other rules share
        self._fixed: dict[int, Solution] = {}
        self._by_length: tuple[Solution, dict[int, float]] | None = None

    def rule(self, clusters: str | int) -> str | int:
        if clusters != "auto":
            return clusters
        return "mml" if self.units.people is None or self.settings.as_published else "bic"

    def solution(self, clusters: str | int, progress: Progress) -> Solution:
        rule = self.rule(clusters)
        if isinstance(rule, int):
            if rule > len(self.units.counts.table):
                raise CrosscutError(
                    f"{rule} clusters cannot be made of {len(self.units.counts.table)} different "
                    f"{self.units.noun}s. Ask for fewer."
                )
            return self._with(rule, progress)
        if rule == "mml":
            return self._message_lengths(progress)[0]
        return min(self.sweep(progress), key=lambda solution: solution.criteria[rule])

    def sweep(self, progress: Progress) -> list[Solution]:
        """Plain EM for every number of clusters."""
        start, counts = perf_counter(), range(1, self.most + 1)

        def fit(clusters: int) -> Solution:
            solution = self._with(clusters, progress.alone())
            progress.sketch = self._sketch(self._curves_so_far())
            return solution

        # The longest tasks go first, so that no thread is left with one at the end.
        solutions = progress.map("Trying each number of clusters", fit, counts[::-1])[::-1]
        self.seconds.setdefault("sweep", perf_counter() - start)
        return solutions

    def curves(self, progress: Progress) -> Curves:
        self._message_lengths(progress)
        self.sweep(progress)
        return self._curves_so_far()

    def separation(self, solution: Solution) -> Separation:
        counts = self.units.counts
        clusters = np.empty(len(counts.table), int)
        clusters[counts.row_of] = solution.memberships.argmax(axis=0)
        rows = evenly_chosen(len(counts.table))
        points, weights = counts.answer_shares(rows), counts.weights[rows]
        if len(np.unique(clusters[rows])) < 2:
            return Separation(np.nan, np.nan)
        widths = silhouettes(points, clusters[rows], weights, np.bincount(counts.row_of)[rows])
        rows = evenly_chosen(len(counts.table), 50_000)
        ratio = calinski_harabasz(counts.answer_shares(rows), clusters[rows], counts.weights[rows], counts.units)
        return Separation(float(np.average(widths, weights=weights)), ratio)

    def _with(self, clusters: int, progress: Progress) -> Solution:
        if clusters not in self._fixed:
            self._fixed[clusters] = best_of_starts(
                self.model, clusters, self.settings.starts, self.settings.seed, progress
            )
        return self._fixed[clusters]

    def _message_lengths(self, progress: Progress) -> tuple[Solution, dict[int, float]]:
        def found(lengths: dict[int, float]) -> None:
            progress.sketch = self._sketch({**self._curves_so_far(), "mml": lengths})

        if not self._by_length:
            start, settings = perf_counter(), self.settings
            self._by_length = message_length_search(
                self.model, self.most, settings.starts, settings.seed, progress, found
            )
            self.seconds["mml"] = perf_counter() - start
        return self._by_length

    def _curves_so_far(self) -> Curves:
        curves: dict[str, dict[int, float]] = {"mml": self._by_length[1] if self._by_length else {}}
        for clusters, solution in list(self._fixed.items()):
            for rule, value in solution.criteria.items() if clusters <= self.most else ():
                curves.setdefault(rule, {})[clusters] = value
        return curves
