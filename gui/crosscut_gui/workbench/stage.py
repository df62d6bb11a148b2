"""The middle of an analysis tab: a result, a result that looks stale, or what to do instead."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from ..widgets.basics import button, column, empty, framed, label, literal, row

_PATIENCE_MS = 200  # a quick refit should not flash a veil


class Stage(QWidget):
    def __init__(self, results: QWidget) -> None:
        super().__init__()
        self._results = results
        self.title, self.text = label(look="title", wrap=True), label(wrap=True)
        for text in (self.title, self.text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._actions = row()
        words = column(None, self.title, self.text, row(None, self._actions, None), None, spacing=12)
        self.veil = framed(row((label(), 1), (words, 6), (label(), 1)), "veil")
        layers = QGridLayout(self)
        layers.setContentsMargins(0, 0, 0, 0)
        for layer in (framed(column(), "page"), results, self.veil):
            layers.addWidget(layer, 0, 0)
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(lambda: self.say("Updating…", "", over_result=True))

    def show_result(self) -> None:
        self._timer.stop()
        self._results.show()
        self.veil.hide()

    def expect_result(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def say(
        self, title: str, text: str, actions: Sequence[tuple[str, Callable[[], object]]] = (), over_result: bool = False
    ) -> None:
        """Words in place of the result, or over a faded one."""
        self._timer.stop()
        self.title.setText(title)
        self.text.setText(text)
        empty(self._actions)
        for name, action in actions:
            self._actions.addWidget(button(literal(name), action, "primary"))
        if not over_result:
            self._results.hide()
        self.veil.show()
