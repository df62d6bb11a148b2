"""Finding the names and the questions in the first rows of a table."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from ...errors import Notice
from ...words import listed
from .numbers import is_number

Rows = Sequence[Sequence[str]]
_QUALTRICS_ID = re.compile(r"""\{["']ImportId""")
_SINGLE_ANSWER = ("Response", "Open-Ended Response")  # SurveyMonkey's second row, under a question with no parts
_LONGEST_NAME = 32


def first_header_row(rows: Rows) -> int:
    """The first row that is neither empty, nor a comment, nor a title, which fills few of the first cells."""
    filled = [list(map(bool, row)) for row in rows]
    width = max(map(sum, filled))
    margin = min((row.index(True) for row in filled if any(row)), default=0)
    for number, row in enumerate(filled, 1):
        title = width > 1 and any(row[: margin + 1]) and not any(row[margin + max(1, width // 3) :])
        if any(row) and not title and not rows[number - 1][0].startswith("# "):
            return number
    return 1


def count_header_rows(rows: Rows) -> int:
    """`rows` begin with the names."""
    for count, row in enumerate(rows[1:3], 2):
        if any(map(_QUALTRICS_ID.match, row)):
            return count
    if len(rows) < 2 or not any(rows[1]) or any(map(is_number, rows[1])):
        return 1
    under = dict(zip(rows[0], rows[1], strict=False))
    start = under.get("StartDate", "")
    qualtrics = under.get("V1") == "ResponseID" or ("EndDate" in under and start and not re.search(r"\d", start))
    return 2 if qualtrics or _is_surveymonkey(rows) or _has_parts(rows) else 1


def _is_surveymonkey(rows: Rows) -> bool:
    return bool(re.fullmatch("respondent[ _]?id", rows[0][0], re.IGNORECASE)) and not any(rows[1][:1])


def _spanned(rows: Rows) -> list[int]:
    """The columns that have a name only in the second row."""
    return [place for place, (top, under) in enumerate(zip_longest(*rows[:2])) if place and under and not top]


def _has_parts(rows: Rows) -> bool:
    """Whether questions span columns whose parts the second row names. Unlike answers, these do not recur."""
    recurs = any(part and part == cell for row in rows[2:] for part, cell in zip(rows[1], row, strict=False))
    return len(_spanned(rows)) > 1 and len(rows) > 4 and not recurs


def names_and_labels(header: Rows, width: int) -> list[tuple[str, str]]:
    header = [[*row, *[""] * (width - len(row))] for row in header if not any(map(_QUALTRICS_ID.match, row))]
    if len(header) < 2:
        return [(name, "") for name in (header[0] if header else [""] * width)]
    parts = [" – ".join(filter(None, cells)) for cells in zip(*header[1:], strict=True)]
    if not (_is_surveymonkey(header) or _spanned(header)):
        return list(zip(header[0], parts, strict=True))
    named, question, number, item = [], "", 0, 0
    for top, part, following in zip(header[0], parts, [*header[0][1:], "end"], strict=True):
        if not top and not part:
            named.append(("", ""))
            continue
        question, number, item = (top, number + bool(part), 1) if top else (question, number, item + 1)
        label = " – ".join(filter(None, [question, "" if part in _SINGLE_ANSWER else part]))
        if top and (not part or (part in _SINGLE_ANSWER and following and len(top) <= _LONGEST_NAME)):
            named.append((top, ""))
        else:
            named.append((f"q{number}" if top and following else f"q{number}_{item}", label))
    return named


def unique_names(header: Sequence[str]) -> tuple[list[str], list[Notice]]:
    names: dict[str, None] = {}
    given, invented = set(header), []
    for number, wanted in enumerate(header, 1):
        name, copy = wanted or f"column_{number}", 1
        while name in names or (name != wanted and name in given):
            copy += 1
            name = f"{wanted or 'column'}_{copy}"
        names[name] = None
        if name != wanted:
            invented.append(name)
    notices = [Notice(f"Columns with a repeated name or none are now called {listed(invented)}.")] if invented else []
    return list(names), notices
