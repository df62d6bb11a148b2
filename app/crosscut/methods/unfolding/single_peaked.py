"""Whether the user's items are single-peaked: the evidence, and a verdict."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from crosscut_analysis.moments import correlations
from crosscut_analysis.types import Flags, Floats, Ints
from crosscut_analysis.unfolding.fits import ItemFit, first_ca_axis, fit_ggum, fit_monotone, gaps_filled
from crosscut_analysis.unfolding.patterns import band_means, davison_share, falls

from ...report import Axis, Figure, Key, Line, Mark, Parts, Points, Report, padded, table
from ...report.charts import correlation_figure
from ...report.palette import distinct
from ..account import account_table
from ..method import Run
from .items import Items, ItemSettings, read_items

if TYPE_CHECKING:
    import pandas as pd

_CLEAR_BIC = 10
_FEWEST_FOR_MONOTONE = 150  # with fewer people, real peaks often fail to pay for their parameters
_MODELS = ("Unfolding (GGUM)", "Monotone, one trait", "Monotone, two traits")
_VERDICTS = {
    "single-peaked": "These items are single-peaked: people reject what lies to either side of them. Use CA or the "
    "unfolding model, not PCA or a sum score.",
    "monotone": "These items are monotone: agreement only rises or falls along the scale. PCA suits them.",
    "unclear": "It is unclear whether these items are single-peaked. There may be too few people, too few moderate "
    "items, or more than one scale.",
}


@dataclass(frozen=True, eq=False)
class Evidence:
    items: Items
    people: Floats  # on the first axis of CA
    places: Floats  # the items, on it
    unfolding: ItemFit
    monotone: ItemFit
    two_traits: ItemFit  # monotone too. Two traits, or one and a habit of agreeing, can pass for a peak
    correlations: Floats  # in the items' order

    @property
    def order(self) -> Ints:
        return self.places.argsort()

    @property
    def bic_gain(self) -> float:
        return self.monotone.bic - self.unfolding.bic

    @property
    def peaked(self) -> Flags:
        """Whether an item's fitted curve falls by a tenth of its range on both sides, within the bulk of people."""
        return falls(self.unfolding.expected(np.linspace(-2, 2, 41))) > 0.1 * self.items.highest

    @property
    def verdict(self) -> str:
        if self.bic_gain > _CLEAR_BIC and self.peaked.sum() >= 2:
            return "single-peaked" if self.unfolding.bic < self.two_traits.bic else "unclear"
        enough = len(self.items.sample) >= _FEWEST_FOR_MONOTONE
        related = (
            np.linalg.eigvalsh(self.correlations)[-1] > 1.2 * (1 + np.sqrt(len(self.places) / len(self.people))) ** 2
        )
        return (
            "monotone" if enough and related and (self.bic_gain < -_CLEAR_BIC or not self.peaked.any()) else "unclear"
        )


def fit(run: Run, settings: ItemSettings) -> Evidence:
    items = read_items(run, settings, agreeing_only=False)  # leaving anyone out would tilt the comparison
    ratings, weights = items.ratings, items.sample.weights
    unfolding = fit_ggum(ratings, items.highest, weights, items.left, run.progress)
    people, places = first_ca_axis(ratings, weights)
    sign = -1 if np.cov(places, unfolding.parameters[:, 1])[0, 1] < 0 else 1
    ordered = correlations(gaps_filled(ratings, weights)[:, (sign * places).argsort()], weights)
    one, two = (fit_monotone(ratings, items.highest, weights, traits, run.progress) for traits in (1, 2))
    return Evidence(items, sign * people, sign * places, unfolding, one, two, ordered)


def report(evidence: Evidence, view: object, run: Run) -> Report:
    items, gain, share = evidence.items, evidence.bic_gain, davison_share(evidence.correlations)
    peaked, names = int(evidence.peaked.sum()), [items.names[item] for item in evidence.order]
    reasons = (
        f"BIC prefers the {'unfolding' if gain > 0 else 'monotone'} model by {abs(gain):,.0f}. Of {len(names)} fitted "
        f"curves, {peaked} fall on both sides of a peak. Of the partial correlations, {share:.0%} have the sign that "
        "an unfolding scale implies (chance is 50%)."
    )
    if evidence.two_traits.bic < min(evidence.unfolding.bic, evidence.monotone.bic):
        reasons += " A monotone model with two traits fits better than either, so the items may not form one scale."
    models = [
        {"model": name, "log_likelihood": one.log_likelihood, "parameters": one.count, "bic": one.bic}
        for name, one in zip(_MODELS, (evidence.unfolding, evidence.monotone, evidence.two_traits), strict=True)
    ]
    return Report(
        headline=f"{_VERDICTS[evidence.verdict]} {reasons}",
        summary={
            "verdict": evidence.verdict,
            "bic_gain": gain,
            "peaked_items": peaked,
            "davison_share": share,
            "order": names,
            "n": len(items.sample),
            "weight": items.sample.weight,
        },
        figures=Parts(
            curves=("Curves", partial(_curves, evidence)),
            correlations=("Correlations", partial(correlation_figure, evidence.correlations, names)),
        ),
        tables=Parts(
            variables=("Order of the items", partial(_order, evidence)),
            models=("Models", partial(table, models)),
            sample=("Rows used", partial(account_table, items.sample)),
        ),
        notices=items.notices,
    )


def _order(evidence: Evidence) -> "pd.DataFrame":
    return table(
        [
            {
                "variable": evidence.items.names[item],
                "label": evidence.items.variables[item].label,
                "order": place,
                "dim1": evidence.places[item],
                "delta": evidence.unfolding.parameters[item, 1],
                "peaked": peaked,
            }
            for place, (item, peaked) in enumerate(zip(evidence.order, evidence.peaked[evidence.order], strict=True), 1)
        ]
    )


def _curves(evidence: Evidence) -> Figure:
    items = evidence.items
    bands = int(np.clip(len(items.sample) // 25, 4, 12))
    middles, means = band_means(evidence.people, items.ratings, items.sample.weights, bands)
    colours = [distinct(int(peaked)) for peaked in evidence.peaked]
    marks: list[list[Mark]] = [
        [Line(middles, own, colour), Points(middles, own, colour, size=3)]
        for own, colour in zip(means, colours, strict=True)
    ]
    legend = [
        Key(f"Mean answers in {len(middles)} bands of people"),
        Key("Peaks inside the scale", distinct(1)),
        Key("Rises or falls", distinct(0)),
    ]
    return items.curves_figure(evidence.order, marks, Axis("First axis of CA", padded([middles]), guide=0), legend)
