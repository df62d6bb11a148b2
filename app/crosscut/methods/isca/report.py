"""The report of an ISCA fit."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...report import Parts, Report
from ...report.colouring import group_keys
from ...words import listed, shortened
from ..account import account_table
from ..clusters import ClusterView, membership_variables
from ..method import Run
from . import tables
from .figures import Drawing
from .fit import IscaFit
from .notices import notices
from .settings import SubgroupSettings
from .subgroups import validity_over_range


def report(fit: IscaFit, view: ClusterView, run: Run) -> Report:
    subgroups, outcomes, sample = fit.subgroups, fit.outcomes, fit.subgroups.sample
    names = view.cluster_names(subgroups.shares)
    drawing = Drawing(fit, names, group_keys(sample.groups, run.data))
    validity = partial(run.stage, validity_over_range, SubgroupSettings, fit.settings)  # costs seven more fits
    return Report(
        headline=_headline(fit, names),
        summary=_summary(fit),
        figures=Parts(
            profiles=("Profiles", drawing.profiles),
            memberships=("Memberships", drawing.memberships),
            validity=("How many?", lambda: drawing.validity(validity())),
            gaps=("Gaps", partial(drawing.gaps, outcomes)) if outcomes and outcomes.gaps else None,
            coefficients=("Coefficients", partial(drawing.coefficients, outcomes)) if outcomes else None,
        ),
        tables=Parts(
            cluster_table=("Clusters", partial(tables.cluster_table, fit, names)),
            model_table=("Models", partial(tables.model_table, outcomes, names)) if outcomes else None,
            estimates=("Estimates", partial(tables.estimates, outcomes, names)) if outcomes else None,
            differences=("Differences", partial(tables.differences, outcomes)) if outcomes else None,
            profiles=("Profiles", partial(tables.profiles, fit, names)),
            validity=("How many?", lambda: tables.validity(validity())),
            memberships=("Memberships", partial(tables.memberships, subgroups)),
            assignments=("Draws", partial(tables.assignments, subgroups)),
            sample=("Rows used", partial(account_table, sample, outcomes.left_out if outcomes else ())),
        ),
        notices=[*view.naming_notices(subgroups.shares), *notices(fit, names)],
        cluster_shares=subgroups.shares,
        variables=partial(membership_variables, sample, subgroups.memberships, names, "ISCA"),
    )


def _headline(fit: IscaFit, names: Sequence[str]) -> str:
    groups, outcomes = fit.subgroups.sample.groups, fit.outcomes
    if not (outcomes and outcomes.gaps):
        advice = "" if outcomes else " Name them, then choose an outcome to compare the groups on."
        return f"The majority ({groups[0].name}) is divided into {len(names)} subgroups.{advice}"
    tests, sentences = outcomes.models.estimates, []
    for term, group in outcomes.gaps.items():
        clear = np.flatnonzero(tests.p_value[1:, term] < 0.05)
        where = listed(f"{names[cluster]} ({tests.estimate[cluster + 1, term]:+.2f})" for cluster in clear.tolist())
        sentences.append(
            f"On “{shortened(outcomes.outcome, 70)}”, the {groups[group].role} ({groups[group].name}) differs from "
            f"comparable members of the majority at the 5% level in {where or 'no cluster'}."
        )
    return " ".join(sentences)


def _summary(fit: IscaFit) -> dict[str, Any]:
    subgroups, outcomes, sample = fit.subgroups, fit.outcomes, fit.subgroups.sample
    r2 = [None if np.isnan(value) else float(value) for value in outcomes.models.adjusted_r2] if outcomes else None
    return {
        "objective": subgroups.partition.objective,
        "clusters": fit.settings.clusters,
        "scaling": fit.settings.scaling_used,
        "centres": subgroups.partition.centres.tolist(),
        "majority_sizes": subgroups.sizes[0].tolist(),
        "minority_sizes": subgroups.sizes[1:].sum(axis=0).tolist(),
        "n_majority": len(sample.groups[0].members),
        "n_minority": len(sample) - len(sample.groups[0].members),
        "adjusted_r2": r2,
        "weight": sample.weight,
        "sampling_unit": sample.data.sampling_unit,
    }
