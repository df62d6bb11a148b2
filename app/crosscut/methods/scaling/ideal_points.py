"""Basic Space, ordered optimal classification and Aldrich–McKelvey scaling."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from crosscut_analysis.scaling.aldrich_mckelvey import aldrich_mckelvey
from crosscut_analysis.scaling.basic_space import basic_space
from crosscut_analysis.scaling.optimal_classification import optimal_classification
from crosscut_analysis.types import Floats, Ints

from ...data.coding import all_categories, numbers, require_order
from ...data.sample import Sample, SampleSettings, missing_option
from ...data.variable import Variable
from ...errors import CrosscutError, Notice
from ...options import VariableName, VariableNames, option
from ...words import counted
from ..method import Run
from .scaled import Cloud, MapSettings, Scaled, of_variables, rank_notices, require_no_weight, scaling_sample

_FEWEST_SPLITS = 10


class OocSettings(MapSettings):
    missing: Literal["passive", "drop"] = missing_option("passive")


class BasicSpaceSettings(OocSettings):
    min_answers: int | None = option(
        "Fewest answers",
        "People with fewer answers are left out. Automatic is half of the variables, and more than the dimensions.",
        None,
        ge=2,
        choices={None: "Automatic"},
    )


class PlacementSettings(SampleSettings):
    variables: VariableNames = option(
        "Placements", "List the questions that place each party or candidate.", min_length=1
    )
    self_placement: VariableName = option("Own placement", "Where respondents place themselves on that scale.", None)
    left: VariableName = option(
        "On the left", "The placement whose party is to be negative. Usually not needed.", None, rare=True
    )
    missing: Literal["drop"] = missing_option("drop")


def ideal_points(
    title: str,
    sample: Sample,
    variables: Sequence[Variable],
    rows: Floats,
    items: Cloud,
    summary: dict[str, Any],
    fit: str,
    **rest: Any,
) -> Scaled:
    people = Cloud(
        rows, {"row": sample.data.row_numbers}, unsigned=rest.pop("row_aids", {}), last=rest.pop("row_columns", {})
    )
    names, titles = [one.name for one in variables], [one.title for one in variables]
    return Scaled(title, sample, people, items, names, titles, summary, fit, **{"arrows": True, **rest})


def ordered_codes(variables: Sequence[Variable]) -> Ints:
    """Variables × rows: the answers counted from 0 without gaps, and −1 for missing."""
    require_order(variables)
    return np.array([np.where(one.variable.answered(), one.cells, np.int16(-1)) for one in all_categories(variables)])


def fit_basic_space(run: Run, settings: BasicSpaceSettings) -> Scaled:
    dimensions = max(min(settings.dimensions, len(settings.variables) - 1), 1)
    fewest = settings.min_answers or max(dimensions + 1, len(settings.variables) // 2)
    if fewest <= dimensions:
        raise CrosscutError(f"A position in {dimensions} dimensions needs more answers than that. Raise “min_answers”.")
    sample, variables = scaling_sample(run, settings, settings.missing, fewest)
    space = basic_space(numbers(variables), sample.weights, dimensions, run.progress)
    items = Cloud(space.slopes, of_variables(variables), last={"intercept": space.intercepts, "r2": space.r2})
    summary = {name: getattr(space, name) for name in ("sse", "explained", "standard_error")}
    summary["singular_values"] = space.singular_values.tolist()
    fit = f"The fit explains {space.explained:.0%} of the squares about the grand mean."
    notices = rank_notices(settings.dimensions, dimensions)
    return ideal_points("Basic Space", sample, variables, space.scores, items, summary, fit, notices=notices)


def fit_ooc(run: Run, settings: OocSettings) -> Scaled:
    require_no_weight(run, settings, "Ordered optimal classification")
    dimensions = max(min(settings.dimensions, len(settings.variables) - 1), 1)
    sample, variables = scaling_sample(run, settings, settings.missing, 1)
    codes = ordered_codes(variables)
    splits = codes.max(axis=1)
    fewest = min(_FEWEST_SPLITS, int(splits.sum()))
    kept = np.flatnonzero(((codes >= 0) * splits[:, None]).sum(axis=0) >= fewest)
    sample, codes = sample.some(kept, f"Fewer than {fewest} binary answers"), codes[:, kept]
    result = optimal_classification(codes, dimensions, settings.seed, run.progress)

    errors, answers, minorities = (
        np.bincount(result.items, one, len(variables)) for one in (result.errors, result.answers, result.minorities)
    )
    given = (codes >= 0).sum(axis=1)
    unusual = given - [np.bincount(own[own >= 0], minlength=1).max() for own in codes]
    pre = 1 - errors / np.maximum(minorities, 1)
    aids = {
        "correct": 1 - errors / np.maximum(answers, 1),
        "pre": pre,
        "pre_scale": 1 - result.scale_errors / np.maximum(unusual, 1),
    }
    items = Cloud(
        result.normals, of_variables(variables), unsigned={"contribution": result.normals**2 * pre[:, None]}, last=aids
    )
    summary = {
        "correct": result.correct,
        "apre": result.apre,
        "correct_scales": float(1 - result.scale_errors.sum() / given.sum()),
        "apre_scales": float(1 - result.scale_errors.sum() / unusual.sum()),
    }
    fit = f"It predicts {result.correct:.0%} of the binary answers, with an APRE of {result.apre:.2f}."
    notices = rank_notices(settings.dimensions, dimensions)
    return ideal_points(
        "Ordered optimal classification", sample, variables, result.points, items, summary, fit, notices=notices
    )


def fit_placements(run: Run, settings: PlacementSettings) -> Scaled:
    if (
        len(settings.variables) < 3
        or settings.self_placement in settings.variables
        or settings.left not in (None, *settings.variables)
    ):
        raise CrosscutError("List at least three placements, among them the one on the left but not people's own.")
    own_name = settings.self_placement
    sample, variables = scaling_sample(run, settings, "drop", also_complete=[own_name] if own_name else [])
    placements = numbers(variables)
    kept = np.flatnonzero(np.ptp(placements, axis=1) > 0)
    sample, placements = sample.some(kept, "Everything placed at one point"), placements[kept]
    result = aldrich_mckelvey(
        placements, sample.weights, settings.variables.index(settings.left) if settings.left else None
    )
    # Without their own placement, people stand where the middle of the scale is for them.
    own = numbers([sample.data[own_name]])[:, 0] if own_name else (placements.min() + placements.max()) / 2
    notices = (
        []
        if own_name
        else [Notice("No own placement is chosen, so respondents stand where the scale's midpoint is for them.")]
    )
    reversers = int((result.slopes < 0).sum())
    return ideal_points(
        "Aldrich–McKelvey",
        sample,
        variables,
        (result.intercepts + result.slopes * own)[:, None],
        Cloud(result.positions[:, None], of_variables(variables)),
        {"fit": result.fit, "reversed": reversers},
        f"The fit is {result.fit:.2f} (lower is better), and {counted(reversers, 'respondent')} reversed the scale.",
        arrows=False,
        notices=notices,
        row_columns={"intercept": result.intercepts, "slope": result.slopes},
    )
