"""Datasets out, with labels and missing codes where the format has them."""

from importlib import import_module
from pathlib import Path

from crosscut_analysis.work import Progress

from ...errors import Notice, unknown
from ...files import replacing
from ..dataset import Dataset

_WRITERS = {"sav": "spss", "dta": "stata", "csv": "delimited", "xlsx": "excel"}
DATA_FORMATS = tuple(_WRITERS)


def write_survey(data: Dataset, path: Path, progress: Progress) -> list[Notice]:
    """Write the file, and say what its format made us change."""
    form = path.suffix.lower().removeprefix(".")
    if form not in _WRITERS:
        raise unknown("data format", form, DATA_FORMATS)
    progress.report(f"Writing {path.name}")
    with replacing(path) as scratch:
        notices: list[Notice] = import_module(f"{__name__}.{_WRITERS[form]}").write(data, scratch, progress)
        progress.check()
    return notices
