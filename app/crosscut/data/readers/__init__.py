"""Survey files in, Datasets out."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from crosscut_analysis.work import Progress

from ...errors import CrosscutError
from ...words import listed
from ..source import Source
from .limits import require_size
from .reading import NO_ROWS, Reading
from .zipped import read_zipped

# Each reader is loaded only when it is needed. The formats that keep most about a survey come first.
_READERS = {
    **dict.fromkeys((".sav", ".zsav", ".dta", ".por", ".sas7bdat", ".xpt", ".xpt5", ".xpt8"), "labelled"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook"),
    ".txt": "delimited",
}
SUFFIXES = (*_READERS, ".zip")
_CHOICES = {
    "labelled": ("encoding",),
    "delimited": ("encoding", "separator", "decimal", "header_row", "header_rows"),
    "workbook": ("header_row", "header_rows"),
}


def usual_choices(path: Path) -> tuple[str, ...]:
    """The import choices that may mend a file of this format when it cannot be read."""
    return _CHOICES.get(_READERS.get(path.suffix.lower(), "delimited"), ())


def read_survey(source: Source, progress: Progress, most_rows: int | None = None) -> Reading:
    """Read a file, or with `most_rows` enough of its start for a preview."""
    path, source = Path(source.file), source.for_reading()
    progress.report(f"Reading {path.name}")

    def read(file: Path) -> Reading:
        return import_module(f"{__name__}.{_READERS[file.suffix.lower()]}").read(file, source, progress, most_rows)

    try:
        if not path.is_file():
            raise CrosscutError(f"There is no such file in {path.absolute().parent}. Check its name and folder.")
        if path.suffix.lower() not in SUFFIXES:
            raise CrosscutError(f"Crosscut cannot read this kind of file. Save it as {listed(SUFFIXES, 20, 'or')}.")
        zipped = path.suffix.lower() == ".zip"
        reading = read_zipped(path, source, progress, tuple(_READERS), read) if zipped else read(path)
        data = reading.data
        if not len(data):
            raise CrosscutError(NO_ROWS)
        require_size(len(data), len(data.variables))
        if source.variables:
            data = replace(data, variables={name: data[name] for name in source.variables})
    except OSError as error:
        raise CrosscutError(f"{path.name}: {error.strerror}. Check that you may read the file.") from error
    except CrosscutError as error:
        raise error.at(path.name) from None
    choices = {**reading.choices, "variables": source.variables}
    return Reading(data, {name: value for name, value in choices.items() if value is not None}, reading.offers)


__all__ = ["SUFFIXES", "Reading", "read_survey", "usual_choices"]
