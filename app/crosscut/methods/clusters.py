"""What the methods that find clusters share: names for them, and memberships as variables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np

from crosscut_analysis.types import Floats, Ints

from ..data.sample import Sample
from ..data.variable import Variable
from ..errors import Cure, Notice
from ..options import Role, option
from ..words import listed
from .method import ResultView, Variants


class ClusterView(ResultView):
    names: Annotated[tuple[str, ...], Role.NAMES] = option(
        "Cluster names", "What to call the clusters in figures, tables and saved variables.", ()
    )
    named_shares: Annotated[tuple[float, ...], Role.HIDDEN] = option(
        "Shares when named", "The clusters' sizes when they were named. Names are not put on other clusters.", ()
    )

    def fits(self, shares: Sequence[float]) -> bool:
        """Whether these are still the clusters that were named."""
        if not self.named_shares:
            return len(self.names) <= len(shares)
        return len(self.named_shares) == len(shares) and np.allclose(self.named_shares, shares, atol=2e-4, rtol=0)

    def cluster_names(self, shares: Sequence[float]) -> list[str]:
        given = dict(enumerate(self.names)) if self.fits(shares) else {}
        names = [given.get(place) or f"Cluster {place + 1}" for place in range(len(shares))]
        return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]

    def naming_notices(self, shares: Sequence[float]) -> list[Notice]:
        if not any(self.names) or self.fits(shares):
            return []
        text = f"The clusters have changed since you named them ({listed(filter(None, self.names))})."
        return [Notice(text, Cure("Use these names again", view=naming(self.names, shares)))]


def nearby_counts(summary: Mapping[str, Any]) -> Variants:
    counts = (summary["clusters"] - 1, summary["clusters"] + 1)
    return {f"{count} clusters": {"clusters": count} for count in counts if count > 1}


def naming(names: Sequence[str], shares: Sequence[float]) -> dict[str, list[str] | list[float]]:
    """The view options that give these clusters these names."""
    return {"names": list(names[: len(shares)]), "named_shares": [round(share, 4) for share in shares]}


def membership_variables(sample: Sample, memberships: Floats, names: Sequence[str], method: str) -> list[Variable]:
    """The likeliest cluster, and the membership of each. `memberships` is clusters × rows."""
    labels = {float(number): name for number, name in enumerate(names, 1)}
    likeliest = memberships.argmax(axis=0) + 1
    return [
        sample.as_variable("cluster", f"{method}: likeliest cluster", likeliest, labels=labels, kind="nominal"),
        *(
            sample.as_variable(f"membership{number}", f"{method}: membership of {name}", shares)
            for number, (name, shares) in enumerate(zip(names, memberships, strict=True), 1)
        ),
    ]


def membership_columns(memberships: Floats) -> dict[str, Floats | Ints]:
    shares = {f"membership{number}": share for number, share in enumerate(memberships, 1)}
    return {"cluster": memberships.argmax(axis=0) + 1, **shares}
