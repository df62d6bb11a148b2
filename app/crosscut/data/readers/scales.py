"""Putting the answers of common text scales in their order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..kinds import with_kind
from ..suspects import suspected
from ..variable import BLANK, Code, Variable

Scale = tuple[tuple[str, ...], ...]  # points from low to high, each with its wordings
_MOST_ANSWERS = 16
_ROWS_TO_SHOW_EVERY_POINT = 100
_OFF_SCALE = re.compile(r".*\(n/a\)|not sure|unsure|no opinion|unfamiliar", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d\d?)(?:\s*[-–=:.)]?\s+\(?[^\W\d][^\d]*)?")
_OPPOSITES = (
    "disagree/agree oppose/support oppose/favor oppose/favour disapprove/approve dissatisfied/satisfied "
    "unsatisfied/satisfied unlikely/likely unimportant/important unfavorable/favorable unfavorably/favorably "
    "unfavourable/favourable unfavourably/favourably negative/positive bad/good difficult/easy unhappy/happy "
    "uncomfortable/comfortable unsafe/safe liberal/conservative worse/better"
)
_QUALITIES = "important interested likely satisfied confident concerned worried familiar useful effective well often"
_OTHERS = (
    "never < rarely|seldom < sometimes|occasionally < often|frequently < always|very often",
    "never < rarely|seldom < sometimes|occasionally < often|frequently < very often|usually < always",
    "never < rarely|seldom < occasionally < sometimes < often|frequently < usually|very often < always",
    "never < sometimes < about half the time < most of the time < always",
    "never < yearly|less often < monthly < weekly < daily",
    "poor < fair < good < very good < excellent",
    "poor < fair < good < excellent",
    "very poor|terrible < poor < fair|average < good < very good|excellent",
    "low < medium|moderate < high",
    "very low < low < medium|moderate < high < very high",
    "not at all < slightly|a little < moderately|somewhat < very|quite a bit < extremely",
    "none at all < a little < a moderate amount < a lot < a great deal",
    "definitely not < probably not < [might or might not|maybe] < probably yes|probably < definitely yes|definitely",
    "stimme überhaupt nicht zu|stimme gar nicht zu|stimme nicht zu < stimme eher nicht zu < [teils/teils|weder noch]"
    " < stimme eher zu < stimme voll zu|stimme voll und ganz zu|stimme zu",
    "nie|gar nicht < selten|eher selten < [manchmal|gelegentlich]"
    " < oft|häufig|eher häufig < immer|sehr häufig|sehr oft",
    "pas du tout d'accord < plutôt pas d'accord|pas d'accord < [ni d'accord ni pas d'accord]"
    " < plutôt d'accord|d'accord < tout à fait d'accord",
    "muy en desacuerdo|totalmente en desacuerdo < en desacuerdo < [ni de acuerdo ni en desacuerdo] < de acuerdo"
    " < muy de acuerdo|totalmente de acuerdo",
)


def _spellings() -> Iterator[str]:
    """Points in rising order. One in brackets may be absent."""

    def strong(word: str) -> str:
        degrees = ("strongly", "very", "extremely", "completely", "totally", "much")
        return "|".join([*(f"{degree} {word}" for degree in degrees), f"{word} strongly"])

    def mild(word: str) -> str:
        degrees = ("somewhat", "slightly", "fairly", "rather", "tend to")
        return "|".join([*(f"{degree} {word}" for degree in degrees), f"{word} somewhat"])

    for low, high in (pair.split("/") for pair in _OPPOSITES.split()):
        both = (f"neither {a} {word} {b}" for a, b in ((low, high), (high, low)) for word in ("nor", "or"))
        middle = f"[{'|'.join(both)}|neutral|neither|undecided|moderate|about the same]"
        yield f"{strong(low)} < {low}|{mild(low)} < {middle} < {high}|{mild(high)} < {strong(high)}"
        yield f"{strong(low)} < {low} < {mild(low)} < {middle} < {mild(high)} < {high} < {strong(high)}"
    for word in _QUALITIES.split():
        lowest, some = f"not at all {word}|not {word} at all|not {word}", f"somewhat {word}|fairly {word}|quite {word}"
        little = f"not very {word}|not so {word}|not too {word}|slightly {word}"
        yield f"{lowest} < {little} < {some}|moderately {word}|{word} < very {word} < [extremely {word}]"
    yield from _OTHERS


_SCALES: list[Scale] = [
    tuple(tuple(point.strip("[]").split("|")) for point in spelling.split(" < ") if whole or point[0] != "[")
    for spelling in _spellings()
    for whole in ((False, True) if "[" in spelling else (True,))
]
_PLACES = {scale: {words: code for code, point in enumerate(scale, 1) for words in point} for scale in _SCALES}


def with_scales(variables: Sequence[Variable]) -> list[Variable]:
    """Text scales become labelled codes from 1 up, with any "Don't know" declared missing."""
    texts = [one for one in variables if one.holds_text and one.kind == "nominal" and len(one.answers) <= _MOST_ANSWERS]
    answers = {variable: _on_scale(variable) for variable in texts}
    fitting = {variable: _fitting(answers[variable]) for variable in texts}
    shared = Counter(scale for scales in fitting.values() for scale in scales)

    def coded(variable: Variable) -> Variable:
        given = answers.get(variable, [])
        if scales := fitting.get(variable):
            # A few people may all miss a point, which the other questions then show.
            few = variable.valid < _ROWS_TO_SHOW_EVERY_POINT
            scale = min(scales, key=lambda scale: (-shared[scale] * few, len(scale)))
            return replace(_coded(variable, {text: _PLACES[scale][_plain(text)] for text in given}), kind="ordinal")
        numbered = {text: int(found[1]) for text in given if (found := _NUMBERED.fullmatch(text))}
        bare = sum(text.isdigit() for text in given)
        if 0 < bare < len(given) == len(set(numbered.values())) and max(numbered.values()) <= 11:
            return with_kind(_coded(variable, numbered), declared_ordinal=True)  # "0 Not at all", "1", "2"…
        return variable

    return list(map(coded, variables))


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").replace(",", "").split())


def _on_scale(variable: Variable) -> list[str]:
    off = suspected(variable)
    return [text for text in variable.answers.tolist() if text not in off and not _OFF_SCALE.fullmatch(text)]


def _fitting(answers: Sequence[str]) -> list[Scale]:
    """The scales on which each answer has a point of its own."""
    words = set(map(_plain, answers))
    return [
        scale
        for scale, places in _PLACES.items()
        if len(words) > 1 and words <= places.keys() and len({places[word] for word in words}) == len(words)
    ]


def _coded(variable: Variable, on_scale: dict[str, int]) -> Variable:
    off = [text for text in variable.answers.tolist() if text not in on_scale]
    codes: dict[Code, Code] = {text: float(code) for text, code in on_scale.items()}
    codes |= {text: 99.0 - place for place, text in enumerate(off)}
    return variable.with_levels(
        [codes.get(level, BLANK) for level in variable.levels],
        text=False,
        labels={code: str(text) for text, code in reversed(codes.items()) if not str(text).isdigit()},
        missing=frozenset(codes[text] for text in off),
    )
