"""Several figures on one page, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .figure import Figure, Key

LegendPlace = Literal["below", "right", "each", "none"]


@dataclass(frozen=True, eq=False)
class Block:
    figure: Figure
    letter: str = ""
    title: str = ""
    moved: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # labels, in points from their anchors
    exact: bool = False  # whether a map keeps its limits and changes shape, not the other way round


@dataclass(frozen=True, eq=False)
class Sheet:
    blocks: Sequence[Block]
    columns: int = 1
    legend: LegendPlace = "below"
    width_mm: float | None = None
    height_mm: float | None = None

    @property
    def natural_width_mm(self) -> float:
        return self.blocks[0].figure.width_mm if min(self.columns, len(self.blocks)) == 1 else 183

    @property
    def shared_keys(self) -> Sequence[Key] | None:
        """One legend for all blocks; None where a marker means different things in two of them."""
        legends = list(dict.fromkeys(tuple(block.figure.legend) for block in self.blocks if block.figure.legend))
        if self.legend == "each":
            return None
        if len(legends) < 2:
            return legends[0] if legends else ()
        keys = list(dict.fromkeys(key for legend in legends for key in legend))
        clear = len({(key.colour, key.shape) for key in keys}) == len(keys) and all(key.colour for key in keys)
        return keys if clear else None
