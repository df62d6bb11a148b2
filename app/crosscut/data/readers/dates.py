"""Dates, as statistical packages count them and as people write them, into ISO 8601 text."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

import numpy as np

from ..variable import BLANK, Variable

_DAY = 86_400
_SPSS = "1582-10-14", [(r"[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR", 1.0)]
_SAS_DAYS = r"DATE|DAY|DDMMYY|MMDDYY|YYMM|MMYY|MONYY|YYMON|YYQ|WEEKDAT|WORDDAT|JULIAN|NLDATE|EURDFD[DE]|[BEI]S?8601DA"
_SAS = "1960-01-01", [(r"DATETIME|DATEAMPM|DTDATE|MDYAMPM|NLDATM|[BEI]S?8601D[TZN]", 1.0), (_SAS_DAYS, _DAY)]
_STATA = "1960-01-01", [(r"%-?t[cC]", 0.001), (r"%-?t?d", _DAY)]
_CALENDARS = {"sav": _SPSS, "por": _SPSS, "dta": _STATA, "sas7bdat": _SAS, "xport": _SAS}

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: number for number, name in enumerate(_NAMES.split(), 1) for end in (3, 4, None)}
_WRITTEN = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ] ?|(?<=\d)(?=[a-z]))(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?"
    r"(?:[-/., ] ?|(?<=[a-z]))(\d{1,4})"
    r"(?:(?:,? +|t|:)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?)?"
)


def of_counts(variable: Variable, kind: str, shown_as: str) -> Variable | None:
    """The dates, if the format says so. With a value that no calendar has, the numbers stay and nothing is lost."""
    start, units = _CALENDARS[kind]
    unit = next((unit for pattern, unit in units if re.match(pattern, shown_as)), None)
    if unit is None:
        return None
    seconds, epoch = variable.level_numbers * unit, np.datetime64(start, "s")
    known = ~np.isnan(seconds)
    low, high = ((np.datetime64(end, "s") - epoch).astype(float) for end in ("1582-10-14", "9999-12-31"))
    if np.any((seconds[known] < low) | (seconds[known] > high)):
        return None
    moments = epoch + np.nan_to_num(seconds).round().astype("timedelta64[s]")
    texts = np.datetime_as_string(moments, "s" if np.any(seconds[known] % _DAY) else "D")
    levels = np.where(known, texts, BLANK).tolist()
    return variable.with_levels(levels, text=True, kind="date", labels={}, missing=frozenset())


def of_texts(texts: Sequence[str], order: str) -> list[str] | None:
    """None unless every text is a date or blank."""
    try:
        moments = [_moment(text, order) if text else None for text in texts]
    except (ValueError, KeyError, OverflowError):
        return None
    timed = any(moment and (moment.hour or moment.minute or moment.second) for moment in moments)
    return [moment.isoformat()[: 19 if timed else 10] if moment else BLANK for moment in moments]


def _moment(text: str, order: str) -> datetime:
    if not (found := _WRITTEN.fullmatch(text.lower())):
        raise ValueError(text)
    first, mark, second, third, hour, minute, seconds, half, sign, zone_hours, zone_minutes = found.groups()
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isalpha() or (order == "mdy" and second.isdigit() and "." not in mark):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    # 1.2.10 numbers a section, and 1 2 10 lists answers.
    if len(year) not in (2, 4) or (month.isdigit() and (mark == " " or (mark == "." and len(day + month + year) < 6))):
        raise ValueError(text)
    moment = datetime(
        int(year) if len(year) == 4 else datetime.strptime(year, "%y").year,
        int(month) if month.isdigit() else _MONTHS[month],
        int(day),
        int(hour) % 12 + 12 * (half == "pm") if half else int(hour or 0),
        int(minute or 0),
        int((seconds or "0")[:2]),
    )
    return (
        moment - int(f"{sign}1") * timedelta(hours=int(zone_hours), minutes=int(zone_minutes or 0)) if sign else moment
    )
