"""The report of a mixture."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from crosscut_analysis.types import Floats

from ...report import Figure, Parts, Report, table
from ...words import counted
from ..account import account_table
from ..clusters import membership_columns, membership_variables
from ..method import Run
from . import figures
from .criteria import criteria_figure, criteria_table, rules_table
from .fit import MixtureFit, Profile, cross_table
from .notices import notices
from .settings import RULES, MixtureView
from .units import Question

if TYPE_CHECKING:
    import pandas as pd

_QUICK_SWEEP = 5000  # units. With more, the first figure should not wait for a fit of every number of clusters


def report(fit: MixtureFit, view: MixtureView, run: Run) -> Report:
    searches, solution, units = fit.searches, fit.solution, fit.units
    shares = tuple(solution.mixing.tolist())
    names, by = view.cluster_names(shares), view.compose_by
    composed = cache(lambda: cross_table(run.data[str(by)], units, solution, most=40))
    opening: list[tuple[str, tuple[str, Callable[[], Figure]]]] = [
        ("criteria", ("How many?", lambda: criteria_figure(searches.curves(run.progress), solution.clusters))),
        ("profiles", ("Profiles", partial(figures.profile_bars, fit, names, view.most_answers))),
    ]
    return Report(
        headline=_headline(fit),
        summary=_summary(fit),
        figures=Parts(
            **dict(opening if solution.memberships.shape[1] <= _QUICK_SWEEP else reversed(opening)),
            heat_map=("Heat map", partial(figures.profile_heat_map, fit, names, view.most_answers)),
            sizes=("Sizes", partial(figures.sizes_and_certainty, fit, names)),
            composition=("Composition", lambda: figures.composition(*composed(), names)) if by else None,
        ),
        tables=Parts(
            rules=("Rules compared", partial(rules_table, searches, run.progress)),
            criteria=("Criteria", partial(criteria_table, searches, run.progress)),
            profiles=("Profiles", partial(profiles_table, fit.profiles, names)),
            memberships=("Memberships", partial(_memberships, fit, names)),
            composition=("Composition", lambda: _composition(*composed(), names)) if by else None,
            sample=("Rows used", partial(account_table, units.sample)),
        ),
        notices=[*view.naming_notices(shares), *notices(searches, fit.rule, solution), *units.sample.notices],
        cluster_shares=shares,
        variables=lambda: membership_variables(units.sample, solution.memberships[:, units.unit_of], names, "Mixture"),
    )


def profiles_table(profiles: Sequence[Profile], names: Sequence[str], numbers: Sequence[int] = ()) -> "pd.DataFrame":
    return table(
        [
            {
                "cluster": number,
                "name": name,
                "variable": profile.question.name,
                "category": answer,
                "share": profile.shares[cluster, place],
                "overall": profile.overall[place],
            }
            for cluster, (name, number) in enumerate(zip(names, numbers or range(1, len(names) + 1), strict=True))
            for profile in profiles
            for place, answer in enumerate(profile.question.answers)
        ]
    )


def _headline(fit: MixtureFit) -> str:
    solution, units = fit.solution, fit.units
    who, clusters = counted(solution.memberships.shape[1], units.noun), counted(solution.clusters, "cluster")
    opening = f"{RULES[fit.rule]} finds {clusters}" if isinstance(fit.rule, str) else f"This shows {clusters}"
    sure = (solution.memberships.max(axis=0) >= 0.8) @ units.weights / units.weights.sum()
    return (
        f"{opening} among {who}; {solution.agreeing} of {counted(fit.searches.settings.starts, 'start')} agree. "
        f"{sure:.0%} of the {units.noun}s belong to theirs with a probability of at least 0.8."
    )


def _summary(fit: MixtureFit) -> dict[str, Any]:
    solution = fit.solution
    return {
        "clusters": solution.clusters,
        "rule": fit.rule if isinstance(fit.rule, str) else "given",
        "log_likelihood": solution.log_likelihood,
        "parameters": solution.parameters,
        **solution.criteria,
        "shares": solution.mixing.tolist(),
        "concentration": 1 / solution.correlation - 1 if solution.correlation else None,
        "agreeing_starts": solution.agreeing,
        "n": len(fit.units.sample),
        "n_units": solution.memberships.shape[1],
        "weight": fit.units.sample.weight,
    }


def _memberships(fit: MixtureFit, names: Sequence[str]) -> "pd.DataFrame":
    memberships = fit.solution.memberships
    return table({**fit.units.columns(), **membership_columns(memberships), "certainty": memberships.max(axis=0)})


def _composition(question: Question, counts: Floats, names: Sequence[str]) -> "pd.DataFrame":
    return table(
        [
            {
                "cluster": cluster + 1,
                "name": name,
                "category": answer,
                "share_of_category": counts[cluster, place] / counts[:, place].sum(),
                "share_of_cluster": counts[cluster, place] / counts[cluster].sum(),
            }
            for cluster, name in enumerate(names)
            for place, answer in enumerate(question.answers)
        ]
    )
