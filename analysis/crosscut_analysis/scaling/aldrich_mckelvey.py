"""Aldrich–McKelvey scaling: stimuli on one scale, although everyone uses the answers in their own way."""

from dataclasses import dataclass

from ..axes import leading_eigenvectors
from ..types import Floats


@dataclass(frozen=True)
class Placements:
    positions: Floats  # (q,)
    intercepts: Floats  # (n,)
    slopes: Floats  # (n,); negative for somebody who reverses the scale
    fit: float  # lower is better


def aldrich_mckelvey(placements: Floats, weights: Floats, left: int | None) -> Placements:
    """Everybody has placed all stimuli, not all at one point. The stimulus `left`, or the lowest, ends up negative."""
    means = placements.mean(axis=1)
    spreads = placements - means[:, None]
    squares = (spreads**2).sum(axis=1)
    [value], vectors = leading_eigenvectors((spreads.T * weights / squares) @ spreads, 1)
    positions, people = vectors[:, 0], weights.sum()
    if (positions[left] if left is not None else -positions @ (weights @ spreads)) > 0:
        positions = -positions
    slopes = people / value * (spreads @ positions) / squares
    return Placements(
        positions, -slopes * means, slopes, float(people * (people - value) / (len(positions) * value**2))
    )
