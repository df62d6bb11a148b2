import json
import os
import shutil
import subprocess
import sys

import docx
import pytest

import crosscut
from crosscut.cli import main

RECIPE = """
[data]
file = "survey.sav"
weight = "weight"

[[step]]
kind = "recode"
variables = ["europe_union"]
map = { "0..3" = 1, "4..6" = 2, "7..10" = 3 }

[[step]]
kind = "reverse"
variables = ["climate"]

[[step]]
kind = "filter"
where = "age >= 21"

[[analysis]]
name = "union"
method = "cmca"
target = "party == 1"
background = "party == 2"
variables = ["europe_union", "refugees", "unions"]
alpha = 2
seed = 7

[[figure]]
name = "Figure 1"
journal = "nature"
panels = [{ analysis = "union", figure = "categories", labels = { "refugees: Agree" = [30, 20] } }]
"""


@pytest.fixture(scope="module")
def study(example_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    shutil.copy(example_file, folder / "survey.sav")
    (folder / "study.toml").write_text(RECIPE)
    assert main(["replicate", str(folder / "study.toml"), "--out", str(folder / "made")]) == 0
    return folder


@pytest.fixture
def moved(study, tmp_path):
    return shutil.copytree(study / "made", tmp_path / "elsewhere" / "folder")


def test_it_holds_no_respondent_and_no_path(study):
    files = [file for file in (study / "made").rglob("*") if file.is_file()]
    assert {"recipe.toml", "rerun.py", "codebook.csv", "categories.csv", "figure.pdf", "references.bib"} <= {
        one.name for one in files
    }
    assert not {"survey.sav", "rows.csv"} & {file.name for file in files}
    assert not [file.name for file in files if study.name.encode() in file.read_bytes()]


def test_moved_elsewhere_it_reproduces_its_numbers_and_its_dragged_labels(study, moved):
    shutil.copy(study / "survey.sav", moved / "renamed.dat")
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    assert subprocess.check_output([sys.executable, moved / "rerun.py"], env=bare, text=True) == "The numbers agree.\n"
    first, again = (moved / folder / "Figure 1" / "figure.pdf" for folder in ("results", "rerun"))
    assert first.read_bytes() == again.read_bytes()
    recipe = moved / "recipe.toml"
    recipe.write_text(recipe.read_text("utf-8").replace("30.0", "-30.0"), "utf-8")
    assert crosscut.verify(moved, out=moved / "rerun").agrees and first.read_bytes() != again.read_bytes()


def test_changed_numbers_and_other_data_are_noticed(study, moved, capsys):
    (moved / "survey.sav").write_bytes((study / "survey.sav").read_bytes()[:-1] + b"x")
    assert main(["verify", str(moved)]) == 2 and "checksum of survey.sav" in capsys.readouterr().err
    (moved / "recipe.toml").write_text((moved / "recipe.toml").read_text("utf-8").replace("21", "22"), "utf-8")
    assert main(["verify", str(moved), "--data", str(study)]) == 1 and "union: rows" in capsys.readouterr().out


def test_an_old_folder_is_never_added_to(study):
    with pytest.raises(crosscut.CrosscutError, match="not an empty folder"):
        crosscut.replicate(study / "study.toml", study / "made")


def test_the_methods_text_says_what_was_run(study):
    summary = json.loads((study / "made/results/union/summary.json").read_text())
    text = (study / "made/results/union/methods.txt").read_text("utf-8").partition("\n")[0]
    for words in (
        "Fujiwara and Liu 2023",
        "recode europe_union",
        "age >= 21",
        "weighted by weight",
        "α = 2",
        "seed 7",
        "We depart",
    ):
        assert words in text
    assert f"{summary['n_target']} as the target (Conservative Union)" in text and "climate" not in text


def test_one_report_of_the_project(study, tmp_path):
    for form in ("docx", "html"):
        assert main(["report", str(study / "study.toml"), str(tmp_path / f"report.{form}")]) == 0
    document, page = docx.Document(tmp_path / "report.docx"), (tmp_path / "report.html").read_text("utf-8")
    assert len(document.inline_shapes) == page.count("<img") == 5 and len(document.tables) == page.count("<table") == 4
    assert "age &gt;= 21" in page
