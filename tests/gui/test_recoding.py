import numpy as np
import pandas as pd
import pyreadstat
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from driving import LEFT


@pytest.fixture
def tab(user, example_file):
    user.import_file(example_file)
    return user.open_tab("Data")


def from_menu(user, button, text):
    button.menu().aboutToShow.emit()
    [action] = [one for one in button.menu().actions() if one.text() == text]
    action.trigger()
    user.wait()


def drag(user, table, start, end):
    ends = [table.visualRect(table.model().index(row, 1)).center() for row in (start, end)]
    user.qtbot.mousePress(table.viewport(), LEFT, pos=ends[0])
    user.qtbot.mouseMove(table.viewport(), ends[1])
    user.qtbot.mouseRelease(table.viewport(), LEFT, pos=ends[1])
    user.wait()


def type_in_cell(user, table, row, column, text):
    user.click_row(table, row, column)
    [editor] = [one for one in table.findChildren(QLineEdit) if one.isVisible()]
    user.enter(editor, text)


def test_answers_merge_by_dragging_and_the_step_can_be_edited(user, tab):
    before = user.session.data["unions"]
    user.select_variables(["unions", "climate"])
    user.press("Recode…")
    drag(user, user.dialog.table, 0, 1)
    assert user.dialog.after.lines[0][1:3] == ("Disagree strongly / Disagree", before.counts[:2].sum())
    user.press("Number from 1")
    user.press("Recode")
    assert user.session.data["unions"].scale == [1, 2, 3, 4]
    user.click_row(tab.steps.list, 0)
    user.press("Edit step…")
    assert user.dialog.table.texts(3) == list("11234")
    user.press("Pool 1–5 into 3")
    user.press("Recode")
    assert len(user.session.project.steps) == 1 and user.session.data["unions"].scale == [1, 2, 3]


@pytest.mark.parametrize(
    ("entry", "action", "name", "scale"),
    [
        ("Reverse…", "Reverse", "unions", [1, 2, 3, 4, 5]),
        ("Bin…", "Bin", "age", [1, 2, 3, 4]),
        ("Split at the median…", "Split", "age", [1, 2]),
        ("Reorder answers…", "Reorder", "left_right", list(range(1, 12))),
    ],
)
def test_the_preview_is_what_the_copy_becomes(user, tab, entry, action, name, scale):
    user.select_variables([name])
    from_menu(user, tab.more, entry)
    user.click(user.dialog.copies)
    promised = user.dialog.after.lines
    user.press(action)
    user.select_variables([f"{name}_r"])
    assert tab.answers.lines == promised and user.session.data[f"{name}_r"].scale == scale


def test_a_failing_step_is_marked_and_can_be_switched_off(user, tab):
    user.select_variables(["unions"])
    from_menu(user, tab.more, "Reverse…")
    user.click(user.dialog.copies)
    user.press("Reverse")
    user.select_variables(["unions_r"])
    from_menu(user, tab.more, "Make dummies…")
    user.press("Make dummies")
    steps = tab.steps.list

    def switch(place):
        steps.scrollToItem(steps.item(place))
        box = steps.visualItemRect(steps.item(place))
        user.qtbot.mouseClick(steps.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))
        user.wait()

    switch(0)
    assert "Failed: There is no variable “unions_r”" in steps.item(1).text()
    switch(1)
    assert user.session.problem is None and steps.item(1).checkState() == Qt.CheckState.Unchecked
    for _ in range(2):
        user.shortcut(QKeySequence.StandardKey.Undo)
    assert "unions_r_1" in user.session.data.variables


def test_a_set_follows_a_rename(user, tab):
    user.select_variables(["unions", "climate"])
    from_menu(user, tab.sets, "Save as a set…")
    user.type(user.dialog.findChild(QLineEdit), "Views")
    user.press("Save set")
    from_menu(user, tab.more, "Rename…")
    type_in_cell(user, user.dialog.table, 0, 2, "labour")
    if user.dialog:  # Enter may have pressed the button too
        user.press("Rename")
    from_menu(user, tab.sets, "Views (2)")
    assert [one.name for one in tab.variables.selected] == ["labour", "climate"]


def test_a_filter_is_built_from_conditions(user, tab):
    frame = user.session.data.to_pandas()
    user.press("Filter…")
    dialog = user.dialog
    user.type(dialog.variables.query, "party")
    user.click_row(dialog.answers, 0)
    user.press("And…")
    user.type(dialog.variables.query, "age")
    user.pick(dialog.test, "is at least")
    user.type(dialog.value, "65")
    user.press("Choose")
    assert user.session.project.steps[0].where == "party == 1 and age >= 65"
    assert len(user.session.data) == ((frame.party == 1) & (frame.age >= 65)).sum()


def test_conflicts_and_doubtful_codes_are_settled_with_a_click(user, tmp_path):
    for name, party in (("a", "Liberals"), ("b", "Greens")):
        labels = {"party": {1: "Labour", 7: party, 8: "Don't know"}}
        pyreadstat.write_sav(pd.DataFrame({"party": [1, 7, 8]}), tmp_path / f"{name}.sav", variable_value_labels=labels)
    user.import_file(tmp_path / "a.sav")
    user.open_tab("Data")
    if user.session.data["party"].valid == 3:  # unless the wizard has settled it
        user.press("Treat them as missing")
    user.press("Append…")
    user.type(user.dialog.file, str(tmp_path / "b.sav"))
    user.wait()
    assert len(user.dialog.conflicts) == 1 and not user.dialog.ok.isEnabled()
    user.press("Keep both")
    user.press("Append")
    np.testing.assert_array_equal(user.session.data["party"].numbers(), [1, 7, np.nan, 1, 9, np.nan])
    assert user.session.data["round"].labels == {1: "a", 2: "b"}
