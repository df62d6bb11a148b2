import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel

import crosscut
from crosscut.examples.trials import SETTINGS
from crosscut.methods import METHODS
from crosscut.project import Analysis, save_recipe
from crosscut_gui.mishaps import log_file
from crosscut_gui.plots.painting import ink
from driving import LEFT


@pytest.fixture
def tab(user):
    user.click(user.window.welcome.examples["Contrastive"])
    return user.window.workspace.tab


def test_the_example_opens_on_a_result_marked_as_simulated(user, tab):
    assert tab.report.summary["n_target"] > 500
    assert tab.stage.veil.isHidden()
    assert any("Simulated" in label.text() and label.isVisible() for label in user.window.findChildren(QLabel))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_form_and_draws_every_part(user, example_file, method):
    user.import_file(example_file)
    user.session.edit("Add", user.session.project.with_analysis(Analysis("one", method, SETTINGS[method])))
    tab = user.open_tab(METHODS[method].tab)
    assert set(tab.form.editors) == set(METHODS[method].settings.model_fields)
    for place in range(tab.results.figures.count()):
        tab.results.figures.setCurrentIndex(place)
        user.wait()
        assert tab.results.canvas.figure is tab.report.figures[tab.results.figures.current]
        assert len(set(bytes(tab.results.canvas.grab().toImage().constBits()))) > 20
    user.press("Show tables")
    for place in range(tab.results.tables.count()):
        tab.results.tables.setCurrentIndex(place)
        user.wait()
        assert tab.results.table.cells.rows == len(tab.report.tables[tab.results.tables.current])
        tab.results.table.grab()


def test_a_point_is_painted_where_it_belongs_and_tells_who_it_is(user, tab):
    user.choose_variable(tab.view_form.editors["colour_by"], "planted_wing")
    assert [key.text.split(" (")[0] for key in tab.legend.keys[1:4]] == ["Closed wing", "Open wing", "Homeland Party"]
    rows = tab.report.tables["rows"]
    outermost = rows.loc[rows.dim1.idxmax()]
    canvas = tab.results.canvas
    place = canvas.plots[0].vb.mapViewToScene(QPointF(outermost.dim1, outermost.dim2))
    text = canvas.plots[0].marks.describe(place)
    assert f"Row {outermost.row} " in text and "Open wing" in text
    painted = canvas.grab().toImage().pixelColor(canvas.mapFromScene(place))
    assert painted.hue() == pytest.approx(ink(tab.legend.keys[2].colour).hue(), abs=4)


def test_the_map_never_flips_under_the_slider_and_the_recipe_keeps_the_picture(user, tab, qtbot, tmp_path):
    slider, frames = tab.results.alpha_bar.slider, [tab.report]
    tab.runner.finished.connect(lambda outcome: frames.append(outcome.report))
    start = round(8 + (slider.width() - 16) * (slider.value() + 100) / 400)
    qtbot.mousePress(slider, LEFT, pos=QPoint(start, slider.height() // 2))
    for x in range(start - 6, -7, -6):
        qtbot.mouseMove(slider, QPoint(x, slider.height() // 2))
        user.wait()
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(0, slider.height() // 2))
    user.wait()

    assert len(frames) > 20 and frames[-1].summary["alpha"] == 0
    axes = np.array([frame.axes for frame in frames])
    assert ((axes[1:] * axes[:-1]).sum(axis=1) >= 0).all()
    save_recipe(user.session.project, tmp_path / "study.toml")
    assert (
        crosscut.run(tmp_path / "study.toml")[tab.shelf.current.name].tables["rows"].equals(tab.report.tables["rows"])
    )
    user.shortcut(QKeySequence.StandardKey.Undo)
    assert not user.session.is_modified


def test_alpha_can_be_clicked_typed_or_left_to_a_rule(user, tab, qtbot):
    strip, editor = tab.results.alpha_bar.strip, tab.form.editors["alpha"]
    qtbot.mouseClick(strip.viewport(), LEFT, pos=strip.mapFromScene(strip.plots[2].sceneBoundingRect().center()))
    user.wait()
    assert tab.report.summary["alpha"] == 1
    user.enter(editor.spin, "1.6")
    assert tab.report.summary["alpha"] == 1.6
    user.pick(editor.choices, "The paper's rule")
    assert tab.report.summary["alpha_rule"] == "auto"


def test_flipping_and_changing_the_method(user, tab):
    before = tab.report.tables["rows"]
    user.press("↔")
    assert tab.report.tables["rows"].dim1.tolist() == pytest.approx((-before.dim1).tolist())
    user.pick(tab.methods, "Contrastive PCA")
    assert "loading1" in tab.report.tables["variables"]


def test_a_recode_reaches_the_result_and_undo_takes_it_back(user, tab):
    before = tab.report.summary
    user.select_variables(["refugees", "unions"])
    user.press("Missing…")
    user.click_row(user.dialog.table, 4)
    user.press("Treat as missing")
    after = user.open_tab("Contrastive").report.summary
    user.shortcut(QKeySequence.StandardKey.Undo)
    assert tab.report.summary == before != after
    user.shortcut(QKeySequence.StandardKey.Redo)
    assert tab.report.summary == after


def test_bad_settings_replace_the_result_and_offer_a_cure(user, tab):
    user.choose_variables(tab.form.editors["variables"], ["unions", "climate", "party"])
    assert "party is constant" in tab.stage.text.text()
    assert tab.report is None and not tab.results.isVisible()
    user.press("Remove it")
    assert tab.report.tables["variables"].variable.tolist() == ["unions", "climate"]


def test_a_slow_fit_looks_stale_and_can_be_cancelled(user, tab, qtbot, monkeypatch):
    stopped = threading.Event()

    def endless(groups, whole, dimensions, seed, progress):
        try:
            while True:
                progress.report("Choosing α", 0.5)
                stopped.wait(0.005)
        finally:
            stopped.set()

    with monkeypatch.context() as patch:
        patch.setattr("crosscut.methods.contrastive.fit.held_out_alpha", endless)
        qtbot.keyClick(tab.form.editors["missing"].choices, Qt.Key.Key_Down)
        qtbot.waitUntil(lambda: tab.stage.veil.isVisible() and user.window.activity.bar.value() == 50)
        assert tab.report is None and not tab.outlets.export.isEnabled()
        user.press("Cancel")
        assert stopped.wait(5)
    user.press("Run again")
    assert tab.stage.veil.isHidden() and tab.report


def test_an_unexpected_error_is_shown_and_logged_and_costs_no_work(user, tab, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("crosscut.methods.contrastive.fit.draw_sample", lambda *_, **__: 1 / 0)
        user.pick(tab.form.editors["missing"].choices, "Drop the person")
    assert "ZeroDivisionError" in tab.stage.text.text()
    assert "Traceback" in log_file().read_text("utf-8")
    user.shortcut(QKeySequence.StandardKey.Undo)
    assert tab.report and len(user.session.project.steps) >= 1


def test_a_file_that_cannot_be_read_leaves_the_open_project_alone(user, tab, tmp_path):
    (tmp_path / "broken.sav").write_bytes(b"$FL2" + bytes(50))
    user.drop(tmp_path / "broken.sav")
    assert "damaged" in user.dialog.remark.text() and not user.dialog.ok.isEnabled()
    user.press("Cancel")
    assert tab.report
