"""PCA and correspondence analysis."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import field_validator

from crosscut_analysis.scaling.principal import Principal, correspondence, doubled, pca, varimax
from crosscut_analysis.types import Floats

from ...data.coding import all_categories, numbers
from ...data.ratings import Agreement, agreement_option, ratings
from ...data.sample import Sample, missing_option
from ...data.terms import is_categorical
from ...data.variable import Variable
from ...errors import CrosscutError, Cure, Notice
from ...options import option
from ...words import listed
from ..method import Run
from .regions import with_regions
from .scaled import Cloud, Scaled, of_variables, rank_notices, scaling_sample
from .supplementary import SupplementarySettings, active_rows, row_cloud, with_supplementary

# The powers of the singular values that rows and columns get.
_POWERS = {"row-principal": (1, 0), "column-principal": (0, 1), "symmetric": (0.5, 0.5), "principal": (1, 1)}


class PcaSettings(SupplementarySettings):
    missing: Literal["drop"] = missing_option("drop")
    rotation: Literal["none", "varimax"] = option(
        "Rotation", "Varimax turns the axes so that each variable loads on few of them.", "none"
    )


class CaSettings(SupplementarySettings):
    missing: Literal["drop"] = missing_option("drop")
    table: Literal["auto", "ratings", "counts", "cross"] = option(
        "The data are",
        "Automatic takes two nominal variables as a cross-table, short scales as ratings, and the rest as counts.",
        "auto",
        choices={"auto": "Automatic", "cross": "Two variables to cross"},
    )
    agreement: Agreement = agreement_option()
    doubled: bool = option("Doubled", "Add each rating's opposite, so that every person has the same mass.", False)
    normalization: Literal["row-principal", "column-principal", "symmetric", "principal"] = option(
        "Normalisation",
        "Row principal puts each person at the mean of the items that they endorse, as an ideal point. Symmetric "
        "shares the singular values equally. Both principal is what the R package ca calls symmetric.",
        "row-principal",
        choices={
            "row-principal": "Row principal",
            "column-principal": "Column principal",
            "principal": "Both principal",
        },
    )

    @field_validator("normalization", mode="before")
    @classmethod
    def _any_spelling(cls, name: object) -> object:
        return name.replace("_", "-").replace(" ", "-") if isinstance(name, str) else name


def fit_pca(run: Run, settings: PcaSettings) -> Scaled:
    sample, variables = scaling_sample(run, settings, "drop")
    active = active_rows(sample, settings)
    values = numbers(variables)
    principal = pca(values, sample.weights, active, settings.dimensions)
    rows, loadings, variances = row_cloud(sample, principal, principal.rows), principal.loadings, principal.eigenvalues
    if settings.rotation == "varimax":
        rotation = varimax(loadings)
        rows = Cloud(principal.rows / principal.spread @ rotation, rows.who, last=rows.last)
        loadings = loadings @ rotation
        variances = np.append((loadings**2).sum(axis=0), variances[len(rotation) :])
    aids = {"contribution": 100 * loadings**2 / (loadings**2).sum(axis=0), "cos2_": loadings**2}
    items = Cloud(loadings, of_variables(variables), unsigned=aids)
    title = "PCA, varimax" if settings.rotation == "varimax" else "PCA"
    scaled = _scaled(title, sample, principal, rows, items, settings, "variance")
    scaled = replace(scaled, arrows=True, shares=variances / variances.sum())
    scaled = with_regions(
        scaled, run, settings, active, lambda weights: pca(values, weights, active, settings.dimensions).loadings
    )
    return with_supplementary(scaled, settings, principal.masses, len(active))


def fit_ca(run: Run, settings: CaSettings) -> Scaled:
    sample, variables = scaling_sample(run, settings, "drop")
    kind = _table_kind(variables) if settings.table == "auto" else settings.table
    if settings.doubled and kind != "ratings":
        raise CrosscutError(
            "Only ratings can be doubled. Turn doubling off, or say that the data are ratings.",
            Cure("Turn it off", {"doubled": None}),
        )
    if kind == "cross":
        return _cross_table(run, sample, variables, settings)
    who, notices = of_variables(variables), []
    if kind == "ratings":
        coded = ratings(variables, settings.agreement)
        table, notices = doubled(coded.values, coded.highest) if settings.doubled else coded.values, coded.notices
        if settings.doubled:
            who = {name: texts + [f"not {text}" if text else "" for text in texts] for name, texts in who.items()}
    else:
        table = numbers([replace(one, real=frozenset(one.answers.tolist())) for one in variables])  # 99 is a count
        if negative := [one.name for one, low in zip(variables, table.min(axis=0), strict=True) if low < 0]:
            raise CrosscutError(f"Counts cannot be negative, as in {listed(negative)}. Declare such codes missing.")
    filled = np.flatnonzero(table.any(axis=1))
    sample = sample.some(filled, "Zero on every variable")
    active = active_rows(sample, settings)
    principal = correspondence(table[filled], sample.weights, active, settings.dimensions)
    rows, columns = _normalised(principal, settings)
    aids = {"contribution": 100 * principal.vectors**2, "cos2_": principal.column_cos2}
    items = Cloud(columns, who, unsigned=aids, last={"mass": principal.moments.mean})
    scaled = _scaled(
        "Doubled CA" if settings.doubled else "CA",
        sample,
        principal,
        row_cloud(sample, principal, rows),
        items,
        settings,
        "inertia",
    )

    def refit(weights: Floats) -> Floats:
        return _normalised(correspondence(table[filled], weights, active, settings.dimensions), settings)[1]

    scaled = replace(scaled, notices=[*scaled.notices, *notices])
    scaled = with_regions(scaled, run, settings, active, refit, principal.moments.mean)
    return with_supplementary(scaled, settings, principal.masses, len(active))


def _table_kind(variables: list[Variable]) -> str:
    if len(variables) == 2 and any(map(is_categorical, variables)):
        return "cross"
    # The median, since an undeclared 99 must not turn ratings into counts.
    usual = (np.median(one.numbers()) for one in variables if not one.holds_text)
    whole = all(one.holds_text or not np.any(one.answers % 1) for one in variables)
    return (
        "ratings"
        if whole and all(one.kind != "numeric" for one in variables) and max(usual, default=0) <= 11
        else "counts"
    )


def _normalised(principal: Principal, settings: CaSettings) -> tuple[Floats, Floats]:
    of_rows, of_columns = (principal.spread ** (power - 1) for power in _POWERS[settings.normalization])
    return principal.rows * of_rows, np.where(principal.scale[:, None] > 0, principal.columns * of_columns, np.nan)


def _cross_table(run: Run, sample: Sample, variables: list[Variable], settings: CaSettings) -> Scaled:
    """The first variable's answers are the rows of the table, and each respondent stands at their answer."""
    if len(variables) != 2 or settings.supplementary_rows:
        raise CrosscutError("A cross-table has exactly two variables, and no supplementary rows. For more, use MCA.")
    coded = down, across = all_categories(variables)

    def analysed(weights: Floats) -> Principal:
        counts = np.zeros((len(down.codes), len(across.codes)))
        np.add.at(counts, (down.cells, across.cells), weights)
        return correspondence(counts, np.ones(len(counts)), np.flatnonzero(counts.any(axis=1)), settings.dimensions)

    principal = analysed(sample.weights)
    rows, columns = _normalised(principal, settings)
    who = {"variable": [one.variable.name for one in coded for _ in one.codes], "category": down.labels + across.labels}
    aids = {
        "contribution": 100 * np.vstack([principal.row_contributions, principal.vectors**2]),
        "cos2_": np.vstack([principal.row_cos2, principal.column_cos2]),
    }
    people = Cloud(rows[down.cells], {"row": sample.data.row_numbers})
    scaled = _scaled(
        "CA", sample, principal, people, Cloud(np.vstack([rows, columns]), who, unsigned=aids), settings, "inertia"
    )
    titles = [f"{one.variable.title}: {text}" for one in coded for text in one.labels]
    scaled = replace(scaled, texts=who["category"], titles=titles, items_first=True, answers=coded)
    masses, everyone = np.append(principal.masses, principal.moments.mean), np.arange(len(sample))
    scaled = with_regions(
        scaled, run, settings, everyone, lambda weights: np.vstack(_normalised(analysed(weights), settings)), masses
    )
    return with_supplementary(scaled, settings, sample.weights / len(sample), len(sample))


def _scaled(
    title: str,
    sample: Sample,
    principal: Principal,
    rows: Cloud,
    items: Cloud,
    settings: SupplementarySettings,
    whole: str,
) -> Scaled:
    shares, found = principal.eigenvalues / principal.eigenvalues.sum(), len(principal.spread)
    names = items.who["variable"]
    notices: list[Notice] = rank_notices(settings.dimensions, found)
    titles = [label or name for name, label in zip(names, items.who.get("label", names), strict=True)]
    fit = f"These axes hold {shares[:found].sum():.0%} of the {whole}."
    return Scaled(
        title,
        sample,
        rows,
        items,
        names,
        titles,
        {"eigenvalues": principal.eigenvalues.tolist()},
        fit,
        shares=shares,
        notices=notices,
    )
