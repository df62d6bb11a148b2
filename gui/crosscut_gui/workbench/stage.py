"""The middle of an analysis tab: a result, a result that looks stale, or what to do instead."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from crosscut.report import Figure

from ..plots.canvas import Canvas
from ..widgets.basics import button, column, empty, framed, label, literal, row

_UPDATING = "Updating…"
_PATIENCE_MS = 200  # a quick refit should not flash a veil


class Stage(QWidget):
    def __init__(self, results: QWidget, sketch: Callable[[], object]) -> None:
        """`sketch` gives the running job's picture of its work so far, if it draws one."""
        super().__init__()
        self._current_sketch = sketch
        self._results = results
        self.title, self.text = label(look="title", wrap=True), label(wrap=True)
        for text in (self.title, self.text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._actions = row()
        self.sketch = Canvas()
        self.sketch.setEnabled(False)
        self.sketch.hide()
        words = column(None, self.title, (self.sketch, 12), self.text, row(None, self._actions, None), None, spacing=12)
        self.veil = framed(row((label(), 1), (words, 12), (label(), 1)), "veil")
        layers = QGridLayout(self)
        layers.setContentsMargins(0, 0, 0, 0)
        for layer in (framed(column(), "page"), results, self.veil):
            layers.addWidget(layer, 0, 0)
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(self._show_progress)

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
        self.sketch.hide()
        self.title.setText(title)
        self.text.setText(text)
        empty(self._actions)
        for name, action in actions:
            self._actions.addWidget(button(literal(name), action, "primary"))
        if not over_result:
            self._results.hide()
        self.veil.show()

    def _show_progress(self) -> None:
        if self.veil.isHidden() or self.title.text() != _UPDATING:
            self.say(_UPDATING, "", over_result=True)
        if isinstance(figure := self._current_sketch(), Figure) and figure is not self.sketch.figure:
            self.sketch.show()
            self.sketch.show_figure(figure)
        self._timer.start()
