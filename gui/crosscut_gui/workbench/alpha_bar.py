"""The α slider, under its strip of small maps."""

from math import log10

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from crosscut.report import Report
from crosscut.words import rounded

from ..plots.canvas import Canvas
from ..widgets.basics import column, label, row, tip

_STEPS_A_DECADE = 100
_LOWEST, _HIGHEST = -1, 3  # powers of ten; the lowest stands for α = 0


class AlphaBar(QWidget):
    moved = Signal(object)  # settings to try out, while the handle is held
    chosen = Signal(object)  # settings to keep

    def __init__(self) -> None:
        super().__init__()
        self.strip = Canvas()
        self.strip.setFixedHeight(70)
        self.strip.chosen.connect(self.chosen)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(_LOWEST * _STEPS_A_DECADE, _HIGHEST * _STEPS_A_DECADE)
        self.slider.setSingleStep(_STEPS_A_DECADE // 20)
        self.slider.setPageStep(_STEPS_A_DECADE // 2)
        self.slider.setAccessibleName("Contrast α")
        self.slider.setToolTip(tip("Drag to see the map change with α."))
        self.slider.valueChanged.connect(self._announce)
        self.slider.sliderReleased.connect(self._release)
        self._dragged = False
        self.value = label(look="heading", wrap=True)
        self.value.setFixedSize(74, 70)  # or each new text would lay the whole tab out again
        self.value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._track = row(self.slider)
        self.setLayout(row(self.value, (column(self.strip, self._track, spacing=0), 1), margin=4, spacing=0))

    def show_report(self, report: Report) -> None:
        alpha = report.summary["alpha"]
        self.value.setText(f"Contrast\nα = {rounded(alpha)}")
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(log10(max(alpha, 10.0**_LOWEST)) * _STEPS_A_DECADE))
            self.slider.blockSignals(False)
            self.strip.show_figure(report.figures["strip"])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the slider's ends under the middles of the first and last small maps."""
        inset = max(self.strip.width() // 18 - 8, 0)
        self._track.setContentsMargins(inset, 0, inset, 0)

    def _settings(self) -> dict[str, float]:
        step = self.slider.value()
        return {"alpha": 0.0 if step == self.slider.minimum() else float(f"{10 ** (step / _STEPS_A_DECADE):.3g}")}

    def _announce(self) -> None:
        self._dragged = self.slider.isSliderDown()
        (self.moved if self._dragged else self.chosen).emit(self._settings())

    def _release(self) -> None:
        if self._dragged:
            self._dragged = False
            self.chosen.emit(self._settings())
