"""SPSS, Stata and SAS files, which carry labels and reasons for missing answers."""

import codecs
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from crosscut_analysis.work import Progress

from ...errors import CrosscutError, Notice
from ...words import listed
from ..dataset import Dataset
from ..kinds import with_kind
from ..source import Source
from ..variable import BLANK, Code, Variable
from .dates import of_counts
from .encoding import detect, unreadable
from .isolation import DAMAGED, in_own_process
from .limits import require_size
from .reading import Reading
from .records import numeric_columns

FORMATS = {".sav": "sav", ".zsav": "sav", ".por": "por", ".dta": "dta", ".sas7bdat": "sas7bdat"}
FORMATS |= dict.fromkeys((".xpt", ".xpt5", ".xpt8"), "xport")
_UNDECLARED = ("dta", "xport")  # formats whose files do not say what their encoding is
_BYTES = "iso-8859-1"  # one character for each byte, so that the bytes can be had back
_CELLS_AT_ONCE = 40_000_000  # each is a Python object until its column is coded

Labels = dict[str, dict[Any, str]]


def read(path: Path, source: Source, progress: Progress, most_rows: int | None) -> Reading:
    return in_own_process(progress, _read, path, source, most_rows)


def _read(path: Path, source: Source, most_rows: int | None) -> Reading:
    kind = FORMATS[path.suffix.lower()]
    if kind == "dta":
        _require_whole_dta(path)
    encoding = _BYTES if kind in _UNDECLARED else source.encoding
    _, about = _call(kind, path, encoding, metadataonly=True)
    if not about.column_names:
        raise CrosscutError("The file has no variables. Export the answers again.")
    require_size(about.number_rows or 0, len(about.column_names))
    choices = {} if kind == "por" else {"encoding": source.encoding or about.file_encoding}
    labels = about.variable_value_labels
    notices: list[Notice] = []
    if kind == "sas7bdat":
        choices["catalogue"], labels, notices = _catalogue(path, source, about)
    names = about.column_names
    if source.variables and kind not in _UNDECLARED and set(source.variables) <= set(names):
        names = [name for name in names if name in source.variables]
    columns: dict[str, Variable] = {}
    if (
        not most_rows
        and about.number_rows
        and (decoded := numeric_columns(path, about.number_rows, len(about.column_names)))
    ):
        numeric = (name for name in about.column_names if about.readstat_variable_types[name] != "string")
        columns = dict(zip(numeric, decoded, strict=True))
    columns |= _columns(kind, path, encoding, [name for name in names if name not in columns], about, most_rows)
    variables = [_described(replace(columns[name], name=name), labels.get(name, {}), about, kind) for name in names]
    title = about.file_label or ""
    if kind in _UNDECLARED:
        choices["encoding"], title, variables = _decoded(title, variables, source.encoding)
    return Reading(Dataset.of(variables, title, notices), choices)


def _require_whole_dta(path: Path) -> None:
    """Stata's labels come last, and the library reads a file that is cut among them as if it had none."""
    with path.open("rb") as file:
        tagged = file.read(11) == b"<stata_dta>"
        file.seek(max(path.stat().st_size - 1024, 0))
        if tagged and b"</stata_dta>" not in file.read():
            raise CrosscutError(DAMAGED.format(detail=""))


def _call(kind: str, path: Path, encoding: str | None, **options: Any) -> tuple[dict[str, list[Any]], Any]:
    import pyreadstat
    from pyreadstat.pyreadstat import parser_entry_point  # read_por and read_xport have no user_missing

    try:
        return parser_entry_point(
            path,
            parser_format="sav/zsav" if kind == "sav" else kind,
            encoding=None if kind == "por" else encoding,
            user_missing=True,  # or every reason for a missing answer becomes the same NaN
            disable_datetime_conversion=True,  # or one absurd date stops the whole file
            output_format="dict",
            **options,
        )
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, LookupError, OverflowError) as error:
        if "encod" in str(error) or "character set" in str(error) or isinstance(error, UnicodeError):
            raise unreadable(encoding, error) from None
        raise CrosscutError(DAMAGED.format(detail=f" ({error})")) from None


