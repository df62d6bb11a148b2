"""The figures of an ISCA result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from crosscut_analysis.isca import Validity
from crosscut_analysis.types import Floats

from ...report import Axis, Figure, Key, Labels, Line, Mark, Panel, Points, padded
from ...report.charts import bars, count_panel, dodge, list_axis, spans
from ...report.palette import INK, distinct
from ...words import rounded, shortened
from .fit import IscaFit
from .outcomes import Outcomes
from .tables import POOLED

MOST_TERMS = 12
_INDICES = {
    "fuzzy_silhouette": ("Fuzzy silhouette", "Higher is better"),
    "xie_beni": ("Xie–Beni", "Lower is better"),
    "partition_coefficient": ("Partition coefficient", "Higher is better"),
    "partition_entropy": ("Partition entropy", "Lower is better"),
}


@dataclass(frozen=True)
class Drawing:
    fit: IscaFit
    names: Sequence[str]  # of the clusters
    keys: Sequence[Key]  # of the groups

    def profiles(self) -> Figure:
        """For each cluster, how far its members stand from the majority's overall mean."""
        profiles, groups = self.fit.profiles, self.fit.subgroups.sample.groups
        gaps = [(one.mean - profiles.majority_mean) / profiles.majority_sd for one in profiles.by_group]
        x = Axis("Difference in SDs", padded([np.zeros(1), *(gap.ravel() for gap in gaps)], 0.1), guide=0)
        heights, columns = -np.arange(len(profiles.labels)), _columns(len(self.names))

        def describe(group: int, cluster: int, column: int) -> str:
            mean, overall = profiles.by_group[group].mean[cluster, column], profiles.majority_mean[column]
            return (
                f"{profiles.labels[column]}\n{groups[group].name}: {rounded(mean)}\nWhole majority: {rounded(overall)}"
            )

        panels = []
        for cluster, name in enumerate(self.names):
            marks: list[Mark] = []
            for group, (key, gap) in enumerate(zip(self.keys, gaps, strict=True)):
                y, colour = heights + dodge(group, len(groups), 0.45), key.colour or INK
                marks.append(spans(np.zeros(len(y)), gap[cluster], y, colour, 1.4, 0.45))
                marks.append(Points(gap[cluster], y, colour, key.shape, 5, describe=partial(describe, group, cluster)))
            title = f"{name} ({self.fit.subgroups.shares[cluster]:.0%})"
            panels.append(Panel(x, list_axis(profiles.labels, cluster % columns == 0, 32), marks, title))
        legend = [Key("Each cluster's means, against the mean of the whole majority"), *self.keys]
        return Figure(panels, legend, columns, _shape(len(heights), columns), width_mm=183)

    def memberships(self) -> Figure:
        """Who ends up where, and how clear-cut that is."""
        subgroups = self.fit.subgroups
        sample, count = subgroups.sample, len(self.keys)
        edges = np.linspace(1 / len(self.names), 1, 13)
        clearest = np.clip(subgroups.memberships.max(axis=0), edges[0], 1)
        sizes: list[Mark] = []
        curves: list[Line] = []
        tallest = 0.0
        for index, (group, key) in enumerate(zip(sample.groups, self.keys, strict=True)):
            weights = sample.weights[group.members] / sample.weights[group.members].sum() * 100
            shares = subgroups.memberships[:, group.members] @ weights
            y = dodge(index, count) - np.arange(len(shares))
            texts = [
                f"{share:.0f}% of {group.name}\n{size:,.0f} respondents"
                for share, size in zip(shares, subgroups.sizes[index], strict=True)
            ]
            sizes.append(bars(shares, y, 0.65 / count, key.colour or INK, texts.__getitem__))
            people = [f"n = {size:,.0f}" for size in subgroups.sizes[index]]
            sizes.append(Labels(shares, y, people, [INK] * len(people)))
            counts = np.histogram(clearest[group.members], edges, weights=weights)[0]
            curves.append(Line(np.repeat(edges, 2), np.pad(np.repeat(counts, 2), 1), key.colour or INK, 1.3))
            tallest = max(tallest, shares.max())
        left = Panel(
            Axis("% of each group", (0, tallest * 1.4)), list_axis(self.names, most_letters=24), sizes, "Sizes"
        )
        x = Axis("A person's highest membership", padded([edges], 0.03))
        right = Panel(
            x, Axis("% of each group", (0, 1.08 * max(curve.y.max() for curve in curves))), curves, "Crispness"
        )
        return Figure([left, right], self.keys, 2, 0.85, width_mm=183)

    def validity(self, indices: Mapping[int, Validity]) -> Figure:
        span = range(min(indices), max(indices) + 1)
        panels = [
            count_panel({count: getattr(one, field) for count, one in indices.items()}, span, len(self.names), *words)
            for field, words in _INDICES.items()
        ]
        return Figure(panels, [Key("In use", distinct(1))], 2, 0.7)

    def gaps(self, outcomes: Outcomes) -> Figure:
        majority = self.fit.subgroups.sample.groups[0].name
        series = {term: self.keys[group] for term, group in outcomes.gaps.items()}
        title = f"Difference from comparable members of the majority ({shortened(majority, 40)})"
        panel = self._intervals(outcomes, series, title, shortened(outcomes.outcome, 70), labelled=True)
        legend = [Key("Gaps, with 95% confidence intervals"), *series.values()]
        return Figure([panel], legend, panel_shape=0.2 + 0.06 * (len(self.names) + 1) * len(series) ** 0.5)

    def coefficients(self, outcomes: Outcomes) -> Figure:
        terms = range(1, len(outcomes.terms))[:MOST_TERMS] or range(1)
        columns = _columns(len(terms))
        panels = [
            self._intervals(outcomes, {term: Key("", distinct(0))}, "", outcomes.labels[term], place % columns == 0)
            for place, term in enumerate(terms)
        ]
        legend = [Key(f"Outcome: {outcomes.outcome}"), Key("Estimate with 95% confidence interval", distinct(0))]
        if len(outcomes.terms) > MOST_TERMS + 1:
            legend.append(Key(f"The first {MOST_TERMS} terms; the tables have all {len(outcomes.terms)}"))
        return Figure(panels, legend, columns, _shape(len(self.names) + 1, columns, 0.8), width_mm=183)

    def _intervals(
        self, outcomes: Outcomes, series: Mapping[int, Key], x_title: str, title: str, labelled: bool
    ) -> Panel:
        """One line for each cluster, and the pooled model at the bottom."""
        tests, names = outcomes.models.estimates, [*self.names, POOLED]
        order = np.roll(np.arange(len(names)), -1)
        estimate, margin, p_value = tests.estimate[order], tests.margin[order], tests.p_value[order]
        low, high = estimate - margin, estimate + margin

        def describe(term: int, line: int) -> str:
            test = f"{rounded(low[line, term])} to {rounded(high[line, term])}, p = {p_value[line, term]:.3f}"
            test = "Too few people for a test" if np.isnan(margin[line, term]) else f"95% interval {test}"
            return f"{names[line]}: {rounded(estimate[line, term])}\n{test}"

        marks: list[Mark] = []
        extent: list[Floats] = [np.zeros(1)]
        for place, (term, key) in enumerate(series.items()):
            y, colour = dodge(place, len(series), 0.5) - np.arange(len(names)), key.colour or INK
            marks.append(spans(low[:, term], high[:, term], y, colour))
            marks.append(Points(estimate[:, term], y, colour, key.shape, 5.5, describe=partial(describe, term)))
            extent += [low[:, term], high[:, term], estimate[:, term]]
        x = Axis(x_title, padded(extent), guide=0)
        return Panel(x, replace(list_axis(names, labelled, 28), guide=1.5 - len(names)), marks, title)


def _columns(panels: int) -> int:
    return panels if panels <= 3 else 2 if panels == 4 else 3 if panels <= 9 else 4


def _shape(lines: int, columns: int, spacing: float = 1) -> float:
    """A panel's height over its width, at the full width of a page."""
    return (16 + 7 * spacing * lines) / (183 / columns)
