"""Making variables of cells that arrive as text."""

import re
from collections.abc import Sequence

from crosscut_analysis.types import Ints

from ...errors import Notice
from ...words import listed
from ..kinds import with_kind
from ..variable import BLANK, Variable

_NO_NUMBER = {"", ".", "na", "n/a", "nan", "null", "#n/a", "#null!"}
# A leading zero marks a code, such as region 01, and a float would lose digits of a longer number.
_NUMBER = {
    mark: re.compile(rf"[-+]?(?:(?:0|[1-9][0-9]{{0,14}})(?:\{mark}[0-9]*)?|\{mark}[0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?")
    for mark in ".,"
}


def decimal_mark(columns: Sequence[Sequence[str]], separator: str) -> str:
    def columns_with(mark: str) -> int:
        return sum(any(mark in text for text in texts) and _are_numbers(texts, mark) for texts in columns)

    return "," if separator != "," and columns_with(",") > columns_with(".") else "."


def variable_of_texts(name: str, cells: Ints, texts: Sequence[str], decimal: str) -> Variable:
    """`cells` are positions in `texts`; −1 is blank."""
    if _are_numbers(texts, decimal):
        numbers = [BLANK if text.lower() in _NO_NUMBER else float(text.replace(",", ".")) for text in texts]
        return with_kind(Variable.of_levels(name, cells, [*numbers, BLANK], text=False))
    return with_kind(Variable.of_levels(name, cells, [*texts, BLANK], text=True))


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


def _are_numbers(texts: Sequence[str], decimal: str) -> bool:
    return all(_NUMBER[decimal].fullmatch(text) or text.lower() in _NO_NUMBER for text in texts)
