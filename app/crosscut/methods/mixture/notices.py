"""What a reader of a mixture should know before trusting it."""

from collections.abc import Iterator

import numpy as np

from crosscut_analysis.mixture import Solution

from ...errors import Cure, Notice
from ...words import counted, listed
from .choosing import Searches

_TINY_UNIT = 20


def notices(searches: Searches, rule: str | int, solution: Solution) -> Iterator[Notice]:
    units, settings = searches.units, searches.settings
    count = solution.memberships.shape[1]
    if isinstance(rule, str) and solution.clusters == searches.most == settings.max_clusters:
        further = min(settings.max_clusters + 6, 50)
        yield Notice(
            f"The winner is the largest number that was tried, {solution.clusters}. More may fit better still.",
            Cure(f"Try up to {further}", {"max_clusters": further}),
            warning=True,
        )
    if count < solution.parameters:
        yield Notice(
            f"There are only {counted(count, units.noun)} for {counted(solution.parameters, 'parameter')}, so the "
            "number of clusters is poorly determined. Use fewer variables, or pool their answers.",
            warning=True,
        )
    if units.people is not None and units.people.max() >= 2 and len(tiny := np.flatnonzero(units.people < _TINY_UNIT)):
        which = f" ({listed((units.label(unit) for unit in tiny[:50]), 4)})" if len(tiny) <= 50 else ""
        yield Notice(
            f"{len(tiny):,} of {counted(count, 'unit')} have fewer than {_TINY_UNIT} respondents{which}. Their "
            "clusters are uncertain; the table of memberships says how much."
        )
    if solution.agreeing < 2 <= solution.clusters and settings.starts > 1:
        more = min(settings.starts * 4, 1000)
        yield Notice(
            f"Only one of the {settings.starts} starts came to this solution, so a better one may exist.",
            Cure(f"Use {more} starts", {"starts": more}),
        )
    if settings.as_published and units.people is not None:
        yield Notice(
            "The published form takes all units of a cluster to have identical true shares. Where they differ even a "
            "little, it answers with extra clusters.",
            Cure("Let units differ", {"as_published": None}),
        )
