import os
from pathlib import Path

import pytest

import crosscut
from crosscut.examples import SURVEY_FILE, write_example

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(scope="session")
def shared():
    """Real surveys and reference values, which belong to others and so lie beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "reference").is_dir():
        stop = pytest.fail if os.environ.get("CROSSCUT_REQUIRE_SHARED") else pytest.skip
        stop("needs the real surveys and reference values in ../shared")
    return folder


@pytest.fixture(scope="session")
def example_recipe(tmp_path_factory):
    return write_example(tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="session")
def example_file(example_recipe):
    return example_recipe.with_name(SURVEY_FILE)


@pytest.fixture(scope="session")
def example(example_file):
    return crosscut.read(example_file)
