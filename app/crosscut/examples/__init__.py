"""The examples: surveys, and recipes with finished analyses."""

from importlib.resources import files
from pathlib import Path

from crosscut_analysis.work import Progress

from ..data.dataset import Dataset
from ..data.source import Source
from ..data.writers import write_survey
from ..files import replacing
from ..project import Analysis, Project, save_recipe

SURVEY_FILE = "simulated-survey.sav"


def write_example(folder: Path) -> Path:
    """Write the survey and its recipe, and give the recipe's path."""
    from . import survey

    with replacing(folder / SURVEY_FILE) as scratch:
        survey.write_survey(scratch)
    return _copied(folder, "example.toml")


def write_election_study(folder: Path) -> Path:
    """Write an extract of a real survey and its recipe, and give the recipe's path."""
    _copied(folder, "anes/anes1996.sav")
    return _copied(folder, "anes/anes1996.toml")


def _copied(folder: Path, resource: str) -> Path:
    with replacing(folder / Path(resource).name) as scratch:
        scratch.write_bytes(files("crosscut_resources").joinpath(resource).read_bytes())
    return folder / Path(resource).name


def write_simulated(folder: Path, data: Dataset, simulation: Analysis) -> Path:
    """Write the simulator's answers, and a recipe that keeps its settings and begins to analyse them."""
    file = folder / "simulated-answers.sav"
    write_survey(data, file, Progress())
    pca = Analysis(
        "PCA of the simulated answers", "pca", {"variables": list(data.variables)[:-1]}, {"colour_by": "true_position"}
    )
    save_recipe(Project(Source(file=str(file)), analyses=(simulation, pca)), folder / "simulated.toml")
    return folder / "simulated.toml"
