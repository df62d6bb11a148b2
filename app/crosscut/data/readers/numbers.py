"""Numbers as people write them."""

import re
from collections.abc import Sequence

NO_VALUE = {"", ".", "-", "–", "—", "na", "n/a", "nan", "null", "#n/a", "#null!", "#div/0!", "#value!"}
_GROUPING = " '’\u00a0\u202f"
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    # A leading zero marks a code, such as region 01, and a float would lose digits of a longer number.
    whole = rf"0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}(?:[{other}{_GROUPING}][0-9]{{3}}){{1,4}}"
    number = rf"(?:(?:{whole})(?:\{mark}[0-9]*)?|\{mark}[0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?"
    return re.compile(rf"([-+−]?)([$€£¥]?)\s?([-−]?{number})\s?([$€£¥%]?)")


_READINGS = {
    mark: (_pattern(mark, other), str.maketrans(f"{mark}−", ".-", other + _GROUPING)) for mark, other in (".,", ",.")
}


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern, _ in _READINGS.values())


def of_texts(texts: Sequence[str], mark: str) -> list[float] | None:
    """None unless every text is a number, in one unit, or stands for no value. 12% is 12."""
    pattern, plain = _READINGS[mark]
    numbers, units = [], set()
    for text in texts:
        if found := pattern.fullmatch(text if text.isascii() else text.translate(_NARROW)):
            sign, before, digits, after = found.groups()
            numbers.append(float(digits.translate(plain)) * (1 if sign in "+" else -1))
            units.add(before + after)
        elif text.lower() in NO_VALUE:
            numbers.append(float("nan"))
        else:
            return None
    return numbers if len(units - {""}) < 2 else None
