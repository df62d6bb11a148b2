"""Making variables of cells that arrive as text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import numpy as np

from crosscut_analysis.types import Ints

from ...errors import CrosscutError, Cure, Notice
from ...words import listed
from ..kinds import with_kind
from ..source import Source
from ..variable import BLANK, Variable
from . import dates, numbers
from .scales import with_scales

_MEANINGS = {
    "decimal": {".": "The decimal mark is a point", ",": "The decimal mark is a comma"},
    "date_order": {"dmy": "The day comes first", "mdy": "The month comes first"},
}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    label: str
    cells: Ints  # positions in `texts`
    texts: Sequence[str]


Readings = dict[Column, dict[str, Any]]  # for each column, its values under each choice that can read it


def interpret(
    columns: Sequence[Column], source: Source, decimal: str | None
) -> tuple[list[Variable], dict[str, Any], list[Notice]]:
    """The variables, the choices made, and notices. `decimal` is the mark that the format suggests."""
    as_numbers = _readings(columns, "decimal", _numbers)
    mark = source.decimal or _usual_mark(as_numbers, decimal) or _settle("decimal", as_numbers) or "."
    as_dates = _readings([column for column in columns if not as_numbers[column]], "date_order", _dates)
    order = source.date_order or _settle("date_order", as_dates)

    def variable(column: Column) -> Variable:
        name, cells, label = column.name, column.cells, column.label
        if mark in as_numbers[column]:
            return with_kind(Variable.of_levels(name, cells, as_numbers[column][mark], text=False, label=label))
        if readings := as_dates.get(column):
            moments = readings.get(order or "") or next(iter(readings.values()))
            return Variable.of_levels(name, cells, moments, text=True, label=label, kind="date")
        return with_kind(Variable.of_levels(name, cells, column.texts, text=True, label=label))

    typed = list(map(variable, columns))
    plain = list(map(_one_spelling, typed))
    variables = plain if source.text_scales is False else with_scales(plain)
    notices = []
    if mixed := [new.name for old, new in zip(typed, plain, strict=True) if old is not new]:
        notices.append(Notice(f"Answers that differ only in letter case now count as one, in {listed(mixed)}."))
    scales = [new.name for old, new in zip(plain, variables, strict=True) if old is not new]
    if scales:
        notices.append(Notice(f"The text answers of {listed(scales)} are now ordered codes, with the text as labels."))
    if others := [column.name for column in columns if as_numbers[column] and mark not in as_numbers[column]]:
        text = f"Read as text, though another decimal mark would make them numbers: {listed(others)}."
        notices.append(Notice(text))
    if strays := [stray for one in variables if (stray := _stray_text(one))]:
        notices.append(Notice(f"Read as text, though most cells are numbers: {listed(strays)}."))
    choices = {"decimal": mark, "date_order": order, "text_scales": True if scales else source.text_scales}
    return variables, choices, notices


def _one_spelling(variable: Variable) -> Variable:
    """Labour and LABOUR both get the commoner spelling. Single letters may be codes, and stay apart."""
    if not (variable.holds_text and variable.kind == "nominal"):
        return variable
    rising = variable.values[np.argsort(variable.counts[: len(variable.values)], kind="stable")]
    keys = {text: normalize("NFKC", text).casefold() if len(text) > 1 else text for text in rising}
    usual = {key: text for text, key in keys.items()}
    if len(usual) == len(keys):
        return variable
    return variable.with_levels([*(usual[keys[text]] for text in variable.values), *variable.gaps], text=True)


def _numbers(texts: Sequence[str], mark: str) -> Any:
    values = numbers.of_texts(texts, mark)
    return None if values is None else np.array(values, float)


def _dates(texts: Sequence[str], order: str) -> Any:
    return dates.of_texts([BLANK if text.lower() in numbers.NO_VALUE else text for text in texts], order)


def _readings(columns: Sequence[Column], choice: str, read: Callable[[Sequence[str], str], Any]) -> Readings:
    return {
        column: {one: values for one in _MEANINGS[choice] if (values := read(column.texts, one)) is not None}
        for column in columns
    }


def _differences(readings: Mapping[str, Any]) -> list[int]:
    if len(readings) < 2:
        return []
    first, second = map(np.asarray, readings.values())
    return np.flatnonzero((first != second) & (first == first)).tolist()


def _usual_mark(readings: Readings, usual: str | None) -> str | None:
    """Between commas, 1.234 has a point and "1,2" lists two answers. Only "1,234" is then in doubt."""
    doubt = any("," in column.texts[place] for column, own in readings.items() for place in _differences(own)[:1])
    return None if doubt else usual


def _settle(choice: str, readings: Readings) -> str | None:
    """The choice that most columns demand. If none does and it matters, the user has to say."""
    if demands := [next(iter(own)) for own in readings.values() if len(own) == 1]:
        return max(_MEANINGS[choice], key=demands.count)
    for column, own in readings.items():
        for place in _differences(own):
            meanings = " or ".join(str(values[place]).removesuffix(".0") for values in own.values())
            settings = " or ".join(f'{choice} = "{one}"' for one in own)
            raise CrosscutError(
                f"“{column.texts[place]}” in {column.name} could be {meanings}. Say which, with {settings}.",
                *(Cure(words, {choice: one}) for one, words in _MEANINGS[choice].items()),
            )
    return None


def _stray_text(variable: Variable) -> str:
    """The cell that keeps a column of numbers from being one."""
    if variable.kind == "date" or not variable.holds_text or len(variable.values) < 3:
        return ""
    strays = (text for text in variable.values if not text.isdigit() and not numbers.is_number(text))
    first = next(strays, None)
    return f"{variable.name} (“{first}”)" if first and next(strays, None) is None else ""
