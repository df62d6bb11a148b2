"""What a reader of an ISCA result should know before trusting it."""

from collections.abc import Iterator, Sequence

import numpy as np

from crosscut_analysis.isca import squared_distances

from ...errors import Cure, Notice
from ...words import listed
from .fit import IscaFit
from .outcomes import Outcomes
from .subgroups import Subgroups

_FEW = 20


def notices(fit: IscaFit, names: Sequence[str]) -> Iterator[Notice]:
    settings = fit.settings
    if settings.as_published:
        yield Notice(
            "As in the R package, the majority is assigned by Manhattan distance and the minority by squared "
            "Euclidean. Identical people then get different memberships, which can make a gap where there is none. "
            "The package's “standard error” is the column between_draw_sd, and holds no sampling error.",
            Cure("Use one rule for both", {"as_published": None}),
            warning=True,
        )
    yield from _about_clusters(fit.subgroups, names)
    if fit.outcomes:
        if settings.outcome in settings.variables:
            rest = [name for name in settings.variables if name != settings.outcome]
            yield Notice(
                f"The outcome {settings.outcome} also shapes the clusters. People are then compared with those who "
                "gave much the same answer, which shrinks every gap, and the standard errors do not hold.",
                Cure("Cluster without it", {"variables": rest}),
                warning=True,
            )
        yield from fit.outcomes.notices
        yield from _about_draws(fit.outcomes, settings.draws, names)
    elif settings.predictors:
        yield Notice("No model was fitted, since there are predictors but no outcome. Choose one.", warning=True)
    yield from fit.subgroups.sample.notices


def _about_clusters(subgroups: Subgroups, names: Sequence[str]) -> Iterator[Notice]:
    settings, sample, centres = subgroups.settings, subgroups.sample, subgroups.partition.centres
    fewer = [Cure("Use one cluster fewer", {"clusters": settings.clusters - 1})] if settings.clusters > 2 else []
    nearest = squared_distances(subgroups.points, centres).min(axis=0)
    usual = nearest[sample.groups[0].members]
    if len(same := np.argwhere(np.triu(squared_distances(centres, centres) <= 0.01 * usual.mean(), 1))):
        crisper = Cure("Lower the fuzzifier", {"fuzzifier": max(round((1 + settings.fuzzifier) / 2, 2), 1.01)})
        pairs = listed((f"{names[a]} with {names[b]}" for a, b in same), 3)
        yield Notice(
            f"Some clusters have the same centre, and so are really one: {pairs}.", crisper, *fewer, warning=True
        )
    if tiny := [name for name, share in zip(names, subgroups.shares, strict=True) if share < 0.05]:
        yield Notice(f"Under 5% of the majority belong to {listed(tiny)}.", *fewer, warning=True)
    for group, sizes in list(zip(sample.groups, subgroups.sizes, strict=True))[1:]:
        if thin := [f"{name} ({size:.0f})" for name, size in zip(names, sizes, strict=True) if size < _FEW]:
            text = f"Too few members of the {group.role} ({group.name}) for a firm comparison in {listed(thin)}."
            yield Notice(text, *fewer, warning=True)
        if (far := np.mean(nearest[group.members] > np.quantile(usual, 0.99) + 1e-9)) > 0.05:
            yield Notice(
                f"{far:.0%} of the {group.role} ({group.name}) are further from every cluster than 99% of the majority "
                "are. They have no real counterparts to be compared with.",
                warning=True,
            )


def _about_draws(outcomes: Outcomes, draws: int, names: Sequence[str]) -> Iterator[Notice]:
    models = outcomes.models
    if models.failed_draws.any():
        places = [
            f"{outcomes.terms[term]} in {names[model - 1]} ({models.failed_draws[model, term]:,})"
            for model, term in np.argwhere(models.failed_draws)
        ]
        yield Notice(
            f"In some of the {draws:,} draws a term could not be estimated, because a cluster's members did not "
            f"differ on it: {listed(places, 4)}. Its estimate is the mean of the other draws."
        )
    if draws < 500 and np.any(models.between_draw_sd / np.sqrt(draws) > 0.1 * models.estimates.std_error):
        text = f"With only {draws} draws the estimates would change with the seed. The standard errors allow for that."
        yield Notice(text, Cure("Use 500 draws", {"draws": None}), warning=True)
