"""The example: a simulated survey, and a recipe with a finished analysis for each tab."""

from importlib.resources import files
from pathlib import Path

from ..files import replacing

SURVEY_FILE = "simulated-survey.sav"


def write_example(folder: Path) -> Path:
    """Write the survey and its recipe, and give the recipe's path."""
    from .survey import write_survey

    with replacing(folder / SURVEY_FILE) as scratch:
        write_survey(scratch)
    recipe = folder / "example.toml"
    with replacing(recipe) as scratch:
        scratch.write_bytes(files("crosscut_resources").joinpath("example.toml").read_bytes())
    return recipe
