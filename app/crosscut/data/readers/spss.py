"""SPSS files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from crosscut_analysis.work import Progress

from ...errors import CrosscutError
from ..dataset import Dataset
from ..kinds import with_kind
from ..source import Source
from ..variable import BLANK, Code, Variable
from .isolation import DAMAGED, in_own_process
from .reading import Reading

_DATE_FORMATS = ("DATE", "ADATE", "EDATE", "JDATE", "SDATE", "YMDHMS", "MOYR", "QYR", "WKYR")
_EPOCH = np.datetime64("1582-10-14", "s")


def read(path: Path, source: Source, progress: Progress, most_rows: int | None) -> Reading:
    return in_own_process(progress, _read, path, source.encoding, most_rows)


def _read(path: Path, encoding: str | None, most_rows: int | None) -> Reading:
    import pyreadstat

    try:
        columns, about = pyreadstat.read_sav(
            path,
            encoding=encoding,
            row_limit=most_rows or 0,
            user_missing=True,  # or every reason for a missing answer becomes the same NaN
            disable_datetime_conversion=True,  # or one absurd date stops the whole file
            output_format="dict",
        )
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        if "encod" in str(error) or "character set" in str(error) or isinstance(error, UnicodeError):
            raise CrosscutError(f"Its text cannot be read ({error}). Choose another encoding.") from None
        raise CrosscutError(DAMAGED.format(detail=f" ({error})")) from None
    if not columns:
        raise CrosscutError("The file has no variables. Export the answers again.")
    variables = [_variable(name, columns.pop(name), about) for name in list(columns)]
    return Reading(Dataset.of(variables, about.file_label or ""), {"encoding": encoding or about.file_encoding})


def _variable(name: str, cells: list[Any], about: Any) -> Variable:
    labels: dict[Code, str] = about.variable_value_labels.get(name, {})
    described: dict[str, Any] = {"label": about.column_names_to_labels[name] or "", "labels": labels}
    text = about.readstat_variable_types[name] == "string"
    if text:
        variable = Variable.of_levels(name, np.arange(len(cells)), [cell or BLANK for cell in cells], text, **described)
    else:
        variable = Variable.of_numbers(name, np.array(cells, float), **described)
    ranges = about.missing_ranges.get(name, [])
    codes = {*variable.values.tolist(), *labels, *(span["lo"] for span in ranges if span["lo"] == span["hi"])}
    missing = frozenset(code for span in ranges for code in codes if span["lo"] <= code <= span["hi"])
    variable = replace(variable, missing=missing)
    if not text and (about.original_variable_types[name] or "").startswith(_DATE_FORMATS):
        return _as_dates(variable)
    return with_kind(variable, declared_ordinal=about.variable_measure[name] == "ordinal")


def _as_dates(variable: Variable) -> Variable:
    """SPSS counts seconds. A column with a value that no calendar has stays numbers, so that nothing is lost."""
    seconds = variable.level_numbers
    known = ~np.isnan(seconds)
    if np.any((seconds[known] < 0) | (seconds[known] > 2e10)):
        return variable
    moments = _EPOCH + np.nan_to_num(seconds).round().astype("timedelta64[s]")
    texts = np.datetime_as_string(moments, "s" if np.any(seconds[known] % 86_400) else "D")
    levels = np.where(known, texts, BLANK).tolist()
    return variable.with_levels(levels, text=True, kind="date", labels={}, missing=frozenset())
