"""The manual's examples run, in a folder that holds the example survey."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import crosscut
from crosscut.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    ]


@pytest.fixture
def folder(example_recipe, example_file, tmp_path, monkeypatch):
    for file in (example_recipe, example_file):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("block", examples("toml"))
def test_a_recipe_runs(block, folder, example_recipe):
    """A fragment goes at the end of the example's recipe."""
    if "round_b.sav" in block:
        shutil.copy("simulated-survey.sav", "round_b.sav")
    recipe = folder / "manual.toml"
    recipe.write_text(block if "[data]" in block else f"{example_recipe.read_text('utf-8')}\n{block}", "utf-8")
    figures = [] if "[[figure]]" in block else ["--figures", ""]
    assert main(["run", str(recipe), "--out", "out", *figures]) == 0
    for name in re.findall(r'^name = "(.*)"', block, re.MULTILINE):
        assert any((folder / "out" / name).iterdir())


@pytest.mark.parametrize("block", examples("python"))
def test_python_runs(block, folder):
    names = {}
    exec(block, names)
    assert any(isinstance(value, crosscut.Report) for value in names.values())


@pytest.mark.parametrize("block", examples("sh"))
def test_commands_run(block, folder):
    for program, *arguments in map(shlex.split, block.splitlines()):
        assert (program, main(arguments)) == ("crosscut-cli", 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / file).exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", (page.parent / file).read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
