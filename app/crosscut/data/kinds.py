"""Working out whether a variable's answers are ordered. A file's own word for it is only a hint."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .suspects import suspected
from .variable import MOST_CATEGORIES, Kind, Variable

_LONGEST_SCALE = 12
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_DEGREE = re.compile(
    r"\b(very|strongly|somewhat|quite|fairly|slightly|extremely|completely|totally|definitely|probably|hardly|rather"
    r"|moderate(ly)?|neither|neutral|agree|disagree|never|rarely|seldom|occasionally|sometimes|often|always|usually"
    r"|every|daily|weekly|monthly|once|times|none|few|some|many|most|much|little|lot|great|at all|more|less|same"
    r"|good|bad|fair|poor|excellent|better|worse|high|low|medium|too|extent|(un|dis)?(likely|satisfied|important|safe)"
    r"|liberal|(un)?favou?r(abl[ey])?|oppose|true|false|(dis)?approve|support|easy|easier|hard(er)?|difficult"
    r"|mild|severe|average|above|below|absolutely|fully|entirely|mostly|almost|extreme|strong(er)?|weak(er)?|half"
    r"|enough|about right|increased?|decreased?|(lower|working|middle|upper) class|pretty|not much|constantly)\b",
    re.IGNORECASE,
)
_MIDDLE = re.compile(r"(moderate|neither|neutral|middle of the road)\b", re.IGNORECASE)
_OFF_SCALE = re.compile(r"other\b|(it )?depends|.*\bboth\b", re.IGNORECASE)


def with_kind(variable: Variable, declared_ordinal: bool = False) -> Variable:
    return replace(variable, kind=_kind(variable, declared_ordinal)).counted(variable.counts)


def _kind(variable: Variable, declared_ordinal: bool) -> Kind:
    answers = variable.answers
    if variable.holds_text:
        mostly_unique = len(answers) > 30 and len(answers) > variable.valid / 2
        return "text" if len(answers) > MOST_CATEGORIES or mostly_unique else "nominal"
    # An undeclared "Don't know" is no part of the scale, and an analysis asks about it before using it.
    doubtful = suspected(replace(variable, kind="nominal", real=frozenset())) if variable.labels else []
    ordered: Kind = "ordinal" if len(answers) <= _LONGEST_SCALE and np.all(answers % 1 == 0) else "numeric"
    if len(answers) > 3 * len(variable.labels) or not variable.labels:
        return ordered
    codes = [code for code in variable.scale if code not in doubtful]
    labels = [variable.labels[code] for code in codes if code in variable.labels]
    if codes and len(codes) - len(labels) >= len(codes) / 3:  # a scale with only its ends named
        return ordered
    if len(codes) > 2 and (declared_ordinal or _count_up(labels) or _name_degrees(labels)):
        return ordered
    return "nominal"


def _count_up(labels: list[str]) -> bool:
    """Whether most labels hold a number that rises with the code: "1", "2nd decile", "25 to 34"."""
    numbers = [float(found[0].replace(",", "")) for label in labels if (found := _NUMBER.search(label))]
    return len(numbers) >= max(2, 0.6 * len(labels)) and all(a <= b for a, b in pairwise(numbers))


def _name_degrees(labels: list[str]) -> bool:
    if len(labels) > _LONGEST_SCALE or _OFF_SCALE.match(labels[-1]):
        return False
    if len(labels) in (5, 7) and _MIDDLE.match(labels[len(labels) // 2]):
        return True
    graded = [bool(_DEGREE.search(label)) for label in labels]
    # "Very suitable" … "Not suitable at all": graded ends around one word.
    common = set.intersection(*({word[-5:] for word in re.findall(r"\w{5,}", label.lower())} for label in labels))
    return sum(graded) > 0.6 * len(labels) or (graded[0] and graded[-1] and (bool(common) or len(labels) == 4))
