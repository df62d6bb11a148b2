"""Variables and rows that are placed on the axes without shaping them."""

from dataclasses import replace

import numpy as np

from crosscut_analysis.moments import correlations, group_means
from crosscut_analysis.scaling.principal import Principal
from crosscut_analysis.types import Floats, Ints

from ...data.coding import categories, numbers
from ...data.rules import selected
from ...data.sample import Sample
from ...errors import CrosscutError
from ...options import RuleText, VariableNames, option
from .scaled import Cloud, MapSettings, Scaled


class SupplementarySettings(MapSettings):
    supplementary: VariableNames = option(
        "Supplementary", "Variables that are placed on the map without shaping it.", (), shows="categories variables"
    )
    supplementary_rows: RuleText = option(
        "Passive rows", "Respondents who are placed on the map without shaping it.", "", rare=True, choices={"": "None"}
    )
    bootstrap: int = option(
        "Bootstrap",
        "How many resamples to refit, for confidence regions.",
        0,
        rare=True,
        shows="categories variables",
        ge=0,
        le=10_000,
    )


def active_rows(sample: Sample, settings: SupplementarySettings) -> Ints:
    if not settings.supplementary_rows:
        return np.arange(len(sample))
    active = np.flatnonzero(selected(settings.supplementary_rows, sample.data) != 1)
    if len(active) < 2:
        raise CrosscutError("Nearly all rows are supplementary, which leaves none to find the axes. Narrow that rule.")
    return active


def row_cloud(sample: Sample, principal: Principal, coordinates: Floats) -> Cloud:
    aids = {"contribution": 100 * principal.row_contributions, "cos2_": principal.row_cos2}
    last = {} if principal.masses.all() else {"supplementary": principal.masses == 0}
    return Cloud(coordinates, {"row": sample.data.row_numbers}, unsigned=aids, last=last)


def category_aids(means: Floats, shares: Floats, spread: Floats, people: float) -> tuple[Floats, Floats]:
    """cos² and test values, from the mean position and the share of those who chose each category."""
    standard = means / spread * np.sqrt(shares / np.where(shares < 1 - 1e-12, 1 - shares, np.nan))[:, None]
    return standard**2, standard * np.sqrt(people - 1)


def with_supplementary(
    scaled: Scaled, settings: SupplementarySettings, masses: Floats, people: float, divisor: Floats | float = 1
) -> Scaled:
    """A category stands at its people's mean over `divisor`. A number gets its correlations with the axes."""
    rows, tables = scaled.rows.coordinates, dict(scaled.tables)
    spread = np.sqrt(masses @ rows**2)
    variables = [scaled.sample.data[name] for name in settings.supplementary]
    names, labels, means, shares, strengths, related = [], [], [], [], [], []
    for variable in variables:
        ordered = variable.kind in ("ordinal", "numeric")
        related.append(_correlations(numbers([variable])[:, 0], rows, masses) if ordered else spread * np.nan)
        strengths.append(spread * np.nan)
        if variable.kind != "numeric":
            coded = categories(variable)
            means.append(group_means(coded.cells, len(coded.codes), masses, rows))
            shares.append(np.bincount(coded.cells, masses, len(coded.codes)))
            strengths[-1] = shares[-1] @ np.nan_to_num(means[-1] / spread) ** 2
            names += [variable.name] * len(coded.codes)
            labels += coded.labels
    if variables:
        who = {"variable": list(settings.supplementary)}
        cloud = Cloud(np.array(related), who, unsigned={"eta2_": np.array(strengths)})
        tables["supplementary_variables"] = "Supplementary variables", cloud
    if not means:
        return replace(scaled, tables=tables)
    cos2, tests = category_aids(np.vstack(means), np.concatenate(shares), spread, people)
    points = Cloud(
        np.vstack(means) / divisor, {"variable": names, "category": labels}, {"test": tests}, {"cos2_": cos2}
    )
    return replace(scaled, tables={**tables, "supplementary": ("Supplementary", points)}, extra_points=points)


def _correlations(values: Floats, rows: Floats, masses: Floats) -> Floats:
    known = ~np.isnan(values) & (masses > 0)
    if known.sum() < 2 or not np.ptp(values[known]):
        return np.full(rows.shape[1], np.nan)
    return correlations(np.column_stack([values, rows])[known], masses[known])[0, 1:]
