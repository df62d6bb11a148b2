import json
import subprocess
import sys

import pandas as pd
import pytest

import crosscut
from crosscut.cli import main
from crosscut.examples.trials import SETTINGS


@pytest.mark.parametrize("recipe", ["ess_brexit", "utas_ldp"])
def test_the_shared_recipes_run(shared, tmp_path, recipe):
    path = shared / "recipes" / f"{recipe}.toml"
    assert main(["run", str(path), "--out", str(tmp_path)]) == 0
    for name, report in crosscut.run(path).items():
        summary = json.loads((tmp_path / name / "summary.json").read_text())
        assert {key: summary[key] for key in report.summary} == report.summary
        assert {file.stem for file in (tmp_path / name).glob("*.pdf")} == set(report.figures)
        assert {file.stem for file in (tmp_path / name).glob("*.csv")} == set(report.tables)


def test_the_example_runs(example_recipe, tmp_path):
    assert main(["run", str(example_recipe), "--out", str(tmp_path), "--figures", "svg"]) == 0
    name, report = next(iter(crosscut.run(example_recipe).items()))
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / name / "rows.csv"), report.tables["rows"])
    assert (tmp_path / name / "map.svg").exists()


def test_describe(example_file, capsys):
    assert main(["describe", str(example_file), "--json"]) == 0
    party = json.loads(capsys.readouterr().out)["variables"][0]
    assert (party["name"], party["kind"], party["valid"] + party["missing"]) == ("party", "nominal", 3000)
    assert {"value": 88, "label": "Don't know", "missing": True}.items() <= party["values"][-1].items()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[data", "not valid TOML"),
        ("[date]", "Did you mean “data”"),
        ("[data]\nfile = 'nowhere.sav'", "nowhere.sav: There is no such file"),
        ("DATA\nwieght = 'w'", "[data]: There is no setting “wieght”"),
        ("DATA\nweight = 'wieght'", "Did you mean “weight”"),
        ("DATA\n[step]\nkind = 'filter'", "double brackets"),
        ("DATA\n[[step]]\nkind = 'filter'\nwhere = 'agee > 3'", "Step 1 (filter): There is no variable “agee”"),
        ("DATA\n[[analysis]]\nmethod = 'cmac'", "analysis 1: There is no method “cmac”"),
        ("DATA\n[[analysis]]\nmethod = 'cmca'\nname = '../up'", "cannot name a folder"),
        ("DATA\n[[analysis]]\nmethod = 'cmca'\nname = 'a'", "Analysis “a”: The setting “target” is needed"),
    ],
)
def test_a_bad_recipe_ends_with_status_2(example_file, tmp_path, capsys, text, words):
    (tmp_path / "study.toml").write_text(text.replace("DATA", f"[data]\nfile = '{example_file}'"))
    assert main(["run", str(tmp_path / "study.toml"), "--out", str(tmp_path / "out")]) == 2
    complaint = capsys.readouterr().err
    assert "study.toml" in complaint and words in complaint


def test_a_plain_script_can_read_without_a_main_guard_or_qt(example_file, tmp_path):
    script = f"import crosscut, sys\nprint(len(crosscut.read({str(example_file)!r})), 'PySide6' in sys.modules)"
    (tmp_path / "script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True).split() == ["3000", "False"]


def test_the_self_test_passes_and_can_fail(capsys, monkeypatch):
    monkeypatch.setitem(SETTINGS, "ca", {"variables": ["nothing"]})
    assert main(["self-test"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[:3] for line in lines if not line.endswith(" ok")] == [["run", "ca", "FAILED:"]] and len(
        lines
    ) > 40


def test_output_that_nobody_reads_is_no_error(example_file):
    command = [sys.executable, "-u", "-m", "crosscut.cli", "describe", example_file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