def _columns(
    kind: str, path: Path, encoding: str | None, names: list[str], about: Any, most_rows: int | None
) -> Iterator[tuple[str, Variable]]:
    at_once = max(1, _CELLS_AT_ONCE // (most_rows or about.number_rows or 1))
    for start in range(0, len(names), at_once):
        part = names[start : start + at_once]
        some = part if len(part) < len(about.column_names) else None
        columns, found = _call(kind, path, encoding, usecols=some, row_limit=most_rows or 0)
        for name in list(columns):
            cells, text = columns.pop(name), about.readstat_variable_types[name] == "string"
            if text and kind == "dta" and not about.variable_storage_width[name]:  # a strL ignores the encoding
                cells = [cell and cell.encode().decode(_BYTES) for cell in cells]
            if text or name in found.missing_user_values:
                places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
                coded = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
                yield name, Variable.of_levels(name, coded, [_code(cell, text) for cell in places], text)
            else:
                yield name, Variable.of_numbers(name, np.array(cells, float))


def _code(cell: Any, text: bool) -> Code:
    if cell is None or text:
        return cell or BLANK
    return f".{cell.lower()}" if isinstance(cell, str) else float(cell)


def _described(variable: Variable, labels: dict[Any, str], about: Any, kind: str) -> Variable:
    name, text = variable.name, variable.holds_text
    labels = {_code(key, text): label for key, label in labels.items() if key == key and label}
    variable = replace(variable, label=about.column_names_to_labels[name] or "", labels=labels)
    if not text:
        tags = {key for key in variable.labels if isinstance(key, str)} - set(variable.gaps)
        variable = variable.with_levels([*variable.levels, *tags], text) if tags else variable
    if ranges := about.missing_ranges.get(name):
        single = (span["lo"] for span in ranges if span["lo"] == span["hi"])
        codes = {*variable.values.tolist(), *variable.labels, *single}
        missing = frozenset(one for span in ranges for one in codes if span["lo"] <= one <= span["hi"])
        variable = replace(variable, missing=missing)
    dates = None if text else of_counts(variable, kind, about.original_variable_types[name] or "")
    return dates or with_kind(variable, declared_ordinal=about.variable_measure.get(name) == "ordinal")


def _catalogue(path: Path, source: Source, about: Any) -> tuple[str, Labels, list[Notice]]:
    """SAS keeps value labels in a second file. Of those beside the data, take the one that labels most."""

    def labels_in(file: Path) -> Labels:
        if not file.is_file():
            raise CrosscutError(f"There is no catalogue {file}. Check its name and folder.")
        try:
            formats = _call("sas7bcat", file, None)[1].value_labels
        except CrosscutError as error:
            raise error.at(file.name) from None
        formats = {_format_name(name): labels for name, labels in formats.items()}
        wanted = {name: _format_name(used) for name, used in about.variable_to_label.items()}
        return {name: formats[used] for name, used in wanted.items() if used in formats}

    if source.catalogue is not None:
        return source.catalogue, labels_in(Path(source.catalogue)) if source.catalogue else {}, []
    beside = sorted(file for file in path.absolute().parent.iterdir() if file.suffix.lower() == ".sas7bcat")
    found, notices = {}, []
    for file in beside:
        try:
            found[file] = labels_in(file)
        except CrosscutError as error:
            notices.append(Notice(f"A catalogue was skipped. {error}"))
    useful = [file for file in found if found[file]]
    if not useful:
        return "", {}, notices
    best = max(useful, key=lambda file: (file.stem == path.stem, len(found[file])))
    if rivals := [file.name for file in useful if found[file] != found[best]]:
        notices.append(Notice(f"The labels are from {best.name}, and differ in {listed(rivals)}.", warning=True))
    return str(best), found[best], notices


def _format_name(spelt: str) -> str:
    """A variable may add a width to its format's name: YESNO8."""
    return spelt.upper().rstrip("0123456789.")


def _decoded(title: str, variables: list[Variable], encoding: str | None) -> tuple[str, str, list[Variable]]:
    texts = [title]
    for variable in variables:
        texts += [variable.name, variable.label, *variable.labels.values()]
        texts += variable.values.tolist() if variable.holds_text else []
    raw = {text: text.encode(_BYTES) for text in texts if not text.isascii()}
    encoding = encoding or (detect(b"\n".join(raw.values())) if raw else "utf-8")
    try:
        # An incremental decoder drops the half character at which a label of fixed width may end.
        right = {text: codecs.getincrementaldecoder(encoding)().decode(cut) for text, cut in raw.items()}
    except (LookupError, UnicodeError) as error:
        raise unreadable(encoding, error) from None

    def mended(variable: Variable) -> Variable:
        name, label = (right.get(text, text) for text in (variable.name, variable.label))
        labels = {code: right.get(text, text) for code, text in variable.labels.items()}
        variable = replace(variable, name=name, label=label, labels=labels)
        if not variable.holds_text:
            return variable
        return variable.with_levels([right.get(str(text), text) for text in variable.levels], text=True)

    return encoding, right.get(title, title), list(map(mended, variables)) if right else variables
