"""The tables of an ISCA result."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from crosscut_analysis.isca import Estimates, Validity

from ...report import table
from ..clusters import membership_columns
from .fit import IscaFit
from .outcomes import Outcomes
from .subgroups import Subgroups

if TYPE_CHECKING:
    import pandas as pd

POOLED = "Pooled"


def memberships(subgroups: Subgroups) -> "pd.DataFrame":
    return table({**_who(subgroups), **membership_columns(subgroups.memberships)})


def assignments(subgroups: Subgroups) -> "pd.DataFrame":
    draws = {f"draw{number}": drawn for number, drawn in enumerate(subgroups.assignments.T + 1, 1)}
    return table({**_who(subgroups), **draws})


def profiles(fit: IscaFit, names: Sequence[str]) -> "pd.DataFrame":
    records: list[dict[str, Any]] = []
    for cluster, name in enumerate(names):
        for group, profile in zip(fit.subgroups.sample.groups, fit.profiles.by_group, strict=True):
            where = {"cluster": cluster + 1, "name": name, "group": group.role}
            records += [
                {
                    **where,
                    "variable": variable,
                    "mean": profile.mean[cluster, column],
                    "cluster_error": profile.cluster_error[cluster, column],
                    "sd": np.nan if fit.profiles.two_valued[column] else profile.sd[cluster, column],
                    "std_error": profile.std_error[cluster, column],
                }
                for column, variable in enumerate(fit.profiles.names)
            ]
            count = {"mean": profile.count[cluster], "cluster_error": profile.count_error[cluster]}
            records.append({**where, "variable": "(count)", **count})
    return table(records)


def cluster_table(fit: IscaFit, names: Sequence[str]) -> "pd.DataFrame":
    """The guide's layout: statistics down, and each cluster's groups side by side."""
    lines = [
        (column, label, statistic)
        for column, label in enumerate(fit.profiles.labels)
        for statistic in ("mean", "cluster_error", "sd")[: 2 if fit.profiles.two_valued[column] else 3]
    ]
    columns: dict[str, list[Any]] = {
        "variable": [*(label for _, label, _ in lines), "Respondents", "Respondents"],
        "statistic": [*(statistic for _, _, statistic in lines), "mean", "cluster_error"],
    }
    for cluster, name in enumerate(names):
        for group, profile in zip(fit.subgroups.sample.groups, fit.profiles.by_group, strict=True):
            values = [getattr(profile, statistic)[cluster, column] for column, _, statistic in lines]
            columns[f"{name}: {group.role}"] = [*values, profile.count[cluster], profile.count_error[cluster]]
    return table(columns)


def estimates(outcomes: Outcomes, names: Sequence[str]) -> "pd.DataFrame":
    models, terms = outcomes.models, len(outcomes.terms)
    return table(
        {
            "cluster": np.repeat(np.arange(len(names) + 1), terms),
            "name": np.repeat([POOLED, *names], terms),
            **_tests(models.estimates, outcomes.terms),
            "between_draw_sd": models.between_draw_sd.ravel(),
            "mean_p_value": models.mean_p_value.ravel(),
            "failed_draws": models.failed_draws.ravel(),
        }
    )


def model_table(outcomes: Outcomes, names: Sequence[str]) -> "pd.DataFrame":
    """Clusters as columns."""
    tests = outcomes.models.estimates
    statistics = np.stack([tests.estimate, tests.std_error, tests.p_value], axis=-1).reshape(len(names) + 1, -1)
    values = np.column_stack([statistics, outcomes.models.adjusted_r2, outcomes.sizes])
    return table(
        {
            "term": [*np.repeat(outcomes.labels, 3), "Adjusted R²", "Respondents"],
            "statistic": ["estimate", "std_error", "p_value"] * len(outcomes.terms) + ["mean", "mean"],
            **{
                f"{number}: {name}" if name in ("term", "statistic", POOLED) else name: values[number]
                for number, name in enumerate(names, 1)
            },
            POOLED: values[0],
        }
    )


def differences(outcomes: Outcomes) -> "pd.DataFrame":
    first, second = np.repeat(outcomes.models.pairs, len(outcomes.terms), axis=0).T
    return table({"cluster_a": first, "cluster_b": second, **_tests(outcomes.models.differences, outcomes.terms)})


def validity(indices: Mapping[int, Validity]) -> "pd.DataFrame":
    return table([{"clusters": clusters, **asdict(one)} for clusters, one in indices.items()])


def _who(subgroups: Subgroups) -> dict[str, Any]:
    sample = subgroups.sample
    return {"row": sample.data.row_numbers, "group": sample.roles}


def _tests(tests: Estimates, terms: list[str]) -> dict[str, Any]:
    return {
        "term": terms * len(tests.estimate),
        "estimate": tests.estimate.ravel(),
        "std_error": tests.std_error.ravel(),
        "ci_low": (tests.estimate - tests.margin).ravel(),
        "ci_high": (tests.estimate + tests.margin).ravel(),
        "p_value": tests.p_value.ravel(),
    }
