"""Crosscut from Python."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
from .export import replication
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
    with opened(Path(study)) as (project, _):
        return Engine().run(project, Progress())


def convert(file: str | PathLike[str], out: str | PathLike[str]) -> list[Notice]:
    """Write a survey, or a study's recoded data, as .sav, .dta, .csv or .xlsx. Gives what the format changed."""
    if not is_study(Path(file)):
        return Engine().export_data(Project(Source(file=fspath(file))), Path(out), Progress())
    with opened(Path(file)) as (project, _):
        return Engine().export_data(project, Path(out), Progress())


def write_report(study: str | PathLike[str], out: str | PathLike[str]) -> None:
    """Write one .docx or .html report of a recipe or a project."""
    from .export.dossier import save_dossier

    with opened(Path(study)) as (project, _):
        save_dossier(project, Engine().reports(project, Progress()), Path(out), Progress())


def replicate(study: str | PathLike[str], folder: str | PathLike[str], with_data: bool = False) -> list[str]:
    """Write a replication folder. Gives whatever fell short in its figures."""
    with opened(Path(study)) as (project, vault):
        return replication.save_replication(project, Path(folder), Engine(), vault, Progress(), with_data)


def verify(
    folder: str | PathLike[str],
    data: Iterable[str | PathLike[str]] | str | PathLike[str] = (),
    out: str | PathLike[str] | None = None,
) -> replication.Verification:
    """Rerun a replication folder. `data` are the survey files, or folders that hold them."""
    places = [Path(data)] if isinstance(data, str | PathLike) else list(map(Path, data))
    return replication.verify(Path(folder), places, Path(out) if out else None, Progress())


@contextmanager
def opened(path: Path) -> Iterator[tuple[Project, Vault]]:
    """Nobody is there to judge a study that opens only in part, so that is an error."""
    with TemporaryDirectory() as folder:
        study = open_study(path, vault := Vault(Path(folder)), Progress())
        try:
            if study.problems:
                raise CrosscutError(" ".join([*study.problems, "The window can open what is intact."]))
            yield study.project, vault
        except CrosscutError as error:
            raise error.at(path.name) from None
