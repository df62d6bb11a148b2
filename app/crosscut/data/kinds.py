"""Working out whether a variable's answers are ordered. A file's own word for it is only a hint."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .variable import MOST_CATEGORIES, Kind, Variable

_LONGEST_SCALE = 12
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_DEGREE = re.compile(
    r"\b(very|strongly|somewhat|quite|fairly|slightly|extremely|completely|totally|definitely|probably|hardly|rather"
    r"|moderate(ly)?|neither|neutral|agree|disagree|never|rarely|seldom|occasionally|sometimes|often|always|usually"
    r"|every|daily|weekly|monthly|once|times|none|few|some|many|most|much|little|lot|great|at all|more|less|same"
    r"|good|bad|fair|poor|excellent|better|worse|high|low|medium|too|extent|(un|dis)?(likely|satisfied|important|safe)"
    r"|liberal|(un)?favou?r(abl[ey])?|oppose|true|false)\b",
    re.IGNORECASE,
)


def with_kind(variable: Variable, declared_ordinal: bool = False) -> Variable:
    return replace(variable, kind=_kind(variable, declared_ordinal))


def _kind(variable: Variable, declared_ordinal: bool) -> Kind:
    answers = variable.answers
    if variable.holds_text:
        mostly_unique = len(answers) > 30 and len(answers) > variable.valid / 2
        return "text" if len(answers) > MOST_CATEGORIES or mostly_unique else "nominal"
    ordered: Kind = "ordinal" if len(answers) <= _LONGEST_SCALE and np.all(answers % 1 == 0) else "numeric"
    if len(answers) > 3 * len(variable.labels) or not variable.labels:
        return ordered
    codes = variable.scale
    labels = [variable.labels[code] for code in codes if code in variable.labels]
    if len(codes) - len(labels) >= len(codes) / 3:  # a scale with only its ends named
        return ordered
    if len(codes) > 2 and (declared_ordinal or _count_up(labels) or _name_degrees(labels)):
        return ordered
    return "nominal"


def _count_up(labels: list[str]) -> bool:
    """Whether most labels hold a number that rises with the code: "1", "2nd decile", "25 to 34"."""
    numbers = [float(found[0].replace(",", "")) for label in labels if (found := _NUMBER.search(label))]
    return len(numbers) >= max(2, 0.6 * len(labels)) and all(a <= b for a, b in pairwise(numbers))


def _name_degrees(labels: list[str]) -> bool:
    return len(labels) <= _LONGEST_SCALE and sum(bool(_DEGREE.search(label)) for label in labels) > 0.6 * len(labels)
