"""The user's ratings, as both unfolding analyses take and draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from crosscut_analysis.types import Floats, Ints

from ...data.ratings import Agreement, agreement_option, ratings
from ...data.sample import Sample, SampleSettings, missing_option
from ...data.variable import Variable
from ...errors import CrosscutError, Notice
from ...options import VariableName, option
from ...report import Axis, Figure, Key, Mark, Panel
from ...words import listed, shortened
from ..method import Run
from ..scaling.scaled import scaling_sample

MOST_ITEMS, MOST_ANSWERS = 100, 21


class ItemSettings(SampleSettings):
    agreement: Agreement = agreement_option()
    missing: Literal["passive", "drop"] = missing_option("passive")
    left: VariableName = option(
        "On the left",
        "The item that is to be negative. With none, the scale runs the way of your list.",
        None,
        rare=True,
    )


@dataclass(frozen=True, eq=False)
class Items:
    sample: Sample
    variables: Sequence[Variable]
    ratings: Floats  # people × items, from 0 for the strongest disagreement
    highest: Ints
    left: int | None
    notices: Sequence[Notice]

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.variables]

    def curves_figure(self, order: Ints, marks: Sequence[Sequence[Mark]], x: Axis, legend: Sequence[Key]) -> Figure:
        """A small panel for each item, in this order. `marks` are in the order of the variables."""
        columns = 4 if len(order) > 9 else 3
        panels = [
            Panel(
                x if place >= len(order) - columns else Axis("", x.limits, guide=x.guide),
                Axis(
                    "" if place % columns else "Agreement",
                    (-0.05 * self.highest[item], 1.05 * self.highest[item]),
                    [(0.0, "0"), (float(self.highest[item]), str(self.highest[item]))],
                ),
                marks[item],
                shortened(self.variables[item].name, 24),
            )
            for place, item in enumerate(order)
        ]
        return Figure(panels, legend, columns, 0.72, width_mm=183)


def read_items(run: Run, settings: ItemSettings, agreeing_only: bool) -> Items:
    if not 3 <= len(settings.variables) <= MOST_ITEMS:
        raise CrosscutError(f"An unfolding scale needs from 3 to {MOST_ITEMS} items. Choose that many.")
    if settings.left not in (None, *settings.variables):
        raise CrosscutError(f"The item on the left, {settings.left}, is not among the variables. Choose one of them.")
    sample, variables = scaling_sample(run, settings, settings.missing, 1)
    coded = ratings(variables, settings.agreement)
    run.progress.check()
    unfit = (np.floor(coded.values) < coded.values).any(axis=0) | (coded.highest >= MOST_ANSWERS)
    if unfit.any():
        raise CrosscutError(
            f"The unfolding model takes whole ratings of up to {MOST_ANSWERS} points, unlike "
            f"{listed(variables[item].name for item in np.flatnonzero(unfit))}. Bin them on the Data tab."
        )
    values, highest = coded.values, coded.highest.astype(int)
    if agreeing_only:  # whoever rejects everything could stand at either end
        kept = np.flatnonzero((values >= np.ceil(highest / 2)).any(axis=1))
        sample, values = sample.some(kept, "Agreed with no item"), values[kept]
        if unanswered := [variables[item].name for item in np.flatnonzero(np.isnan(values).all(axis=0))]:
            raise CrosscutError(f"Nobody who agreed with any item answered {listed(unanswered)}. Remove it.")
    left = settings.variables.index(settings.left) if settings.left else None
    return Items(sample, variables, values, highest, left, [*coded.notices, *sample.notices])
