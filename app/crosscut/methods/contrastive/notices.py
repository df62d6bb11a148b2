"""What a reader of a contrastive map should know before trusting it."""

from collections.abc import Iterator

import numpy as np

from crosscut_analysis.contrastive import ALPHA_CEILING

from ...errors import Cure, Notice
from ...words import counted, listed, rounded
from ..maps import missing_takeover
from .fit import ContrastFit, Prepared
from .settings import CategorySettings

WEAK_RATIO = 1.2
_SMALL_GROUP = 100
_HELD_OUT = Cure("Choose α on held-out people", {"alpha": "held-out"})


def notices(fit: ContrastFit) -> Iterator[Notice]:
    prepared = fit.prepared
    for group in reversed(prepared.sample.groups):
        if len(group.members) < _SMALL_GROUP:
            yield Notice(
                f"The {group.role} is small: {counted(len(group.members), 'respondent')} ({group.name}). The axes may "
                f"follow their quirks. Widen the {group.role} if you can.",
                warning=True,
            )
    if fit.rule == "auto" and fit.axes.alpha > 0.9 * ALPHA_CEILING:
        yield Notice(
            f"α only ran up to its ceiling of {ALPHA_CEILING:,.0f}. The paper's rule found axes on which the "
            "background does not vary at all, which says little about the data.",
            _HELD_OUT,
            warning=True,
        )
    if not fit.is_checked and (ratio := fit.held_out_ratio) is not None and ratio < WEAK_RATIO:
        yield Notice(
            f"Among held-out respondents the target varies only {rounded(ratio)} times as much as the background "
            "on these axes. The map may show nothing that is particular to the target.",
            warning=True,
        )
    if prepared.columns:
        absent = np.array([code is None for one in prepared.columns for code in one.codes])
        yield from missing_takeover(fit.axes.vectors**2, absent)
    yield from _passive(prepared)
    yield from prepared.sample.notices


def _passive(prepared: Prepared) -> Iterator[Notice]:
    settings = prepared.settings
    if not (prepared.columns and isinstance(settings, CategorySettings) and prepared.passive.any()):
        return
    reasons = ["missing answers"] if settings.missing == "passive" else []
    cures = []
    if not settings.as_published:
        rare = f"answers given by under {settings.rare * 100:g}% of the target"
        reasons.append(rare if settings.rare else "answers that nobody in the target gave")
        cures = [Cure("Let rare answers count", {"rare": 0.0})] if settings.rare else []
    count = counted(int(prepared.passive.sum()), "category is", "categories are")
    yield Notice(f"{count} passive, with no say in the axes: {listed(reasons)}.", *cures)

    starts = np.cumsum([0, *(len(one.codes) for one in prepared.columns[:-1])])
    lost = np.add.reduceat(prepared.contrast.target.mean * prepared.passive, starts) * len(starts)
    if mostly := [one.name for one, share in zip(prepared.variables, lost, strict=True) if share > 0.4]:
        yield Notice(
            f"Many of the target's answers to {listed(mostly)} fall in passive categories, and so hardly count. Pool "
            "the answers into fewer categories on the Data tab.",
            warning=True,
        )
