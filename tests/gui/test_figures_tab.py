import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from crosscut.project import load_recipe, save_recipe
from driving import LEFT


def drawn(user, tab):
    user.qtbot.waitUntil(lambda: not tab._redraw_soon.isActive())
    user.wait()
    return tab.proof


def test_a_figure_is_composed_edited_and_follows_a_refit(user, qtbot, tmp_path):
    user.click(user.window.welcome.examples["Contrastive"])
    contrastive = user.window.workspace.tab
    user.choose_from_menu(contrastive.outlets.menu, "Add to a new figure")
    tab = user.open_tab("Figures")
    user.pick(tab.shelf.names, "Figure 2")
    user.press("Add…")
    user.click_row(user.dialog.figures, 2)
    user.press("Add")
    user.enter(tab.panel_form.editors["title"].text, "What makes the axes")
    user.pick(tab.page_form.editors["journal"].choices, "Elsevier")
    assert tab.facts.text().startswith("190.0 ×") and tab.facts.text().endswith("text 7 pt")

    label = drawn(user, tab).labels[0]
    start = tab.preview.to_screen.map(QRectF(*label.box).center()).toPoint()
    qtbot.mousePress(tab.preview, LEFT, pos=start)
    qtbot.mouseMove(tab.preview, start + QPoint(0, 40))
    qtbot.mouseRelease(tab.preview, LEFT, pos=start + QPoint(0, 40))
    [moved] = [one for one in drawn(user, tab).labels if (one.block, one.name) == (0, label.name)]
    assert moved.box[1] - label.box[1] == pytest.approx(40 / tab.preview.to_screen.m22(), abs=0.2)

    user.press("Edit entry…")
    user.pick(user.dialog.shape, "Square")
    user.press("Change")
    assert tab.proof.sheet.blocks[0].figure.panels[0].marks[0].shape == "square"
    user.open_tab("Contrastive")
    user.pick(contrastive.form.editors["missing"].choices, "Drop the person")
    user.open_tab("Figures")
    assert f"n = {contrastive.report.summary['n_target']}" in drawn(user, tab).caption
    assert tab.proof.sheet.blocks[0].figure.panels[0].marks[0].shape == "square"

    user.shortcut(QKeySequence("Ctrl+E"))
    user.type(user.dialog.file, str(tmp_path / "figure.pdf"))
    user.press("Export")
    assert (tmp_path / "figure.pdf").exists() and user.dialog is None
    save_recipe(user.session.project, tmp_path / "study.toml")
    assert load_recipe(tmp_path / "study.toml") == user.session.project


def test_a_journals_rules_can_be_edited(user):
    user.click(user.window.welcome.examples["Figures"])
    tab = user.window.workspace.tab
    user.press("Edit the journal's rules…")
    user.type(user.dialog.form.editors["widths_mm"].text, "89, 180")
    user.dialog.form.editors["widths_mm"].text.editingFinished.emit()
    user.press("Save")
    assert user.session.project.journals == {"nature": {"widths_mm": [89, 180]}}
    assert drawn(user, tab).size[0] == pytest.approx(180 / 25.4 * 72)


def test_figures_tables_and_text_reach_the_clipboard(user):
    user.click(user.window.welcome.examples["Contrastive"])
    tab, clipboard = user.window.workspace.tab, QApplication.clipboard()
    user.press("Copy")
    assert clipboard.image().width() == round(140 / 25.4 * 300)
    user.click_tab(tab.results.tables, "Axes")
    user.press("Copy table")
    assert "<table>" in clipboard.mimeData().html() and clipboard.text().startswith("Axis\tEigenvalue")
    user.choose_from_menu(tab.outlets.menu, "Caption and methods text…")
    user.press("Copy all")
    assert "@article{fujiwara2023" in clipboard.text()
    clipboard.clear()
