"""Crosscut from Python."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np

from crosscut_analysis.work import Progress

from .data.dataset import Dataset
from .data.source import Source
from .data.steps import parse_step
from .engine import Engine
from .errors import CrosscutError, Notice
from .methods import method_named
from .project import Analysis, Project
from .project.studies import is_study, open_study
from .project.vault import Vault
from .report import Report

if TYPE_CHECKING:
    import pandas as pd


def read(file: str | PathLike[str], *, steps: Any = (), **choices: Any) -> Dataset:
    """Read a survey file. `choices` are those of a recipe's [data] table, and `steps` its steps, as dicts."""
    source = Source.parse({"file": fspath(file), **choices})
    return Engine().dataset(Project(source, tuple(map(parse_step, steps))), Progress())


def analyze(data: "Dataset | pd.DataFrame | None", method: str, *, view: Any = None, **settings: Any) -> Report:
    """Run one method. `settings` are those of a recipe's [[analysis]] table, and `view` its view options, as a dict.

    The methods that simulate take None for the data.
    """
    if data is None and not method_named(method).needs_data:
        data = Dataset({}, np.empty(0, int))
    elif not isinstance(data, Dataset):
        from .data.frames import from_frame

        data = from_frame(data)
    return Engine().analyze(data, Analysis(method, method, settings, view or {}), Progress())


def run(study: str | PathLike[str]) -> dict[str, Report]:
    """Run every analysis of a recipe or a project, and give their reports by name."""
    with _opened(Path(study)) as project:
        return Engine().run(project, Progress())


def convert(file: str | PathLike[str], out: str | PathLike[str]) -> list[Notice]:
    """Write a survey, or a study's recoded data, as .sav, .dta, .csv or .xlsx. Gives what the format changed."""
    with _opened(Path(file)) if is_study(Path(file)) else nullcontext(Project(Source(file=fspath(file)))) as project:
        return Engine().export_data(project, Path(out), Progress())


@contextmanager
def _opened(path: Path) -> Iterator[Project]:
    """Nobody is there to judge a study that opens only in part, so that is an error."""
    with TemporaryDirectory() as folder:
        opened = open_study(path, Vault(Path(folder)), Progress())
        try:
            if opened.problems:
                raise CrosscutError(" ".join([*opened.problems, "The window can open what is intact."]))
            yield opened.project
        except CrosscutError as error:
            raise error.at(path.name) from None
