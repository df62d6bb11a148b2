"""Units' counts of answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..types import Floats, Ints, Precision

_CELLS_A_CHUNK = 400_000
_MOST_CELLS_TO_HOLD = 8_000_000


@dataclass(frozen=True, eq=False)
class Counts:
    """Equal units are one heavier row, and rows are sorted, so that the order of the data cannot matter."""

    table: NDArray[Any]  # (rows, categories); bytes for respondents
    weights: Floats  # (rows,) summing to the number of units
    sizes: tuple[int, ...]  # each variable's categories
    row_of: Ints  # (units,) where each unit is in the table

    @property
    def units(self) -> float:
        return float(self.weights.sum())

    @property
    def free_parameters(self) -> int:
        """Of one component."""
        return sum(self.sizes) - len(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum([0, *self.sizes[:-1]])

    def totals(self, values: Floats) -> Floats:
        """Sums over each variable's categories, along the last axis."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def shares(self, values: Floats) -> Floats:
        return values / np.repeat(self.totals(values), self.sizes, axis=-1)

    @cached_property
    def margins(self) -> Floats:
        return self.shares(np.sum([weights @ table for table, weights in map(self.chunk, self.parts)], axis=0) + 1e-12)

    @cached_property
    def parts(self) -> list[slice]:
        """The rows, in runs that fit the processor's cache."""
        size = max(_CELLS_A_CHUNK // self.table.shape[1], 1)
        return [slice(start, start + size) for start in range(0, len(self.table), size)]

    def chunk(self, rows: slice, precision: Precision = np.float64) -> tuple[Floats, Floats]:
        """Some of the table as floats, and its weights. A small table converts once."""
        if self.table.size <= _MOST_CELLS_TO_HOLD and precision not in self._held:
            self._held[precision] = self.table.astype(precision, copy=False)
        return self._held.get(precision, self.table)[rows].astype(precision, copy=False), self.weights[rows]

    def answer_shares(self, rows: Ints) -> Floats:
        """Some rows' shares of each answer. A variable that a row skipped takes the overall shares."""
        return self.shares(self.table[rows] + 1e-9 * self.margins)

    def sampled(self, most: int, random: np.random.Generator) -> "Counts":
        """At most this many rows, standing for all."""
        if len(self.table) <= most:
            return self
        rows, times = np.unique(random.choice(len(self.table), most, p=self.weights / self.units), return_counts=True)
        return Counts(self.table[rows], times * self.units / most, self.sizes, np.arange(len(rows)))

    @cached_property
    def _held(self) -> dict[type, NDArray[Any]]:
        return {}


def respondent_counts(codes: Sequence[Ints], sizes: Sequence[int], weights: Floats) -> Counts:
    """A code that is not below its variable's size is a missing answer, and adds no count."""
    answers = np.array(codes, np.uint8).T.copy()
    _, first, row_of = np.unique(answers.view(f"V{len(sizes)}").ravel(), return_index=True, return_inverse=True)
    table = answers[first].repeat(sizes, axis=1) == np.hstack([np.arange(size, dtype=np.uint8) for size in sizes])
    return Counts(
        table.view(np.uint8), np.bincount(row_of, weights / weights.mean()).astype(float).round(9), tuple(sizes), row_of
    )


def pooled_counts(table: Floats, sizes: Sequence[int]) -> Counts:
    distinct, row_of, times = np.unique(table.round(9), axis=0, return_inverse=True, return_counts=True)
    return Counts(distinct, times.astype(float), tuple(sizes), row_of)
