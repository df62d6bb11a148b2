from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox, QWidget

from crosscut_gui import theme
from crosscut_gui.help import PAGES
from crosscut_gui.widgets.variables import VariableList
from crosscut_gui.window import Window


def test_every_tab_has_an_example_a_help_page_and_names_for_its_controls(user):
    user.click(user.window.welcome.examples["Scaling"])
    for number, name in enumerate(PAGES, 1):
        user.shortcut(QKeySequence(f"Ctrl+{number}"))
        tab = user.window.workspace.tab
        assert user.window.workspace.tab_name == name and (name == "Data" or tab.stage.veil.isHidden())
        controls = [one for one in tab.findChildren(QWidget) if one.focusPolicy() & Qt.FocusPolicy.TabFocus]
        inner = (QAbstractSpinBox, QComboBox, QAbstractScrollArea)
        own = [
            one for one in controls if one.isVisible() and not one.focusProxy() and not isinstance(one.parent(), inner)
        ]
        assert len(own) > 5
        assert [
            one for one in own if not (one.accessibleName() or (isinstance(one, QAbstractButton) and one.text()))
        ] == []
        user.shortcut(QKeySequence("F1"))
        page = user.dialog.text.toPlainText()
        assert (
            page.startswith(name) and "Limits" in page and ("Whom to cite" in page) == (name not in ("Data", "Figures"))
        )
        user.dialog.close()


def test_the_real_survey_opens_on_a_result_with_its_credit(user):
    user.press("The 1996 American election study")
    assert user.window.workspace.tab.report.summary["n"] == 944
    assert user.session.data.label.startswith("American National Election Studies")


def test_the_layout_and_the_look_are_remembered(user):
    user.click(user.window.welcome.examples["Contrastive"])
    user.window.workspace.tab.moveSplitter(360, 1)
    theme.choose_look("dark")
    user.wait()
    assert user.window.workspace.tab.results.canvas.backgroundBrush().color().lightness() < 50
    size = user.window.size()
    user.window.close()
    user.window = Window()
    user.window.show()
    user.window.resize(size)  # the test's screen is smaller than a real one
    user.click(user.window.welcome.examples["Contrastive"])
    assert user.window.workspace.tab.sizes()[0] == 360 and theme.chosen_look() == "dark"
    theme.choose_look("system")
    user.window.close()


def test_enter_after_a_list_of_names_chooses_them(user, example_file):
    user.import_file(example_file)
    tab = user.open_tab("Scaling")
    user.click(tab.form.editors["variables"].button)
    user.enter(user.dialog.variables.query, "unions, Climate")
    assert tab.shelf.current.settings["variables"] == ["unions", "climate"] and tab.report


def test_find_goes_to_the_search_box(user, example_file):
    user.import_file(example_file)
    variables = user.open_tab("Data").findChild(VariableList)
    variables.table.setFocus()
    user.shortcut(QKeySequence(QKeySequence.StandardKey.Find))
    assert user.window.focusWidget() is variables.query
