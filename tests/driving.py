"""Using the window as a person would: by dropping, clicking and typing."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def session(self):
        return self.window.workspace.session

    @property
    def dialog(self):
        """The dialog in front, if any."""
        return next((one for one in reversed(self.window.findChildren(QDialog)) if one.isVisible()), None)

    def wait(self):
        """Until no job runs, and the window has had its turn to start another."""
        for _ in range(3):
            self.qtbot.wait(1)
            self.qtbot.waitUntil(lambda: self.window.jobs.latest is None, timeout=60_000)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        details = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(600, 300), *details))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(600, 300), *details))
        self.wait()

    def import_file(self, path):
        self.drop(path)
        self.press("Finish")

    def click(self, widget, wait=True):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        if wait:
            self.wait()

    def press(self, text):
        """Click the one button on show that reads like this."""
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        [button] = [one for one in buttons if one.text() == text and one.isVisible()]
        self.click(button)

    def type(self, field, text):
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)

    def enter(self, field, text):
        self.type(field, text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.wait()

    def pick(self, combo, text):
        self.click(combo)
        self.click_row(combo.view(), combo.findText(text))
        if combo.view().isVisible():  # a list ignores a click that comes the instant it opens
            self.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)
            self.wait()
        assert combo.currentText() == text

    def choose_from_menu(self, menu, text):
        menu.popup(QPoint())
        [action] = [one for one in menu.actions() if one.text() == text]
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.wait()

    def click_row(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.wait()

    def click_tab(self, bar, text):
        [place] = [place for place in range(bar.count()) if bar.tabText(place) == text]
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        self.wait()

    def open_tab(self, name):
        self.click_tab(self.window.workspace.tabBar(), name)
        return self.window.workspace.tab

    def lasso(self, canvas, corners):
        """Draw around these places on the first panel's axes."""
        marks = canvas.plots[0].marks
        first, *rest = (canvas.mapFromScene(marks.mapToScene(QPointF(*corner))) for corner in corners)
        self.qtbot.mousePress(canvas.viewport(), LEFT, pos=first)
        for place in rest:
            self.qtbot.mouseMove(canvas.viewport(), place)
        self.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=rest[-1])
        self.wait()

    def click_at(self, canvas, x, y):
        place = canvas.mapFromScene(canvas.plots[0].marks.mapToScene(QPointF(x, y)))
        self.qtbot.mouseMove(canvas.viewport(), place)
        self.qtbot.mouseClick(canvas.viewport(), LEFT, pos=place)
        self.wait()

    def shortcut(self, keys):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keySequence(self.window, keys)
        self.wait()

    def select_variables(self, names):
        self.type(self.open_tab("Data").variables.query, " ".join(names))
        if len(names) > 1:
            self.press("Select all shown")

    def choose_group(self, editor, variable, *answers):
        self.click(editor.button)
        dialog = self.dialog
        self.type(dialog.variables.query, variable)
        shown = [dialog.answers.cells.columns[0].text(row) for row in range(dialog.answers.cells.rows)]
        for answer in answers:
            self.click_row(dialog.answers, shown.index(answer))
        self.press("Choose")

    def choose_variable(self, editor, name):
        self.click(editor.button)
        self.type(self.dialog.variables.query, name)
        self.press("Choose")

    def choose_variables(self, editor, names):
        self.click(editor.button)
        self.press("Untick all")
        self.type(self.dialog.variables.query, ", ".join(names))
        if len(names) > 1:
            self.press("Tick all shown")
        else:
            self.click_row(self.dialog.variables.table, 0)
        self.press("Use these")
