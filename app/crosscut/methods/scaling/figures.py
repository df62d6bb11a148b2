"""The figures of any scaling method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from crosscut_analysis.types import Floats, Ints

from ...data.dataset import Dataset
from ...report import Axis, Figure, Key, Labels, Line, Mark, Panel, Points, Rectangles, map_panel, padded
from ...report.charts import list_axis, spans
from ...report.palette import INK, MUTED, distinct
from ...words import shortened
from ..maps import CHI2_95, Crowd, ellipse
from .scaled import Cloud, Scaled
from .view import ScalingView

_SUPPLEMENTARY = 5  # in the palette


@dataclass(frozen=True)
class Drawing:
    scaled: Scaled
    view: ScalingView
    data: Dataset

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.scaled.sample, self.data, self.view.colour_by)

    @property
    def shown(self) -> list[int]:
        return [0] if self.scaled.dimensions == 1 else list(self.view.shown(self.scaled.dimensions))

    @property
    def titles(self) -> list[str]:
        shares = self.scaled.shares
        return [f"Axis {axis + 1}" + ("" if shares is None else f" ({shares[axis]:.1%})") for axis in self.shown]

    def respondents(self) -> Figure:
        rows = self.scaled.rows.coordinates[:, self.shown]
        if len(self.shown) == 1:
            return self._distribution(rows[:, 0])
        marks, keys = self.crowd.summaries(rows, self.view.groups)
        points = self.crowd.points(*rows.T)
        points = [replace(one, opacity=one.opacity * 0.55) for one in points] if marks else points
        return Figure([map_panel([*points, *marks], *self.titles)], self.crowd.legend + keys)

    def items(self) -> Figure:
        if len(self.shown) == 1:
            return self._item_list()
        marks, legend = self._item_marks(1, None)
        return Figure([map_panel(marks, *self.titles)], legend)

    def biplot(self) -> Figure:
        rows, items = self.scaled.rows.coordinates[:, self.shown], self.scaled.items.coordinates[:, self.shown]
        # Directions have no scale of their own, so they are stretched to the size of the cloud.
        stretch = np.quantile(np.hypot(*rows.T), 0.99) / np.hypot(*items.T).max() if self.scaled.arrows else 1
        marks, _ = self._item_marks(stretch, INK)
        points = [replace(one, opacity=one.opacity * 0.5) for one in self.crowd.points(*rows.T)]
        key = Key(
            f"Variables, stretched {stretch:.2g} times" if self.scaled.arrows else "Answers or items", INK, "triangle"
        )
        return Figure([map_panel([*points, *marks], *self.titles)], [*self.crowd.legend, key])

    def scree(self, shares: Floats) -> Figure:
        percent = 100 * shares[:15]
        axes = np.arange(1.0, len(percent) + 1)
        colours = [distinct(0) if axis <= self.scaled.dimensions else MUTED for axis in axes]
        marks: list[Mark] = [
            Rectangles(
                axes - 0.38, axes + 0.38, 0 * axes, percent, colours, lambda one: f"Axis {one + 1}: {percent[one]:.1f}%"
            )
        ]
        legend, highest = [Key("Kept", distinct(0), "square"), Key("Not kept", MUTED, "square")], percent.max()
        for name, key in (
            ("benzecri", Key("Benzécri's rate", distinct(1))),
            ("greenacre", Key("Greenacre's rate", distinct(2), "triangle")),
        ):
            if rates := self.scaled.summary.get(f"{name}_rates"):
                heights = 100 * np.array(rates[:15])
                marks += [
                    Line(axes, heights, key.colour or INK),
                    Points(axes, heights, key.colour or INK, key.shape, 4.5),
                ]
                legend, highest = [*legend, key], max(highest, heights.max())
        x = Axis("Axis", (0.4, len(axes) + 0.6), [(axis, f"{axis:.0f}") for axis in axes])
        return Figure([Panel(x, Axis("% of the total", (0, highest * 1.08)), marks)], legend, panel_shape=0.6)

    def importance(self, axes: Sequence[int]) -> Floats:
        items = self.scaled.items
        return np.nan_to_num(items.unsigned.get("contribution", items.coordinates**2)[:, axes]).sum(axis=1)

    def _item_marks(self, stretch: float, colour: str | None) -> tuple[list[Mark], list[Key]]:
        scaled = self.scaled
        x, y = (scaled.items.coordinates[:, self.shown] * stretch).T
        importance = self.importance(self.shown)
        order = np.argsort(-importance, kind="stable")
        order = order[importance[order] > 0]
        named, rest = order[: self.view.labels], order[self.view.labels :]
        owners = scaled.items.who["variable"]
        # Answers to one question share a colour.
        palette = {name: distinct(place) for place, name in enumerate(dict.fromkeys(owners[one] for one in named))}
        colours = [colour or (palette[owners[one]] if "category" in scaled.items.who else distinct(0)) for one in named]

        def points(which: Ints, colour: str, size: float) -> Points:
            drawn = Points(x[which], y[which], colour, "triangle", size, describe=lambda one: scaled.titles[which[one]])
            return replace(drawn, members=lambda one: scaled.rows_with(which[one])) if scaled.answers else drawn

        marks: list[Mark] = [points(rest, MUTED, 3)]
        if scaled.arrows:
            marks += [
                Line(np.array([0, x[one]]), np.array([0, y[one]]), own, 0.6)
                for one, own in zip(named, colours, strict=True)
            ]
        marks += [points(named[np.array(colours) == own], own, 4.5) for own in dict.fromkeys(colours)]
        marks.append(Labels(x[named], y[named], [shortened(scaled.texts[one], 44) for one in named], colours))
        legend = [Key(f"{len(rest)} that contribute less", MUTED, "triangle")] if len(rest) else []
        if (covariances := scaled.items.covariances) is not None:
            shapes = CHI2_95 * stretch**2 * covariances[:, self.shown][:, :, self.shown]
            marks[:0] = [
                ellipse(np.array([x[one], y[one]]), shapes[one], own, 0.6)
                for one, own in zip(named, colours, strict=True)
                if not np.isnan(shapes[one]).any()
            ]
            legend.insert(0, Key("Ellipses are 95% confidence regions"))
        if scaled.extra_points and not scaled.arrows:
            marks += self._supplementary(scaled.extra_points)
            legend.append(Key("Supplementary", distinct(_SUPPLEMENTARY), "square"))
        return marks, legend

    def _supplementary(self, cloud: Cloud) -> list[Mark]:
        x, y = cloud.coordinates[:, self.shown].T
        texts, colour = [shortened(text, 30) for text in cloud.who["category"]], distinct(_SUPPLEMENTARY)
        points = Points(x, y, colour, "square", 4.5, describe=lambda one: f"{cloud.who['variable'][one]}: {texts[one]}")
        named = np.argsort(-np.nan_to_num(np.hypot(*cloud.signed["test"][:, self.shown].T)))[:40]
        return [points, Labels(x[named], y[named], [texts[one] for one in named], [colour] * len(named))]

    def _distribution(self, scores: Floats) -> Figure:
        curves, items = self.crowd.densities(scores), self.scaled.items.coordinates[:, 0]
        marks: list[Mark] = [*curves]
        if not self.scaled.arrows and len(items) <= 30:
            floor, texts = np.zeros(len(items)), list(self.scaled.texts)
            marks += [
                Points(items, floor, INK, "triangle", 6, describe=self.scaled.titles.__getitem__),
                Labels(items, floor, texts, [INK] * len(texts)),
            ]
        drawn = [mark for mark in marks if isinstance(mark, Line | Points)]
        x, y = (
            Axis(self.titles[0], padded([one.x for one in drawn]), guide=0),
            Axis("Density", padded([one.y for one in drawn])),
        )
        return Figure([Panel(x, y, marks)], self.crowd.legend, panel_shape=0.6)

    def _item_list(self) -> Figure:
        places = self.scaled.items.coordinates[:, 0]
        chosen = np.argsort(-self.importance([0]), kind="stable")[: max(self.view.labels, 30)]
        chosen = chosen[np.argsort(places[chosen])]
        heights, titles = -np.arange(len(chosen), dtype=float), [self.scaled.titles[one] for one in chosen]
        marks: list[Mark] = [
            spans(0 * heights, places[chosen], heights, distinct(0), 1, 0.4),
            Points(places[chosen], heights, distinct(0), size=5, describe=titles.__getitem__),
        ]
        covariances = self.scaled.items.covariances
        reach = 0 if covariances is None else 1.96 * np.sqrt(covariances[chosen, 0, 0])
        low, high = places[chosen] - reach, places[chosen] + reach
        marks.append(spans(low, high, heights, distinct(0), 2))
        title = self.titles[0] + ", with 95% intervals" * (covariances is not None)
        x = Axis(title, padded([low, high, np.zeros(1)]), guide=0)
        return Figure([Panel(x, list_axis(titles, most_letters=50), marks)], panel_shape=0.15 + 0.035 * len(chosen))
