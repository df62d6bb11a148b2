"""Rough treatment: no crash, no wrong or stale result, and no lost work."""

import errno
import os
import random
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from crosscut.engine import Engine
from crosscut.methods import METHODS
from crosscut.project.studies import open_study
from crosscut.project.vault import Vault
from crosscut_analysis.work import Progress
from crosscut_gui.mishaps import log_file
from crosscut_gui.places import remember_folder
from crosscut_gui.workbench.tab import AnalysisTab
from driving import LEFT

PROJECT = Path(__file__).parents[1] / "fixtures" / "format-1.crosscut"
SEEDS = range(int(os.environ.get("CROSSCUT_ROUGH_RUNS", 2)))
TEXTS = ["", "age", "1", "-3, 2", "party == 1", "<b>&=$", "x y", "999999", "trust"]
CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QDoubleSpinBox, QLineEdit, QSlider, QTabBar)


@pytest.fixture
def tab(user, tmp_path):
    user.drop(shutil.copy(PROJECT, tmp_path))
    return user.window.workspace.tab


def assert_fresh(user):
    """What is on show is what a new engine makes of the project."""
    user.wait()
    tab = user.window.workspace.tab
    if isinstance(tab, AnalysisTab) and tab.stage.veil.isHidden():
        engine = Engine()
        fresh = engine.analyze(engine.dataset(user.session.project, Progress()), tab.shelf.current, Progress())
        assert (tab.report.summary, tab.headline.text()) == (fresh.summary, fresh.headline)
    assert not log_file().exists(), log_file().read_text("utf-8")


def use(user, control, chance):
    qtbot, place = user.qtbot, QPoint(chance.randrange(control.width()), chance.randrange(control.height()))
    if isinstance(control, QAbstractButton) and getattr(control, "menu", lambda: None)():
        control.menu().aboutToShow.emit()
        chance.choice(control.menu().actions()).trigger()
    elif isinstance(control, QAbstractButton):
        qtbot.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
    elif isinstance(control, QComboBox | QDoubleSpinBox):
        qtbot.keyClick(control, chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
    elif isinstance(control, QLineEdit):
        user.type(control, chance.choice(TEXTS))
        control.editingFinished.emit()
    elif isinstance(control, QSlider):
        control.setSliderDown(True)
        for _ in range(12):
            control.setValue(chance.randint(control.minimum(), control.maximum()))
            qtbot.wait(2)
        control.setSliderDown(False)
    else:
        qtbot.mouseClick(control.viewport() if isinstance(control, QAbstractItemView) else control, LEFT, pos=place)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_actions(user, tab, tmp_path, monkeypatch, seed):
    for dialog, question in ((QFileDialog, "getOpenFileName"), (QFileDialog, "getSaveFileName")):
        monkeypatch.setattr(dialog, question, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QColorDialog, "getColor", lambda **_: QColorDialog().selectedColor())
    chance, window = random.Random(seed), user.window
    remember_folder(tmp_path)
    for step in range(1, 121):
        dialog, roll = user.dialog, chance.random()
        if dialog and roll < 0.3:
            dialog.accept() if roll < 0.22 and hasattr(dialog, "ok") and dialog.ok.isEnabled() else dialog.reject()
        elif not dialog and roll < 0.12:
            window.workspace.setCurrentIndex(chance.randrange(window.workspace.count()))
        elif not dialog and roll < 0.2:
            chance.choice(
                [window.undo.trigger, window.undo.trigger, window.redo.trigger, window.activity.cancel.click]
            )()
        else:
            shown = [one for one in (dialog or window.workspace.tab).findChildren(QWidget) if isinstance(one, CONTROLS)]
            usable = [one for one in shown if one.isVisible() and one.isEnabled() and not one.size().isEmpty()]
            use(user, chance.choice([one for one in usable if getattr(one, "text", str)() != "Open as data"]), chance)
        user.qtbot.wait(chance.choice([1, 1, 30]))
        if step % 30 == 0:
            assert_fresh(user)
    while user.dialog:
        user.dialog.reject()
    user.wait()
    project = user.session.project
    window.documents.save()
    assert_fresh(user)
    saved = open_study(tmp_path / PROJECT.name, Vault(tmp_path / "vault"), Progress())
    assert not saved.problems and not user.session.is_modified
    assert (saved.project.steps, saved.project.analyses, saved.project.figures) == (
        project.steps,
        project.analyses,
        project.figures,
    )
    QApplication.clipboard().clear()


def test_a_drop_during_a_fit_asks_before_any_work_is_lost(user, tab, example_file):
    user.click(tab._checks.itemAt(0).widget(), wait=False)
    user.import_file(example_file)
    user.press("Cancel")
    assert tab.report.summary["permutation_p"] and len(user.session.data) == 400


def test_closing_during_a_job(user, tab):
    user.click(tab._checks.itemAt(0).widget(), wait=False)
    user.window.close()
    [discard] = [one for one in user.dialog.buttons() if one.text() == "Discard"]
    user.click(discard)
    assert not user.window.isVisible() and not log_file().exists()


def test_dropping_a_variable_in_use_withdraws_the_result_until_it_is_undone(user, tab):
    before = tab.report.summary
    user.select_variables(["unions"])
    user.choose_from_menu(user.window.workspace.tab.more.menu(), "Drop…")
    user.press("Drop")
    user.open_tab("Contrastive")
    assert tab.report is None and "no variable “unions”" in tab.stage.text.text() and not tab.outlets.isEnabled()
    user.shortcut(QKeySequence.StandardKey.Undo)
    assert tab.report.summary == before


def test_a_full_disk_leaves_the_saved_project_whole_and_the_work_open(user, tab, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user.pick(tab.form.editors["missing"].choices, "Drop the person")
    monkeypatch.setattr("crosscut.files.os.fsync", full)
    user.shortcut(QKeySequence.StandardKey.Save)
    assert "No space left" in user.dialog.text() and user.session.is_modified
    assert [file.read_bytes() for file in tmp_path.glob("*.crosscut")] == [PROJECT.read_bytes()]


@pytest.mark.parametrize("value", ["'x'", "-1.5", "[[1], 'a']", "{ a = 1 }", "true", "1e300"])
def test_a_recipe_with_nonsense_in_every_setting_opens_and_says_so(user, example_file, tmp_path, value):
    tables = [f"[data]\nfile = '{example_file}'"]
    for name in ("mca", "cmca", "isca", "mixture", "simulation"):
        settings, view = (
            "\n".join(f"{one} = {value}" for one in model.model_fields)
            for model in (METHODS[name].settings, METHODS[name].view)
        )
        tables.append(f"[[analysis]]\nmethod = '{name}'\n{settings}\n[analysis.view]\n{view}")
    (tmp_path / "odd.toml").write_text("\n".join(tables))
    user.drop(tmp_path / "odd.toml")
    for name in ("Scaling", "Contrastive", "ISCA", "Mixture", "Unfolding"):
        assert "cannot be" in user.open_tab(name).stage.text.text()
    assert not log_file().exists()
