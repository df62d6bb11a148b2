"""What all maps of respondents share: their view options, and how people are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np

from crosscut_analysis.axes import signs_to_match
from crosscut_analysis.moments import unit_totals
from crosscut_analysis.types import Flags, Floats, Ints

from ..data.dataset import Dataset
from ..data.sample import Sample
from ..data.variable import Variable
from ..errors import CrosscutError, Cure, Notice
from ..options import Role, VariableName, option
from ..report import Key, Labels, Line, Mark, People, Points, Report, padded
from ..report.colouring import colouring, group_keys
from ..report.palette import INK, MUTED, distinct
from ..words import shortened
from .method import ResultView

CHI2_95 = 5.991  # the 95% point of χ² with two degrees of freedom
_SUMMARIES = {
    "means": "Group mean",
    "concentration": "Group mean, with the concentration ellipse (86% of a normal cloud)",
    "confidence": "Group mean, with its 95% confidence ellipse",
}


class ColourView(ResultView):
    colour_by: VariableName = option("Colour by", "Colour the respondents by their answer to any variable.", None)


class MapView(ColourView):
    x: Annotated[int, Role.AXIS] = option("Across", "The axis that runs from left to right.", 1, rare=True, ge=1)
    y: Annotated[int, Role.AXIS] = option("Up", "The axis that runs from bottom to top.", 2, rare=True, ge=1)
    flip: Annotated[tuple[int, ...], Role.AXES] = option(
        "Flip", "Reverse an axis, in figures and tables. Which end is positive has no meaning.", ()
    )

    def signs(self, dimensions: int) -> Floats:
        return np.array([-1.0 if axis in self.flip else 1.0 for axis in range(1, dimensions + 1)])

    def shown(self, dimensions: int) -> tuple[int, int]:
        """The two axes on the page, counted from 0."""
        if max(self.x, self.y) > dimensions:
            raise CrosscutError(
                f"Axis {max(self.x, self.y)} cannot be shown, since the fit has {dimensions} dimensions. Show another "
                "axis, or raise the number of dimensions.",
                Cure("Fit more dimensions", {"dimensions": max(self.x, self.y)}),
            )
        return self.x - 1, self.y - 1


def flips_to_follow(view: MapView, report: Report, previous: Report) -> tuple[int, ...]:
    """The `flip` under which a map faces the same way as the one before it."""
    if report.axes is None or previous.axes is None or report.axes.shape != previous.axes.shape:
        return view.flip
    turned = np.flatnonzero(signs_to_match(report.axes, previous.axes) < 0) + 1
    return tuple(sorted(set(view.flip) ^ set(turned.tolist())))


def dimension_columns(coordinates: Floats, prefix: str = "dim") -> dict[str, Floats]:
    return {f"{prefix}{axis}": column for axis, column in enumerate(coordinates.T, 1)}


def score_variables(sample: Sample, coordinates: Floats, method: str) -> list[Variable]:
    return [
        sample.as_variable(f"dim{axis}", f"{method}, axis {axis}", one) for axis, one in enumerate(coordinates.T, 1)
    ]


def missing_takeover(shares_of_axes: Floats, absent: Flags) -> list[Notice]:
    """A warning where the categories of missing answers make an axis, as when a question went to half the sample."""
    for axis, share in enumerate(shares_of_axes[absent].sum(axis=0), 1):
        if share > 0.4:
            text = f"Missing answers make up {share:.0%} of axis {axis}, so it shows who was asked or who answered."
            return [Notice(text, Cure("Make missing answers passive", {"missing": "passive"}), warning=True)]
    return []


def people_of(sample: Sample, data: Dataset, coordinates: Floats, variables: Sequence[str]) -> People:
    """The first group, or everyone."""
    name, own = (sample.groups[0].name, sample.groups[0].members) if sample.groups else ("the map", slice(None))
    return People(name, data, sample.positions[own], sample.weights[own], coordinates[own], variables)


def ellipse(centre: Floats, shape: Floats, colour: str, width: float) -> Line:
    """The points at Mahalanobis distance 1 under a 2 × 2 matrix."""
    values, vectors = np.linalg.eigh(shape)
    angles = np.linspace(0, 2 * np.pi, 73)
    outline = vectors * np.sqrt(np.maximum(values, 0)) @ np.array([np.cos(angles), np.sin(angles)])
    return Line(outline[0] + centre[0], outline[1] + centre[1], colour, width)


class Crowd:
    """A sample's respondents, sorted into the classes that a map colours.

    A variable colours the first group, and the others turn grey.
    """

    def __init__(self, sample: Sample, data: Dataset, colour_by: str | None) -> None:
        self._sample = sample
        self._variable = data[colour_by] if colour_by else None
        self._classes: list[tuple[Key, Ints]] = []
        for group, key in zip(sample.groups, group_keys(sample.groups, data), strict=True):
            self._classes.append((replace(key, colour=MUTED) if colour_by else key, group.members))
        if not sample.groups:
            self._classes.append((Key(f"Respondents (n\xa0=\xa0{len(sample):,})", distinct(0)), np.arange(len(sample))))
        self._heading: list[Key] = []
        if self._variable:
            members = self._classes[0][1]
            coloured = colouring(self._variable, sample.positions[members])
            parts = [(key, members[coloured.classes == index]) for index, key in enumerate(coloured.keys)]
            self._classes[:1] = [
                (Key(f"{key.text} (n\xa0=\xa0{len(rows):,})", key.colour, key.shape), rows) for key, rows in parts
            ]
            whose = f"{sample.groups[0].name}: " if sample.groups else ""
            self._heading = [Key(whose + shortened(self._variable.title, 120))]

    @property
    def legend(self) -> list[Key]:
        return self._heading + [key for key, _ in self._classes]

    def points(self, x: Floats, y: Floats, most: int | None = None, size: float | None = None) -> list[Points]:
        """The largest classes at the back, so that small ones stay visible. `most` thins them evenly."""
        every = -(-len(x) // most) if most else 1
        crowding = np.log10(len(x) / every)
        size = size or float(np.interp(crowding, [2, 3, 4, 5], [4.2, 3.2, 2.0, 1.2]))
        opacity = float(np.interp(crowding, [2, 3, 4, 5], [0.85, 0.7, 0.5, 0.3]))
        ordered = sorted(self._classes, key=lambda one: -len(one[1]))
        thinned = [(key, rows[::every]) for key, rows in ordered]
        numbers, drawn = self._sample.data.row_numbers, []
        for key, rows in thinned:
            look = key.colour or INK, key.shape, size, opacity
            drawn.append(Points(x[rows], y[rows], *look, self._describer(rows, x, y), rows=numbers[rows]))
        return drawn

    def summaries(self, rows: Floats, kind: str) -> tuple[list[Mark], list[Key]]:
        """Each class's weighted mean, and around it a "concentration" or "confidence" ellipse."""
        if kind == "none":
            return [], []
        marks: list[Mark] = []
        units = self._sample.units
        for key, members in self._classes:
            shares, colour = self._sample.weights[members] / self._sample.weights[members].sum(), key.colour or INK
            mean = shares @ rows[members]
            if kind != "means" and len(members) > 2:
                offsets = rows[members] - mean
                pulls = unit_totals(offsets * shares[:, None], None if units is None else units[members])
                shape = 4 * (offsets.T * shares) @ offsets if kind == "concentration" else CHI2_95 * pulls.T @ pulls
                marks.append(ellipse(mean, shape, colour, 1.1))
            x, y = mean[:1], mean[1:]
            marks += [Points(x, y, INK, "diamond", 7), Points(x, y, colour, "diamond", 5)]
            marks.append(Labels(x, y, [shortened(key.stem, 30)], [colour]))
        return marks, [Key(_SUMMARIES[kind], INK, "diamond")]

    def densities(self, scores: Floats) -> list[Line]:
        """Each class's weighted, smoothed distribution along one axis, but for the outermost hundredths."""
        low, high = padded([np.quantile(scores, [0.01, 0.99])], 0.15)
        edges = np.linspace(low, high, 161)
        middles, lines = (edges[1:] + edges[:-1]) / 2, []
        for key, members in self._classes:
            weights = self._sample.weights[members]
            width = max((high - low) / 6 * len(members) ** -0.2, (high - low) / 160)
            kernel = np.exp(-0.5 * ((middles[:, None] - middles) / width) ** 2) / (width * np.sqrt(2 * np.pi))
            lines.append(
                Line(
                    middles,
                    kernel @ np.histogram(scores[members], edges, weights=weights)[0] / weights.sum(),
                    key.colour or INK,
                    1.3,
                )
            )
        return lines

    def _describer(self, rows: Sequence[int] | Ints, x: Floats, y: Floats) -> Callable[[int], str]:
        def describe(index: int) -> str:
            sample, row = self._sample, rows[index]
            lines = [f"Row {sample.data.row_numbers[row]}"]
            if sample.groups:
                lines[0] += f" · {sample.groups[sample.membership[row]].name}"
            if variable := self._variable:
                answer = variable.label_of(variable.level(variable.cells[sample.positions[row]]))
                lines.append(f"{shortened(variable.title, 60)}: {answer}")
            if sample.weight:
                lines.append(f"Relative weight {sample.weights[row]:.2f}")
            return "\n".join([*lines, f"At {x[row]:.2f}, {y[row]:.2f}"])

        return describe
