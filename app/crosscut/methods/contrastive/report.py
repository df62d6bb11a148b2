"""The report of a contrastive fit."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from crosscut_analysis.contrastive import HeldOut

from ...report import Parts, Report, table
from ...words import code_text, listed, rounded, shortened
from ..account import account_table
from ..maps import dimension_columns, people_of, score_variables
from ..method import Run, Variants
from . import checks, figures
from .fit import ContrastFit
from .notices import notices
from .settings import ContrastView
from .solution import Solution

if TYPE_CHECKING:
    import pandas as pd


def report(fit: ContrastFit, view: ContrastView, run: Run) -> Report:
    solution = Solution(fit, view, run.data)
    curve, has_answers = fit.held_out, bool(fit.prepared.answers)
    plain = Report(
        headline=_headline(solution),
        summary=_summary(fit),
        figures=Parts(
            map=("Respondents", partial(figures.respondent_map, solution)),
            categories=("Categories", partial(figures.category_coordinates, solution)) if has_answers else None,
            loadings=("Loadings", partial(figures.loadings, solution)),
            held_out=("Choice of α", partial(figures.held_out_curve, curve)) if curve else None,
            strip=("Across α", partial(figures.strip, solution)),
        ),
        tables=Parts(
            rows=("Respondents", partial(_rows, solution)),
            categories=("Categories", partial(_categories, solution)),
            variables=("Variables", partial(_variables, solution)),
            axes=("Axes", partial(_axes, fit)),
            held_out=("Choice of α", partial(_held_out, curve)) if curve else None,
            sample=("Rows used", partial(account_table, solution.sample)),
        ),
        notices=list(notices(fit)),
        axes=fit.axes.vectors * solution.signs,
        variables=lambda: score_variables(solution.sample, solution.rows, "Contrastive map"),
        people=lambda: people_of(
            solution.sample, run.data, solution.rows[:, solution.shown], fit.prepared.settings.variables
        ),
        checks=[checks.DROP if fit.is_checked else checks.ASK],
    )
    if not fit.is_checked:
        return plain
    checked, test, resampled = checks.Checks(solution), fit.test, fit.resampled
    return replace(
        plain,
        figures=plain.figures.plus(
            check=("Chance", partial(checked.test_figure, test)) if test else None,
            intervals=("Intervals", partial(checked.intervals_figure, resampled)) if resampled else None,
            stability=("Stability", partial(checked.stability_figure, resampled)) if resampled else None,
        ),
        tables=plain.tables.plus(
            intervals=("Intervals", partial(checked.intervals_table, resampled)) if resampled else None,
            influence=("Influence", checked.influence_table),
        ),
        notices=[*checked.notices(), *plain.notices],
    )


def nearby_alphas(summary: Mapping[str, Any]) -> Variants:
    alphas = [summary["alpha"] * factor for factor in (0.25, 0.5, 2, 4)] if summary["alpha"] else [0.5, 1]
    return {f"α = {rounded(alpha)}": {"alpha": alpha} for alpha in alphas}


def _headline(solution: Solution) -> str:
    target, background = solution.sample.groups
    axis = solution.shown[0]
    leading = [f"“{shortened(solution.prepared.variables[one].title, 70)}”" for one in solution.ranking(axis)[:3]]
    return f"Set against {background.name}, axis {axis + 1} divides {target.name} most by {listed(leading)}."


def _summary(fit: ContrastFit) -> dict[str, Any]:
    sample = fit.prepared.sample
    return {
        "alpha": fit.axes.alpha,
        "alpha_rule": fit.rule,
        "held_out_ratio": fit.held_out_ratio,
        "permutation_p": fit.test.p_value if fit.test else None,
        "congruence": fit.resampled.congruence.tolist() if fit.resampled else None,
        "eigenvalues": fit.axes.eigenvalues.tolist(),
        "target_variance": fit.axes.target_variance.tolist(),
        "background_variance": fit.axes.background_variance.tolist(),
        "n_target": len(sample.groups[0].members),
        "n_background": len(sample.groups[1].members),
        "passive_categories": int(fit.prepared.passive.sum()),
        "weight": sample.weight,
    }


def _rows(solution: Solution) -> "pd.DataFrame":
    sample = solution.sample
    return table({"row": sample.data.row_numbers, "group": sample.roles, **dimension_columns(solution.rows)})


def _categories(solution: Solution) -> "pd.DataFrame":
    codes = [answer.of.codes[answer.index] for answer in solution.answers]
    columns = {
        "variable": [answer.of.variable.name for answer in solution.answers],
        "category": [answer.label for answer in solution.answers],
        "code": ["" if code is None else code_text(code) for code in codes],
        **dimension_columns(solution.answer_coordinates),
    }
    if solution.prepared.columns:
        columns |= {**dimension_columns(solution.loadings, "loading"), "passive": solution.prepared.passive}
    return table({**columns, "target_share": solution.answer_shares(0), "background_share": solution.answer_shares(1)})


def _variables(solution: Solution) -> "pd.DataFrame":
    variables = solution.prepared.variables
    columns = {"variable": [one.name for one in variables], "label": [one.label for one in variables]}
    signed = {} if solution.prepared.columns else dimension_columns(solution.loadings, "loading")
    return table({**columns, **dimension_columns(solution.scores), **signed})


def _axes(fit: ContrastFit) -> "pd.DataFrame":
    axes = fit.axes
    return table(
        {
            "axis": np.arange(1, len(axes.eigenvalues) + 1),
            "eigenvalue": axes.eigenvalues,
            "target_variance": axes.target_variance,
            "background_variance": axes.background_variance,
        }
    )


def _held_out(curve: HeldOut) -> "pd.DataFrame":
    variances = {"target_variance": curve.target_variance, "background_variance": curve.background_variance}
    return table({"alpha": curve.alphas, **variances, "ratio": curve.ratios, "flat": curve.flat})
