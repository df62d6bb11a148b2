"""“Is it real?”: what the checks of a contrastive map found, in words, figures and tables."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from crosscut_analysis.contrastive.checks import Bootstrap, PermutationTest, variance_shares
from crosscut_analysis.types import Floats, Ints

from ...errors import Cure, Notice
from ...report import Axis, Figure, Key, Line, Mark, Panel, Points, Rectangles, padded, table
from ...report.charts import bars, list_axis, spans
from ...report.palette import MUTED, distinct
from ...words import counted, listed, p_text, rounded
from ..maps import dimension_columns
from .notices import WEAK_RATIO
from .solution import Solution

if TYPE_CHECKING:
    import pandas as pd

ASK = Cure("Is it real?", {"permutations": 999, "bootstrap": 500})
DROP = Cure("Hide the checks", {"permutations": None, "bootstrap": None})
_FEW = 0.04  # of a normal cloud, 12% supply half of the variance
_FAIR_CONGRUENCE = 0.85


class Checks:
    def __init__(self, solution: Solution) -> None:
        self._solution, self._fit, self._axis = solution, solution.fit, solution.shown[0]
        self._target, self._background = solution.sample.groups
        self._top = int(np.clip(len(solution.prepared.variables) // 3, 1, 9))

    def notices(self) -> Iterator[Notice]:
        yield self._verdict()
        axis, count = self._axis + 1, len(self._influential(self._axis)[0])
        if count <= max(_FEW * len(self._target.members), 2):
            rows = [*self._solution.prepared.settings.without, *self._influential(self._axis)[0].tolist()]
            text = f"Half of the target's variance on axis {axis} comes from {counted(count, 'respondent')}."
            yield Notice(text, Cure("Refit without them", {"without": sorted(rows)}), warning=True)
        if self._solution.prepared.columns:
            absent = (self._fit.prepared.contrast.background.sums == 0) & ~self._fit.prepared.passive
            squares = self._fit.axes.vectors[:, self._axis] ** 2
            if names := [self._names[one] for one in np.argsort(-squares) if absent[one]]:
                yield Notice(
                    f"Nobody in the background gave {counted(len(names), 'answer')} ({listed(names, 3)}). They make up "
                    f"{squares[absent].sum():.0%} of axis {axis}.",
                    warning=squares[absent].sum() > 0.5,
                )

    def test_figure(self, test: PermutationTest) -> Figure:
        counts, edges = np.histogram(test.shuffled, 30)
        marks: list[Mark] = [
            Rectangles(edges[:-1], edges[1:], 0.0 * counts, 1.0 * counts, [MUTED] * len(counts)),
            Line(np.full(2, test.observed), np.array([0.0, counts.max()]), distinct(1), 1.6),
        ]
        x = Axis("Strength of the contrast (top eigenvalue at α = 1)", padded([edges, np.array([test.observed])]))
        legend = [
            Key("Groups shuffled", MUTED, "square"),
            Key(f"Observed, {p_text(test.p_value)}", distinct(1), "square"),
        ]
        return Figure([Panel(x, Axis("Shuffles", (0, 1.08 * counts.max())), marks)], legend, panel_shape=0.55)

    def intervals_figure(self, resampled: Bootstrap) -> Figure:
        loadings = self._solution.loadings[:, self._axis]
        shown = np.argsort(-np.abs(loadings), kind="stable")[:16]
        shown = shown[np.argsort(-loadings[shown], kind="stable")]
        (low, high), heights = self._intervals(resampled)[:, shown, self._axis], -np.arange(len(shown), dtype=float)
        names = [self._names[one] for one in shown]
        marks: list[Mark] = [
            spans(low, high, heights, distinct(0)),
            Points(loadings[shown], heights, distinct(0), size=4.5, describe=names.__getitem__),
        ]
        x = Axis(f"Loading on axis {self._axis + 1}, with its 95% interval", padded([low, high, loadings]), guide=0)
        return Figure([Panel(x, list_axis(names, most_letters=48), marks)], panel_shape=0.15 + 0.035 * len(shown))

    def stability_figure(self, resampled: Bootstrap) -> Figure:
        shown = self._solution.ranking(self._axis)[:16]
        shares = 100 * resampled.among_top(self._solution.owners, self._top)[shown, self._axis]
        marks = [bars(shares, -np.arange(len(shown), dtype=float), 0.6, distinct(0), lambda one: f"{shares[one]:.0f}%")]
        x = Axis(f"% of resamples with it in the top {self._top} on axis {self._axis + 1}", (0, 100))
        y = list_axis([self._fit.prepared.variables[one].title for one in shown], most_letters=48)
        return Figure([Panel(x, y, marks)], panel_shape=0.15 + 0.035 * len(shown))

    def intervals_table(self, resampled: Bootstrap) -> "pd.DataFrame":
        solution, (low, high) = self._solution, self._intervals(resampled)
        columns = {"variable": [solution.prepared.variables[one].name for one in solution.owners]}
        columns |= {"category": [answer.label for answer in solution.answers]} if solution.prepared.columns else {}
        numbers = {"loading": solution.loadings, "ci_low": low, "ci_high": high}
        numbers["among_top"] = resampled.among_top(solution.owners, self._top)[solution.owners]
        return table(
            columns | {key: own for name in numbers for key, own in dimension_columns(numbers[name], name).items()}
        )

    def influence_table(self) -> "pd.DataFrame":
        lines = [
            {"axis": axis + 1, "row": row, "share": share}
            for axis in self._solution.shown
            for row, share in zip(*(part[:50] for part in self._influential(axis)), strict=True)
        ]
        return table(lines)

    @cached_property
    def _names(self) -> list[str]:
        if not self._fit.prepared.columns:
            return [one.name for one in self._fit.prepared.variables]
        return [f"{answer.of.variable.name}: {answer.label}" for answer in self._solution.answers]

    def _intervals(self, resampled: Bootstrap) -> Floats:
        return np.quantile(resampled.draws * self._solution.signs, [0.025, 0.975], axis=0)

    def _influential(self, axis: int) -> tuple[Ints, Floats]:
        """The fewest members of the target who supply half of an axis's variance: their row numbers and shares."""
        sample, members = self._solution.sample, self._target.members
        shares = variance_shares(self._solution.rows[members, axis], sample.weights[members])
        order = np.argsort(-shares, kind="stable")
        order = order[: np.searchsorted(shares[order].cumsum(), 0.5) + 1]
        return sample.data.row_numbers[members[order]], shares[order]

    def _verdict(self) -> Notice:
        fit, axis, sentences, doubts = self._fit, self._axis, [], []
        if test := fit.test:
            doubts.append(test.p_value > 0.05)
            sentences.append(
                f"{test.exceeding or 'None'} of {counted(len(test.shuffled), 'shuffle')} of the two groups gave as "
                f"strong a contrast ({p_text(test.p_value)})."
            )
        if (ratio := fit.held_out_ratio) is not None:
            doubts.append(ratio < WEAK_RATIO)
            sentences.append(
                f"Among held-out people the target varies {rounded(ratio)} times as much as the background."
            )
        unstable = False
        if resampled := fit.resampled:
            congruence, often = (
                resampled.congruence[axis],
                resampled.among_top(self._solution.owners, self._top)[:, axis],
            )
            firm = [fit.prepared.variables[one].name for one in self._solution.ranking(axis) if often[one] >= 0.8]
            unstable = congruence < _FAIR_CONGRUENCE
            sentences.append(
                f"In resamples axis {axis + 1} comes back with a congruence of {congruence:.2f}; in the top "
                f"{self._top} at least four times in five: {listed(firm) or 'no variable'}."
            )
        if any(doubts):
            opening = "This could be chance." if all(doubts) else "The evidence is mixed: this could be chance."
        elif not fit.test:
            opening = "The axis is unsteady." if unstable else "The axis is steady."
        else:
            opening = "This is more than chance" + (", but the make-up of the axis is unsteady." if unstable else ".")
        return Notice(" ".join([opening, *sentences]), warning=any(doubts) or bool(unstable))
