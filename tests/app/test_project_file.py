import json
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import crosscut
from crosscut.cli import main
from crosscut.project import load_recipe
from crosscut.project.archive import DataNotFound, open_project, save_project
from crosscut.project.recipe import files_of, with_files
from crosscut.project.studies import save_study
from crosscut.project.vault import Vault
from crosscut_analysis.work import Progress

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def vault(tmp_path):
    return Vault(tmp_path / "vault")


@pytest.fixture
def project(example_recipe, tmp_path):
    shutil.copytree(example_recipe.parent, tmp_path / "source")
    loaded = load_recipe(tmp_path / "source" / example_recipe.name)
    return replace(loaded, analyses=loaded.analyses[:2], sets={"two & more": ("unions", "climate")})


@pytest.fixture
def saved(project, vault, tmp_path):
    save_project(project, tmp_path / "study.crosscut", vault, Progress())
    return tmp_path / "study.crosscut"


def apart_from_folders(project):
    return with_files(project, lambda file: file.name)


def reopened(path, **options):
    return open_project(path, Vault(path.parent / "second vault"), Progress(), **options)


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, change(content) if member == name else content)


def test_a_project_needs_nothing_else_and_tells_nothing_of_its_machine(project, saved, tmp_path):
    shutil.rmtree(tmp_path / "source")
    opened = reopened(saved)
    assert apart_from_folders(opened.project) == apart_from_folders(project) and not opened.problems
    assert list(crosscut.run(saved)) == [analysis.name for analysis in project.analyses]
    assert tmp_path.name.encode() not in saved.read_bytes()


def test_what_was_read_is_saved_even_if_the_source_has_changed_since(project, vault, tmp_path):
    [source] = files_of(project)
    original = source.read_bytes()
    vault.keep(source, Progress())
    source.write_bytes(b"something else")
    for name, linked in (("whole.crosscut", False), ("linked.crosscut", True)):
        save_project(project, source.parent / name, vault, Progress(), linked)
        assert files_of(reopened(source.parent / name).project)[0].read_bytes() == original
    assert source.read_bytes() == b"something else"


def test_a_link_is_checked_and_can_be_followed_to_a_new_place(project, vault, tmp_path):
    [source], path = files_of(project), tmp_path / "linked.crosscut"
    save_project(project, path, vault, Progress(), linked=True)
    assert path.stat().st_size < 5000 and reopened(path).project == project
    moved = source.rename(tmp_path / "renamed.sav")
    with pytest.raises(DataNotFound, match="was not found"):
        reopened(path)
    source.write_bytes(b"another survey")
    with pytest.raises(DataNotFound, match="is not the file"):
        reopened(path)
    assert files_of(reopened(path, also_try=[moved]).project) == [moved]


def test_a_recipe_saved_from_a_project_gets_its_data(saved, tmp_path):
    vault = Vault(tmp_path / "passing")
    save_study(open_project(saved, vault, Progress()).project, tmp_path / "out" / "study.toml", vault, Progress(), True)
    shutil.rmtree(vault.folder)
    assert files_of(load_recipe(tmp_path / "out" / "study.toml"))[0].is_file()


def test_a_newer_project_opens_as_far_as_it_can(project, saved, tmp_path, capsys):
    rewrite(saved, "manifest.json", lambda text: json.dumps({**json.loads(text), "format": 99}))
    rewrite(saved, "recipe.toml", lambda text: text + b'\n[[analysis]]\nmethod = "telepathy"\n')
    opened = reopened(saved)
    assert opened.project.analyses == project.analyses
    assert "newer Crosscut" in opened.problems[0] and "telepathy" in opened.problems[1]
    assert main(["run", str(saved), "--out", str(tmp_path)]) == 2
    assert "newer Crosscut" in capsys.readouterr().err


def test_a_broken_recipe_leaves_the_data(saved):
    rewrite(saved, "recipe.toml", lambda text: b"[[[" + text)
    opened = reopened(saved)
    assert len(crosscut.read(opened.project.source.file)) == 3000 and "only the data" in opened.problems[0]


def test_a_file_cut_short_leaves_the_recipe(project, saved):
    saved.write_bytes(saved.read_bytes()[:9000])
    with pytest.raises(DataNotFound, match="cut short"):
        reopened(saved)
    assert reopened(saved, also_try=files_of(project)).project == project


@pytest.mark.parametrize("seed", range(40))
def test_damage_anywhere_is_never_silent(project, saved, seed):
    random, raw = np.random.default_rng(seed), bytearray(saved.read_bytes())
    start = random.choice([random.integers(2500), random.integers(len(raw)), len(raw) - random.integers(5, 300)])
    raw[start : start + 4] = random.bytes(4)
    saved.write_bytes(raw)
    try:
        opened = reopened(saved)
    except crosscut.CrosscutError as error:
        assert "study.crosscut" in str(error)
    else:
        assert opened.problems or apart_from_folders(opened.project) == apart_from_folders(project)
        assert files_of(opened.project)[0].read_bytes() == files_of(project)[0].read_bytes()


def test_an_archive_that_unpacks_too_large_is_refused(saved, monkeypatch):
    monkeypatch.setattr("crosscut.project.archive.MOST_UNPACKED_BYTES", 10_000)
    with pytest.raises(crosscut.CrosscutError, match="would unpack"):
        reopened(saved)


def test_killing_a_save_leaves_the_old_or_the_new_project(project, saved, tmp_path):
    script = f"""
import dataclasses, itertools, pathlib
from crosscut.project.archive import open_project, save_project
from crosscut.project.vault import Vault
from crosscut_analysis.work import Progress
path, vault = pathlib.Path({str(saved)!r}), Vault(pathlib.Path({str(tmp_path / "killed")!r}))
project = open_project(path, vault, Progress()).project
for number in itertools.count():
    save_project(dataclasses.replace(project, sets={{str(number): ()}}), path, vault, Progress())
    print(flush=True)
"""
    for pause in (0.001, 0.004, 0.011, 0.023):
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as saver:
            assert saver.stdout.readline()
            time.sleep(pause)
            saver.kill()
        opened = reopened(saved)
        assert not opened.problems and opened.project.analyses == project.analyses
        assert next(iter(opened.project.sets)).isdigit()


def test_format_1_opens_whole():
    """Never rewrite this fixture: it stands for the projects that users have saved."""
    expected = json.loads((FIXTURES / "format-1.json").read_text())
    reports = crosscut.run(FIXTURES / "format-1.crosscut")
    assert list(reports) == list(expected)
    for name, summary in expected.items():
        for key, value in summary.items():
            assert reports[name].summary[key] == pytest.approx(value, rel=1e-6), (name, key)
