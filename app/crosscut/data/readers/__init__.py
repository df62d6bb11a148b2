"""Survey files in, Datasets out."""

from importlib import import_module
from pathlib import Path

from crosscut_analysis.work import Progress

from ...errors import CrosscutError
from ...words import listed
from ..source import Source
from .reading import Reading

# Each reader is loaded only when it is needed: the libraries behind them take half a second to import.
_READERS = {".sav": "spss", ".zsav": "spss", ".csv": "delimited", ".tsv": "delimited", ".txt": "delimited"}
SUFFIXES = tuple(_READERS)


def read_survey(source: Source, progress: Progress, most_rows: int | None = None) -> Reading:
    """Read a file, or with `most_rows` enough of its start for a preview."""
    path = Path(source.file)
    progress.report(f"Reading {path.name}")
    try:
        if not path.is_file():
            raise CrosscutError(f"There is no such file in {path.absolute().parent}. Check its name and folder.")
        if path.suffix.lower() not in _READERS:
            raise CrosscutError(f"Crosscut cannot read this kind of file. Save it as {listed(SUFFIXES, 20, 'or')}.")
        reader = import_module(f"{__name__}.{_READERS[path.suffix.lower()]}")
        reading: Reading = reader.read(path, source, progress, most_rows)
        if not len(reading.data):
            raise CrosscutError("The file has no rows of data. Export the answers again.")
    except OSError as error:
        raise CrosscutError(f"{path.name}: {error.strerror}. Check that you may read the file.") from error
    except CrosscutError as error:
        raise error.at(path.name) from None
    return reading


__all__ = ["SUFFIXES", "Reading", "read_survey"]
