"""What the clusters of a mixture look like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from crosscut_analysis.types import Floats

from ...report import Axis, Figure, Key, Labels, Mark, Panel, Points, Rectangles
from ...report.charts import bars, heat_map, list_axis
from ...report.palette import INK, distinct, diverging
from ...words import shortened
from .fit import MixtureFit, Profile
from .units import Question

_PANELS_A_ROW = 5


@dataclass(frozen=True)
class Answers:
    """The answers that tell the clusters apart best, in the order of the questionnaire."""

    labels: list[str]
    shares: Floats  # (K, answers), in per cent
    overall: Floats
    out_of: int


def telling_answers(profiles: Sequence[Profile], most: int) -> Answers:
    # Of two answers, the second only mirrors the first.
    lines = [(one, place) for one in profiles for place in range(1 if len(one.overall) == 2 else len(one.overall))]
    shares = 100 * np.array([one.shares[:, place] for one, place in lines]).T
    overall = 100 * np.array([one.overall[place] for one, place in lines])
    asked_for = np.array([not one.shapes_clusters for one, _ in lines])
    spread = np.ptp(shares, axis=0)
    # Variables that were added to be described get their own share of the lines.
    reserved = np.argsort(-spread * asked_for, kind="stable")[: min(asked_for.sum(), most // 3)]
    spread[reserved] = np.inf
    shown = np.sort(np.argsort(-spread, kind="stable")[:most])
    labels = [
        f"{shortened(one.question.title, 56 if len(shown) <= 12 else 34)}: {shortened(one.question.answers[place], 22)}"
        for one, place in lines
    ]
    return Answers([labels[line] for line in shown], shares[:, shown], overall[shown], len(lines))


def selection_key(answers: Answers) -> list[Key]:
    if len(answers.labels) == answers.out_of:
        return []
    return [Key(f"The {len(answers.labels)} of {answers.out_of} answers that differ most")]


def profile_panels(
    answers: Answers, titles: Sequence[str], marks: Sequence[Sequence[Mark]], legend: list[Key]
) -> Figure:
    columns = min(len(titles), _PANELS_A_ROW)
    x = Axis("%", (0, 104), [(0, "0"), (50, "50"), (100, "100")])
    panels = [
        Panel(x, list_axis(answers.labels, place % columns == 0, 58), own, title)
        for place, (title, own) in enumerate(zip(titles, marks, strict=True))
    ]
    shape = (16 + (6.5 if len(answers.labels) <= 12 else 4) * len(answers.labels)) / (183 / columns)
    return Figure(panels, selection_key(answers) + legend, columns, shape, width_mm=183)


def profile_bars(fit: MixtureFit, names: Sequence[str], most: int) -> Figure:
    answers = telling_answers(fit.profiles, most)
    heights = -np.arange(len(answers.labels), dtype=float)
    marks: list[list[Mark]] = [
        [
            bars(shares, heights, 0.72, distinct(cluster), partial(_describe, answers, names, cluster)),
            Points(answers.overall, heights, INK, "diamond", 3),
        ]
        for cluster, shares in enumerate(answers.shares)
    ]
    titles = [f"{name} ({share:.0%})" for name, share in zip(names, fit.solution.mixing, strict=True)]
    return profile_panels(answers, titles, marks, [Key("All clusters together", INK, "diamond")])


def profile_heat_map(fit: MixtureFit, names: Sequence[str], most: int) -> Figure:
    answers = telling_answers(fit.profiles, most)
    gaps = (answers.shares - answers.overall).T
    reach = max(np.ceil(np.abs(gaps).max() / 5) * 5, 5)
    panel = heat_map(
        answers.labels,
        names,
        [[diverging(gap / reach) for gap in line] for line in gaps],
        [[f"{share:.0f}" for share in line] for line in answers.shares.T],
        lambda line, cluster: _describe(answers, names, cluster, line),
    )
    scale = [
        Key(f"{reach:.0f} points {word} all clusters together", diverging(end), "square")
        for word, end in (("above", 1), ("below", -1))
    ]
    legend = [*selection_key(answers), Key("Per cent giving each answer"), *scale]
    return Figure([panel], legend, panel_shape=0.1 + 0.036 * len(answers.labels), width_mm=183)


def sizes_and_certainty(fit: MixtureFit, names: Sequence[str]) -> Figure:
    memberships, noun = fit.solution.memberships, fit.units.noun
    shares, heights = 100 * fit.solution.mixing, -np.arange(len(names), dtype=float)
    members = np.bincount(memberships.argmax(axis=0), minlength=len(names))
    texts = [f"{share:.0f}% (n = {count:,})" for share, count in zip(shares, members, strict=True)]
    sizes = replace(bars(shares, heights, 0.7, INK, texts.__getitem__), colours=list(map(distinct, range(len(names)))))
    marks: list[Mark] = [sizes, Labels(shares, heights, texts, [INK] * len(texts))]
    left = Panel(Axis(f"% of {noun}s", (0, shares.max() * 1.9)), list_axis(names, most_letters=24), marks, "Sizes")

    edges = np.linspace(0, 1, 21)
    counts = (
        100
        * np.histogram(memberships.max(axis=0).clip(0, 1), edges, weights=fit.units.weights)[0]
        / memberships.shape[1]
    )

    def describe(band: int) -> str:
        return f"{counts[band]:.1f}% of {noun}s are {edges[band]:.0%} to {edges[band + 1]:.0%} certain"

    histogram = Rectangles(edges[:-1], edges[1:] - 0.004, np.zeros(20), counts, [distinct(0)] * 20, describe)
    x = Axis("Probability of the likeliest cluster", (min(edges[counts.nonzero()[0][0]], 0.5), 1.02))
    right = Panel(x, Axis(f"% of {noun}s", (0, counts.max() * 1.08)), [histogram], "Certainty")
    return Figure([left, right], columns=2, panel_shape=0.85, width_mm=183)


def composition(question: Question, table: Floats, names: Sequence[str]) -> Figure:
    """For each answer to a variable such as country, how its people fall into the clusters."""
    shares = 100 * table / table.sum(axis=0)
    ends, heights = shares.cumsum(axis=0), -np.arange(len(question.answers), dtype=float)

    def describe(cluster: int, line: int) -> str:
        return f"{question.answers[line]}\n{shares[cluster, line]:.0f}% in {names[cluster]}"

    marks = [
        replace(bars(end, heights, 0.75, distinct(cluster), partial(describe, cluster)), left=end - shares[cluster])
        for cluster, end in enumerate(ends)
    ]
    panel = Panel(Axis("% of respondents", (0, 103)), list_axis(question.answers), marks, shortened(question.title, 70))
    legend = [Key(name, distinct(cluster), "square") for cluster, name in enumerate(names)]
    return Figure([panel], legend, panel_shape=0.15 + 0.032 * len(heights))


def _describe(answers: Answers, names: Sequence[str], cluster: int, line: int) -> str:
    own = f"{names[cluster]}: {answers.shares[cluster, line]:.0f}%"
    return f"{answers.labels[line]}\n{own}\nAll: {answers.overall[line]:.0f}%"
