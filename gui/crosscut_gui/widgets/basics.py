"""Labels, buttons and layouts, made so that a user's text is never taken for markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def looking(look: str, widget: Widget) -> Widget:
    """Give a widget one of the style sheet's looks."""
    widget.setProperty("look", look)
    return widget


def named(name: str, widget: Widget) -> Widget:
    """Give a widget the name that a screen reader speaks."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    made = looking(look, QLabel())
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    return made


def tip(text: str) -> str:
    """Tooltips are always rich text, so plain text has to be escaped."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object] | None = None, look: str = "", tooltip: str = "") -> QPushButton:
    made = looking(look, QPushButton(text))
    made.setAutoDefault(False)
    made.setToolTip(tip(tooltip))
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def combo(name: str) -> QComboBox:
    """A drop-down list that does not grow with its longest entry."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(6)
    return made


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Items side by side. None is stretchy space, and (item, n) gives an item n shares of the room."""
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def framed(layout: QLayout, look: str = "") -> QFrame:
    frame = looking(look, QFrame())
    frame.setLayout(layout)
    return frame


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def message(parent: QWidget, title: str, text: str) -> QMessageBox:
    """Tell the user of a problem, without blocking the caller."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


class Dialog(QDialog):
    """A dialog with a line for remarks, Cancel, and one button that does the job. It is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, action: str, size: tuple[int, int]) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(*size)
        self.remark = label(look="faint", wrap=True)
        self._buttons = QDialogButtonBox()
        self._buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self.ok = self._buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def fill(self, *items: Item) -> None:
        self.setLayout(column(*items, row((self.remark, 1), self._buttons), margin=14, spacing=10))
        self.ok.setDefault(True)  # only lasts once the button is in the dialog

    def add_button(self, extra: QPushButton) -> None:
        self._buttons.addButton(extra, QDialogButtonBox.ButtonRole.ActionRole)

    def say(self, text: str, ready: bool = True, error: bool = False) -> None:
        """Set the remark, and whether the job can be done."""
        self.remark.setText(text)
        self.remark.setProperty("look", "error" if error else "faint")
        self.remark.style().polish(self.remark)
        self.ok.setEnabled(ready and not error)


class FieldButton(QPushButton):
    """Shows a value, cut to fit, and opens something to change it."""

    def __init__(self) -> None:
        super().__init__()
        looking("field", self)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(110, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.text = literal(
            self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() - 30)
        )
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], margin: int, spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        inner, stretch = item if isinstance(item, tuple) else (item, 0)
        if inner is None:
            box.addStretch(1)
        elif isinstance(inner, QLayout):
            box.addLayout(inner, stretch)
        else:
            box.addWidget(inner, stretch)
    return box
