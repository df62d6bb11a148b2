"""Crosscut from Python."""

from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crosscut_analysis.work import Progress

from .data.dataset import Dataset
from .data.source import Source
from .data.steps import parse_step
from .engine import Engine
from .errors import CrosscutError
from .project import Analysis, Project, load_recipe
from .report import Report

if TYPE_CHECKING:
    import pandas as pd


def read(file: str | PathLike[str], *, steps: Any = (), **choices: Any) -> Dataset:
    """Read a survey file. `choices` are those of a recipe's [data] table, and `steps` its steps, as dicts."""
    source = Source.parse({"file": fspath(file), **choices})
    return Engine().dataset(Project(source, tuple(map(parse_step, steps))), Progress())


def analyze(data: "Dataset | pd.DataFrame", method: str, *, view: Any = None, **settings: Any) -> Report:
    """Run one method. `settings` are those of a recipe's [[analysis]] table, and `view` its view options, as a dict."""
    if not isinstance(data, Dataset):
        from .data.frames import from_frame

        data = from_frame(data)
    return Engine().analyze(data, Analysis(method, method, settings, view or {}), Progress())


def run(recipe: str | PathLike[str]) -> dict[str, Report]:
    """Run every analysis of a recipe, and give their reports by name."""
    path = Path(recipe)
    project = load_recipe(path)
    try:
        return Engine().run(project, Progress())
    except CrosscutError as error:
        raise error.at(path.name) from None
