"""Ratings as CA and unfolding need them: 0 for the strongest disagreement, and rising with agreement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from crosscut_analysis.types import Floats

from ..errors import Cure, Notice
from ..options import option
from ..words import code_text, listed
from .coding import numbers
from .variable import Variable

Agreement = Literal["auto", "high", "low"]
_AGAINST = re.compile(r"\b(disagree|oppose|disapprove|against)|^\W*(no|not at all|not like me)\b", re.IGNORECASE)
_FOR = re.compile(r"\b(agree|favou?r|approve|support)\b|^\W*(yes|very much)\b", re.IGNORECASE)


def agreement_option() -> Any:
    return option(
        "Agreement is",
        "Which end of the codes means agreeing. Automatic reads the labels, and otherwise takes the high end.",
        "auto",
        choices={"auto": "Automatic", "high": "The high codes", "low": "The low codes"},
    )


@dataclass(frozen=True)
class Ratings:
    values: Floats  # (n, m), NaN for missing
    highest: Floats  # (m,)
    notices: list[Notice]  # say how the codes were changed, if they were


def ratings(variables: Sequence[Variable], agreement: Agreement) -> Ratings:
    values = numbers(variables)
    ends = np.array([np.nanmin(values, axis=0), np.nanmax(values, axis=0)])
    # Without labels, an item on which nobody chose the lowest code still has the scale of its fellows.
    ends[0] = ends[0].min()
    if np.ptp(ends[1]) <= 1 and np.mean(ends[1] == ends[1].max()) > 0.75:
        ends[1] = ends[1].max()
    for item, variable in enumerate(variables):
        if variable.labels and not variable.holds_text:
            ends[:, item] = variable.scale[0], variable.scale[-1]
    turned = np.array([agreement == "low" or (agreement == "auto" and _agrees_low(one)) for one in variables])
    notices = []
    for is_turned in (False, True):
        if changed := [
            item for item in range(len(variables)) if turned[item] == is_turned and (is_turned or ends[0, item])
        ]:
            zero = listed(dict.fromkeys(code_text(ends[int(is_turned), item]) for item in changed), joiner="or")
            which = "all items" if len(changed) == len(variables) else listed(variables[item].name for item in changed)
            other = Cure(
                f"Agreement is the {'high' if is_turned else 'low'} codes",
                {"agreement": "high" if is_turned else "low"},
            )
            notices.append(
                Notice(f"In {which}, code {zero} is taken as the strongest disagreement, and counts as 0.", other)
            )
    values -= np.where(turned, ends[1], ends[0])
    values[:, turned] = 0 - values[:, turned]
    return Ratings(values, ends[1] - ends[0], notices)


def _agrees_low(variable: Variable) -> bool:
    first, last = (variable.label_of(code) for code in (variable.scale[0], variable.scale[-1]))
    return bool(_FOR.search(first) and not _AGAINST.search(first)) or bool(
        _AGAINST.search(last) and not _AGAINST.search(first)
    )
