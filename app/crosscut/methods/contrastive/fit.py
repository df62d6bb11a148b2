"""From settings to a contrastive fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from crosscut_analysis.contrastive import (
    FOLDS,
    Axes,
    CategoryForm,
    Contrast,
    Form,
    Groups,
    HeldOut,
    NumberForm,
    held_out_alpha,
    trace_ratio_alpha,
)
from crosscut_analysis.contrastive.checks import Bootstrap, PermutationTest, bootstrap, permutation_test
from crosscut_analysis.indicator import IndicatorTable
from crosscut_analysis.moments import NumberTable, Table
from crosscut_analysis.resampling import MOST_RESAMPLED
from crosscut_analysis.types import Flags, Floats, Ints

from ...data.coding import Categories, all_categories, categories, indicator_table, numbers, require_variation
from ...data.sample import Sample, draw_sample
from ...data.variable import Variable
from ...errors import CrosscutError
from ..method import Run
from .settings import CategorySettings, CheckSettings, CmcaSettings, CpcaSettings, GroupSettings, NumberSettings

STRIP_ALPHAS = (0, 0.3, 1, 3, 10, 30, 100, 300, 1000)
_LONGEST_SCALE = 12


@dataclass(frozen=True, eq=False)
class Prepared:
    """All that does not depend on α."""

    settings: GroupSettings
    sample: Sample
    variables: Sequence[Variable]
    columns: Sequence[Categories] | None  # the table's categories; None where its columns are the variables
    groups: Groups
    contrast: Contrast

    @cached_property
    def answers(self) -> Sequence[Categories]:
        """The categories that have a place on the map. For numbers, those of the short scales."""
        return self.columns or [categories(one) for one in self.variables if len(one.answers) <= _LONGEST_SCALE]

    @property
    def passive(self) -> Flags:
        """For each column, whether it is scaled to nothing in both groups."""
        return (self.contrast.target_scaling.scale == 0) & (self.contrast.background_scaling.scale == 0)

    @cached_property
    def who_chose(self) -> Callable[[Categories, int], Ints]:
        """The target's members in a category. Remembered, since the slider asks for the same few on every frame."""
        target = self.groups.target
        return lru_cache(64)(lambda variable, category: target[variable.cells.take(target) == category])

    @cached_property
    def strip(self) -> list[Axes]:
        return [self.contrast.axes(alpha, self.settings.dimensions) for alpha in STRIP_ALPHAS]


@dataclass(frozen=True, eq=False)
class ContrastFit:
    prepared: Prepared
    axes: Axes
    rule: str  # how α was chosen: "held-out", "auto" or "given"
    held_out: HeldOut | None
    held_out_ratio: float | None = None  # at this α
    test: PermutationTest | None = None
    resampled: Bootstrap | None = None

    @property
    def is_checked(self) -> bool:
        return bool(self.test or self.resampled)

    def coordinates(self, signs: Floats) -> Floats:
        return self.prepared.groups.coordinates(self.prepared.contrast, self.axes.vectors * signs)


def fit_cmca(run: Run, settings: CmcaSettings) -> ContrastFit:
    if settings.as_published and settings.rare not in (0, CategorySettings.model_fields["rare"].default):
        raise CrosscutError("The published form has no passive rare answers. Leave “rare” out, or “as_published” off.")
    return _fit(run, run.stage(_prepare_categories, CategorySettings, settings), settings)


def fit_cpca(run: Run, settings: CpcaSettings) -> ContrastFit:
    return _fit(run, run.stage(_prepare_numbers, NumberSettings, settings), settings)


def _fit(run: Run, prepared: Prepared, asked: CheckSettings) -> ContrastFit:
    settings, groups, held_out = prepared.settings, prepared.groups, None
    alpha: str | float | None = asked.alpha
    if alpha is None:
        alpha = "auto" if settings.as_published else "held-out"
    rule = alpha if isinstance(alpha, str) else "given"
    if rule == "held-out":
        held_out = held_out_alpha(prepared.groups, prepared.contrast, settings.dimensions, settings.seed, run.progress)
        alpha = float(held_out.alphas[held_out.best])
    elif rule == "auto":
        alpha = trace_ratio_alpha(prepared.contrast, settings.dimensions, run.progress)
    axes = prepared.contrast.axes(float(alpha), settings.dimensions)
    if asked.bootstrap * axes.vectors.size > MOST_RESAMPLED:
        raise CrosscutError("So many resamples of so many loadings cannot be kept. Ask for fewer.")
    curve, test = held_out, None
    if (
        not curve
        and (asked.permutations or asked.bootstrap)
        and min(len(groups.target), len(groups.background)) >= 2 * FOLDS
    ):
        curve = held_out_alpha(
            groups, prepared.contrast, settings.dimensions, settings.seed, run.progress, np.array([alpha])
        )
    if count := asked.permutations:  # the same for any α
        test = run.cache.get((prepared, count), partial(permutation_test, groups, count, settings.seed, run.progress))
    resampled = bootstrap(groups, axes, asked.bootstrap, settings.seed, run.progress) if asked.bootstrap else None
    return ContrastFit(
        prepared, axes, rule, held_out, float(curve.ratios[curve.best]) if curve else None, test, resampled
    )


def category_table(columns: Sequence[Categories], missing: str) -> tuple[IndicatorTable, Flags]:
    """With the categories that are passive from the start."""
    return indicator_table(columns), np.array(
        [code is None and missing == "passive" for one in columns for code in one.codes]
    )


def _prepare_categories(run: Run, settings: CategorySettings) -> Prepared:
    sample, variables = _sample(run, settings)
    columns = all_categories(variables)
    table, passive = category_table(columns, settings.missing)
    form = CategoryForm(len(columns), passive, settings.rare, settings.as_published)
    return replace(_prepared(run, settings, sample, variables, table, form), columns=columns)


def _prepare_numbers(run: Run, settings: NumberSettings) -> Prepared:
    sample, variables = _sample(run, settings)
    values = numbers(variables)
    values -= np.nanmean(values, axis=0)
    if settings.missing == "passive":
        for group in sample.groups:  # an answer at its group's mean adds nothing to the group's covariances
            own, weights = values[group.members], sample.weights[group.members]
            absent = np.isnan(own)
            if absent.all(axis=0).any():
                name = variables[absent.all(axis=0).argmax()].name
                raise CrosscutError(f"Nobody in the {group.role} answered {name}. Remove it from the variables.")
            values[group.members] = np.where(absent, weights @ np.nan_to_num(own) / (weights @ ~absent), own)
    return _prepared(run, settings, sample, variables, NumberTable(values), NumberForm(settings.as_published))


def _sample(run: Run, settings: GroupSettings) -> tuple[Sample, list[Variable]]:
    run.progress.report("Counting answers")
    if len(settings.variables) < 2:
        raise CrosscutError("A map needs at least two variables. Add more.")
    rules = {"target": settings.target, "background": settings.background}
    sample = draw_sample(run.data, settings, rules, complete=settings.variables if settings.missing == "drop" else ())
    variables = [sample.data[name] for name in settings.variables]
    target = sample.groups[0]
    require_variation(variables, target.members, f"the target ({target.name})", settings.missing == "category")
    return sample, variables


def _prepared(
    run: Run, settings: GroupSettings, sample: Sample, variables: list[Variable], table: Table, form: Form
) -> Prepared:
    target, background = sample.groups
    groups = Groups(table, sample.weights, target.members, background.members, form, sample.units)
    return Prepared(settings, sample, variables, None, groups, groups.contrast(settings.dimensions, run.progress))
