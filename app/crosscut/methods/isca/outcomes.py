"""The third step: the outcome model."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from crosscut_analysis.isca import Models, fit_models, independent_columns
from crosscut_analysis.types import Flags, Floats

from ...data.coding import numbers, require_few_columns
from ...data.dataset import Dataset
from ...data.sample import Rows
from ...data.terms import MINORITY, Column, describing_columns, factors, interaction, is_categorical, predictor_columns
from ...errors import CrosscutError, Cure, Notice
from ...words import counted, listed
from ..method import Run
from .settings import ModelSettings, SubgroupSettings
from .subgroups import find_subgroups

FEWEST_FOR_A_TEST = 5


@dataclass(frozen=True, eq=False)
class Outcomes:
    outcome: str  # its label
    terms: list[str]
    labels: list[str]
    gaps: dict[int, int]  # for each term that is a minority's gap, the group
    models: Models
    sizes: Floats  # (1 + C,) the expected respondents in each model
    left_out: list[tuple[str, int]]
    notices: list[Notice]


def model_outcomes(run: Run, settings: ModelSettings) -> Outcomes:
    subgroups = run.stage(find_subgroups, SubgroupSettings, settings)
    sample, outcome_name = subgroups.sample, str(settings.outcome)
    named = [name for term in settings.predictors for name in factors(term, run.data) if name in run.data.variables]
    if outcome_name in named:
        rest = [term for term in settings.predictors if outcome_name not in factors(term, run.data)]
        raise CrosscutError(
            f"{outcome_name} is both the outcome and a predictor. Remove it from the predictors.",
            Cure("Remove it", {"predictors": rest}),
        )
    rows = Rows(len(sample))
    rows.keep_complete(
        [run.data[name].rows(sample.positions) for name in dict.fromkeys([outcome_name, *named])], "the model"
    )
    kept = np.flatnonzero(rows.kept)
    data, groups = run.data.rows(sample.positions[kept]), sample.membership[kept]
    for index, group in enumerate(sample.groups):
        if not np.any(groups == index):
            raise CrosscutError(
                f"Nobody in the {group.role} ({group.name}) answered the outcome and all predictors. Leave out the "
                "variables that this group was not asked."
            )
    outcome = _outcome(data, outcome_name)

    indicators = [
        Column(
            MINORITY if len(sample.groups) == 2 else f"{MINORITY}[{group.name}]", group.name, (groups == index) * 1.0
        )
        for index, group in enumerate(sample.groups)
    ][1:]
    columns, notices = _design(settings, data, indicators)
    memberships, units = subgroups.memberships[:, kept], sample.units
    models = fit_models(
        np.column_stack([column.values for column in columns]),
        outcome.values,
        sample.weights[kept],
        None if units is None else units[kept],
        memberships,
        subgroups.assignments[kept],
        settings.as_published,
        run.progress,
    )
    support = np.array([_support(column.values, memberships) for column in columns]).T
    untested = support < FEWEST_FOR_A_TEST
    names = [column.name for column in columns]
    if untested.any():
        notices.append(_untested_notice(untested, names))
    return Outcomes(
        outcome.label,
        names,
        [column.label for column in columns],
        {columns.index(column): group for group, column in enumerate(indicators, 1) if column in columns},
        _without_tests(models, untested),
        np.append(len(kept), memberships.sum(axis=1)),
        [
            (f"Of those used, not in the model: {reason[0].lower()}{reason[1:]}", count)
            for reason, count in rows.left_out
        ],
        notices + rows.notices,
    )


def _outcome(data: Dataset, name: str) -> Column:
    variable = data[name]
    if len(variable.answers) < 2:
        raise CrosscutError(f"The outcome {name} is constant: no two answers differ. Choose another outcome.")
    if is_categorical(variable) and len(variable.answers) == 2:
        return describing_columns(variable)[0]
    return Column(name, variable.title, numbers([variable])[:, 0])


def _design(settings: ModelSettings, data: Dataset, indicators: list[Column]) -> tuple[list[Column], list[Notice]]:
    for name in settings.references:
        if not is_categorical(data[name]):
            rest = {other: code for other, code in settings.references.items() if other != name}
            raise CrosscutError(
                f"{name} has a reference answer, but enters as a number. Make its kind nominal, or drop the reference.",
                Cure("Drop the reference", {"references": rest}),
            )

    def columns_of(name: str) -> list[Column]:
        if name not in data.variables:
            return indicators
        # A constant gives no dummies at all, and would vanish unremarked.
        return predictor_columns(data[name], settings.references.get(name)) or [Column(name, name, np.ones(len(data)))]

    intercept = Column("(Intercept)", "Intercept", np.ones(len(data)))
    chosen = [
        column
        for term in dict.fromkeys(settings.predictors)
        for column in interaction([columns_of(name) for name in factors(term, data)])
    ]
    require_few_columns(len(chosen))
    # The indicator is added only where the predictors do not already tell the groups apart.
    extra = indicators if settings.minority_indicator else []
    usable = independent_columns(np.column_stack([column.values for column in (intercept, *chosen, *extra)]))
    in_chosen, in_extra = np.split(usable[1:], [len(chosen)])
    notices = []
    if redundant := [column.name for column, used in zip(chosen, in_chosen, strict=True) if not used]:
        text = (
            f"Left out of the model: {listed(redundant)}. Each is constant, or collinear with the predictors before it."
        )
        notices.append(Notice(text, warning=True))
    return [intercept, *compress(extra, in_extra), *compress(chosen, in_chosen)], notices


def _support(values: Floats, memberships: Floats) -> Floats:
    """For the pooled model and each cluster, how many people a term rests on: for a dummy, its smaller side."""
    shares = np.vstack([np.ones(len(values)), memberships])
    above = values > values.min()
    if not above.any():
        return shares.sum(axis=1)
    return np.minimum(shares @ above, shares @ (values < values.max()))


def _without_tests(models: Models, untested: Flags) -> Models:
    """The errors come from residuals, which a handful of people cannot supply: they would be far too small."""
    in_pairs = np.array([untested[a] | untested[b] for a, b in models.pairs])
    estimates, differences = (
        replace(part, std_error=np.where(blank, np.nan, part.std_error))
        for part, blank in ((models.estimates, untested), (models.differences, in_pairs))
    )
    return replace(models, estimates=estimates, differences=differences)


def _untested_notice(untested: Flags, names: list[str]) -> Notice:
    places = [
        f"{names[term]} in {f'cluster {model}' if model else 'the pooled model'}"
        for model, term in np.argwhere(untested)
    ]
    return Notice(
        f"No error or p-value is given for {counted(len(places), 'estimate')} resting on fewer than "
        f"{FEWEST_FOR_A_TEST} people: {listed(places, 4)}. Use fewer clusters, or pool rare answers.",
        warning=True,
    )
