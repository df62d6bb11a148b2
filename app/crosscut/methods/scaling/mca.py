"""MCA, with its specific, subset and class-specific forms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from crosscut_analysis.scaling.principal import corrected_inertias, greenacre_total, inverse_root, principal_axes
from crosscut_analysis.types import Flags, Floats

from ...data.coding import Categories, all_categories, indicator_table
from ...data.rules import selected
from ...data.sample import missing_option
from ...errors import CrosscutError, Cure, Notice, did_you_mean
from ...options import Role, RuleText, option
from ...words import code_text, counted, listed, shortened
from ..maps import missing_takeover
from ..method import Run
from .regions import with_regions
from .scaled import Cloud, Scaled, of_variables, rank_notices, scaling_sample
from .supplementary import SupplementarySettings, active_rows, category_aids, row_cloud, with_supplementary

_RARE = 0.05


class McaSettings(SupplementarySettings):
    missing: Literal["category", "passive", "drop"] = missing_option("category")
    passive: Annotated[tuple[str, ...], Role.CATEGORIES] = option(
        "Passive answers",
        'Answers with no say in the axes (specific or subset MCA), as "variable=answer" or "answer".',
        (),
    )
    rare: float = option("Rare answers", "Answers given by a smaller share are passive.", 0.0, rare=True, ge=0, le=0.5)
    within: RuleText = option(
        "Within a class",
        "Map only these people, with distances as in the whole sample (class-specific MCA).",
        "",
        rare=True,
    )


def fit(run: Run, settings: McaSettings) -> Scaled:
    sample, variables = scaling_sample(run, settings, settings.missing)
    coded, active = all_categories(variables), active_rows(sample, settings)
    count, weights = len(coded), sample.weights / sample.weights[active].mean()
    table = indicator_table(coded)
    moments = table.moments(weights, active)
    overall = moments.mean * count
    absent = np.array([code is None for one in coded for code in one.codes])
    passive = _named(coded, settings.passive) | (absent & (settings.missing == "passive"))
    passive |= (overall < settings.rare - 1e-12) | (overall == 0)
    scale = inverse_root(moments.mean, ~passive)
    if settings.within:
        members = np.flatnonzero(selected(settings.within, sample.data) == 1)
        if len(active := np.flatnonzero(np.isin(members, active))) < 2:
            raise CrosscutError(f"Fewer than two respondents meet “{settings.within}”. Widen that rule.")
        coded = [replace(one, cells=one.cells[members]) for one in coded]
        table = indicator_table(coded)
        sample, weights = sample.some(members, "Outside the class"), weights[members]
        moments = table.moments(weights, active)
    principal = principal_axes(table, weights, active, moments, scale, settings.dimensions)

    shares, spread = moments.mean * count, principal.spread
    means = principal.covariances * count / np.where(shares > 0, shares, np.nan)[:, None]
    cos2, tests = category_aids(means, shares, spread, moments.weight)
    contributions = 100 * principal.vectors**2
    corrected = corrected_inertias(principal.eigenvalues, count)
    coordinates = np.where(passive[:, None], means / spread, principal.columns)
    adjusted = coordinates * np.sqrt(corrected[: len(spread)]) / spread
    who = {
        "variable": [one.variable.name for one in coded for _ in one.codes],
        "category": [text for one in coded for text in one.labels],
    }
    aids = {"contribution": contributions, "cos2_": cos2}
    items = Cloud(coordinates, who, {"test": tests, "adjusted": adjusted}, aids, {"share": shares, "passive": passive})
    by_variable = [
        np.add.reduceat(one, table.offsets[:-1])
        for one in (shares[:, None] * np.nan_to_num(means / spread) ** 2, contributions)
    ]

    summary = {"eigenvalues": principal.eigenvalues.tolist(), "passive_categories": int(passive.sum())}
    fit = ""
    if corrected.any():
        summary["benzecri_rates"] = (corrected / corrected.sum()).tolist()
        fit = f"By Benzécri's corrected rates these axes hold {corrected[: len(spread)].sum() / corrected.sum():.0%}"
        if not (passive & (overall > 0)).any() and not settings.within:
            rates = corrected / greenacre_total(principal.eigenvalues, count, int((overall > 0).sum()))
            summary["greenacre_rates"] = rates.tolist()
            fit += f", and by Greenacre's {rates[: len(spread)].sum():.0%}"
        fit += "."
    titles = [f"{one.variable.title}: {text}" for one in coded for text in one.labels]
    scaled = Scaled(
        "MCA",
        sample,
        row_cloud(sample, principal, principal.rows),
        items,
        [f"{shortened(name, 20)}: {shortened(text, 26)}" for name, text in zip(*who.values(), strict=True)],
        titles,
        summary,
        fit,
        shares=principal.eigenvalues / principal.eigenvalues.sum(),
        tables={
            "variables": (
                "Variables",
                Cloud(
                    np.empty((count, 0)),
                    of_variables(variables),
                    unsigned=dict(zip(("eta2_", "contribution"), by_variable, strict=True)),
                ),
            )
        },
        notices=rank_notices(settings.dimensions, len(spread)),
    )
    notices = [*scaled.notices, *_takeovers(scaled.texts, overall, contributions, absent, settings), *_emptied(coded)]
    if passive.any():
        notices.append(Notice(f"{counted(int(passive.sum()), 'category is', 'categories are')} passive."))

    def refit(weights: Floats) -> Floats:
        own = table.moments(weights, active)
        own_scale = scale if settings.within else inverse_root(own.mean, ~passive & (own.mean > 0))
        columns = principal_axes(table, weights, active, own, own_scale, len(spread)).columns
        return np.where(own_scale[:, None] > 0, columns, np.nan)

    scaled = with_regions(replace(scaled, notices=notices, answers=coded), run, settings, active, refit, shares)
    return with_supplementary(scaled, settings, principal.masses, moments.weight, spread)


def _named(coded: Sequence[Categories], wanted: Sequence[str]) -> Flags:
    spellings = [
        {
            f"{prefix}{answer}"
            for prefix in ("", f"{one.variable.name}=")
            for answer in (label, label if code is None else code_text(code))
        }
        for one in coded
        for code, label in zip(one.codes, one.labels, strict=True)
    ]
    known = set().union(*spellings)
    for name in wanted:
        if name not in known:
            cure = did_you_mean(name, known, 'Write it as "variable=answer", with a code or a label.')
            rest = [other for other in wanted if other in known]
            raise CrosscutError(f"Nobody gave the passive answer “{name}”. {cure}", Cure("Drop it", {"passive": rest}))
    return np.array([not own.isdisjoint(wanted) for own in spellings])


def _takeovers(
    texts: Sequence[str], shares: Floats, contributions: Floats, absent: Flags, settings: McaSettings
) -> Iterator[Notice]:
    rare = shares < _RARE
    for axis, own in enumerate(contributions.T, 1):
        if (taken := own[rare].sum()) > 50:
            worst = np.argsort(-own * rare)[:3]
            cures = [Cure("Make rare answers passive", {"rare": _RARE})]
            if absent[worst[0]] and settings.missing == "category":
                cures.insert(0, Cure("Make missing answers passive", {"missing": "passive"}))
            leaders = listed(texts[one] for one in worst)
            text = f"Answers that under {_RARE:.0%} gave make up {taken:.0f}% of axis {axis}, led by {leaders}."
            yield Notice(text, *cures, warning=True)
            return
    yield from missing_takeover(contributions / 100, absent)


def _emptied(coded: Sequence[Categories]) -> Iterator[Notice]:
    empty = [
        f"{one.variable.name}: {one.variable.label_of(one.variable.level(level))}"
        for one in coded
        for level in np.flatnonzero(one.variable.is_answer & (one.variable.counts == 0))[:20]
    ]
    if empty:
        yield Notice(
            f"Nobody among these rows gave {listed(empty, 4)}, so the map lacks them. Widen the rows to keep them."
        )
