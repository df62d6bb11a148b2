"""The indicator table of categorical answers, which is not built unless it is small.

Neighbouring variables are packed into blocks, and each respondent's answers to a block become one small number. A
product with the table is then one look-up a block, and its cross-products are one histogram for each pair of blocks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from .moments import Moments
from .types import Floats, Ints

_FEW_ROWS = 3000  # for so few, building the table after all is quicker


@dataclass(frozen=True)
class _Block:
    patterns: Ints  # (n,) each respondent's combination of answers
    indicator: Floats  # (combinations, the block's categories)
    columns: slice


class IndicatorTable:
    """G/Q: one column a category, and 1/Q where a respondent chose it, for Q variables."""

    def __init__(self, codes: Sequence[Ints], sizes: Sequence[int]) -> None:
        """`codes[j]` holds every respondent's category on variable j, from 0 to `sizes[j]` − 1."""
        self.variables = len(sizes)
        self.offsets = np.concatenate([[0], np.cumsum(sizes)])
        # A pair's histogram has capacity² bins, which should not outnumber the rows by much.
        capacity = int(np.clip(np.sqrt(len(codes[0])), 40, 256))
        self._blocks = [
            _pack(codes[run], sizes[run], slice(self.offsets[run.start], self.offsets[run.stop]))
            for run in _runs(sizes, capacity)
        ]
        self.whole = None
        if len(codes[0]) <= _FEW_ROWS:
            self.whole = np.hstack([block.indicator[block.patterns] for block in self._blocks]).astype(np.float32)

    def moments(self, weights: Floats, rows: Ints) -> Moments:
        """Weights in single precision make a small table's moments so too, and quicker."""
        weights = weights[rows]
        if self.whole is None:
            products = self._by_histograms(weights, rows) / self.variables**2
        else:
            counted = self.whole.take(rows[weights > 0], axis=0) * np.sqrt(weights[weights > 0])[:, None]
            products = (counted.T @ counted).astype(float) / self.variables**2
        return Moments(len(rows), float(weights.sum(dtype=float)), np.diag(products) * self.variables, products)

    def _by_histograms(self, weights: Floats, rows: Ints) -> Floats:
        burt = np.zeros((self.offsets[-1],) * 2)
        blocks = [(block, block.patterns.take(rows).astype(np.intp)) for block in self._blocks]
        # Counting is quicker than adding weights, so equal ones are applied afterwards.
        each, uneven = (weights[0], None) if not np.ptp(weights) else (1, weights)
        pairs, stride = np.empty(len(rows), np.intp), max(len(block.indicator) for block in self._blocks)
        for place, (first, patterns) in enumerate(blocks):
            counts = np.bincount(patterns, uneven, len(first.indicator))
            burt[first.columns, first.columns] = (first.indicator.T * counts) @ first.indicator
            spread = patterns * stride
            for second, second_patterns in blocks[place + 1 :]:
                counts = np.bincount(np.add(spread, second_patterns, out=pairs), uneven, len(first.indicator) * stride)
                crossed = first.indicator.T @ counts.reshape(-1, stride)[:, : len(second.indicator)] @ second.indicator
                burt[first.columns, second.columns], burt[second.columns, first.columns] = crossed, crossed.T
        return burt * each

    def project(self, centre: Floats, directions: Floats) -> Floats:
        return self._summed(centre, lambda centred, columns: centred @ directions[columns])

    def squared_distances(self, centre: Floats, scale: Floats) -> Floats:
        return self._summed(centre, lambda centred, columns: centred**2 @ scale[columns] ** 2)

    def _summed(self, centre: Floats, part: Callable[[Floats, slice], Floats]) -> Floats:
        """For each row, the sum over blocks of something worked out once for each combination of answers."""
        parts = (
            part(block.indicator / self.variables - centre[block.columns], block.columns).take(block.patterns, axis=0)
            for block in self._blocks
        )
        return reduce(iadd, parts)


def _runs(sizes: Sequence[int], capacity: int) -> Iterator[slice]:
    start, combined = 0, 1
    for position, size in enumerate(sizes):
        if position > start and combined * size > capacity:
            yield slice(start, position)
            start, combined = position, 1
        combined *= size
    yield slice(start, len(sizes))


def _pack(codes: Sequence[Ints], sizes: Sequence[int], columns: slice) -> _Block:
    patterns = np.zeros(len(codes[0]), np.uint16)
    for answers, size in zip(codes, sizes, strict=True):
        patterns = patterns * np.uint16(size) + answers.astype(np.uint16)
    every_combination = np.indices(sizes).reshape(len(sizes), -1)
    indicator = np.hstack([np.eye(size)[answers] for answers, size in zip(every_combination, sizes, strict=True)])
    return _Block(patterns, indicator, columns)
