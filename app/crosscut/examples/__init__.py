"""The example: a simulated survey, and a recipe with a finished analysis for each tab."""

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
    recipe = folder / "example.toml"
    with replacing(recipe) as scratch:
        scratch.write_bytes(files("crosscut_resources").joinpath("example.toml").read_bytes())
    return recipe


def write_simulated(folder: Path, data: Dataset, simulation: Analysis) -> Path:
    """Write the simulator's answers, and a recipe that keeps its settings and begins to analyse them."""
    file = folder / "simulated-answers.sav"
    write_survey(data, file, Progress())
    pca = Analysis(
        "PCA of the simulated answers", "pca", {"variables": list(data.variables)[:-1]}, {"colour_by": "true_position"}
    )
    save_recipe(Project(Source(file=str(file)), analyses=(simulation, pca)), folder / "simulated.toml")
    return folder / "simulated.toml"
