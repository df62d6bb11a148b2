import shutil
import zipfile

import pytest
from PySide6.QtGui import QKeySequence

import crosscut
from crosscut_gui.desks import leftovers
from crosscut_gui.window import Window
from driving import User


@pytest.fixture
def survey(user, example_file, tmp_path):
    """A survey that has been imported, and recoded but not saved."""
    path = shutil.copy(example_file, tmp_path / "survey.sav")
    user.import_file(path)
    user.select_variables(["left_right"])
    user.press("Recode…")
    user.press("Pool 0–10 into 5")
    user.press("Recode")
    return path


def test_closing_asks_first_and_the_saved_project_reopens_without_its_source(user, survey, qtbot, tmp_path):
    steps = user.session.project.steps
    qtbot.waitUntil(user.window.documents.autosave.file.exists)
    survey.unlink()
    user.window.close()
    user.press("Cancel")
    assert user.window.isVisible()
    user.window.close()
    user.press("Save")
    user.type(user.dialog.file, str(tmp_path / "study.crosscut"))
    user.press("Save")
    assert not user.window.isVisible() and not list(tmp_path.glob("own/**/*.sav"))

    again = User(qtbot, Window())
    again.window.show()
    again.wait()
    again.press("study.crosscut")
    assert again.session.project.steps == steps and again.session.data["left_right"].scale == [1, 2, 3, 4, 5]
    again.window.close()


def test_unsaved_work_survives_a_crash(user, survey, qtbot):
    documents, steps = user.window.documents, user.session.project.steps
    qtbot.waitUntil(documents.autosave.file.exists)
    assert leftovers() == []
    documents.autosave.stop()
    documents._desk.release()  # as when its process dies
    documents.autosave = None
    survey.unlink()

    again = User(qtbot, Window())
    again.window.show()
    again.wait()
    again.press("Recover")
    assert again.session.project.steps == steps and again.session.is_modified
    again.window.close()
    again.press("Discard")
    assert leftovers() == []


def test_a_linked_project_holds_no_data_and_asks_where_they_went(user, survey, tmp_path, monkeypatch):
    user.shortcut(QKeySequence.StandardKey.Save)
    user.press("Include the survey data")
    user.type(user.dialog.file, str(tmp_path / "linked.crosscut"))
    user.press("Save")
    assert zipfile.ZipFile(tmp_path / "linked.crosscut").namelist() == ["manifest.json", "recipe.toml"]
    moved = survey.rename(tmp_path / "moved.sav")
    monkeypatch.setattr("crosscut_gui.documents.QFileDialog.getOpenFileName", lambda *_: (str(moved), ""))
    user.drop(tmp_path / "linked.crosscut")
    user.press("Find it…")
    assert user.session.project.source.file == str(moved)


def test_a_failed_save_says_so_and_the_work_stays_unsaved(user, survey):
    user.shortcut(QKeySequence.StandardKey.Save)
    user.type(user.dialog.file, str(survey / "inside-a-file.crosscut"))
    user.press("Save")
    assert "Could not write" in user.dialog.text() and user.session.is_modified


def test_recoded_data_are_exported_but_never_over_the_source(user, survey, tmp_path):
    original = survey.read_bytes()
    user.shortcut("Ctrl+Shift+E")
    user.type(user.dialog.file, str(survey))
    user.press("Replace")
    assert "never overwritten" in user.dialog.remark.text()
    user.type(user.dialog.file, str(tmp_path / "recoded.sav"))
    user.press("Export")
    assert crosscut.read(tmp_path / "recoded.sav")["left_right"].labels[5] == "9–10 Right"
    assert survey.read_bytes() == original


def test_a_recipe_with_a_failing_step_still_opens(user, example_file, tmp_path):
    recipe = f"[data]\nfile = '{example_file}'\n[[step]]\nkind = 'filter'\nwhere = 'agee > 1'"
    (tmp_path / "study.toml").write_text(recipe)
    user.drop(tmp_path / "study.toml")
    assert len(user.session.project.steps) == 1 and "agee" in str(user.session.problem)
