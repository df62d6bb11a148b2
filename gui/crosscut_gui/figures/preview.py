"""The page on screen, on which labels can be dragged."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from .. import theme
from .proof import Proof

if TYPE_CHECKING:
    from crosscut.export.drawing import DrawnLabel

_MARGIN = 14


class Preview(QWidget):
    label_moved = Signal(int, str, object)  # the panel, the label, and its offset, or None to place it automatically
    panel_clicked = Signal(int)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.proof: Proof | None = None
        self._grey, self._panel = False, -1
        self._label: DrawnLabel | None = None  # under the pointer
        self._grabbed: QPointF | None = None
        self._shift = QPointF()
        self.setMouseTracking(True)
        self.setMinimumSize(200, 150)
        self.setAccessibleName("Preview of the page")

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = (
            round((side - 2 * _MARGIN) * self.devicePixelRatioF()) for side in (self.width(), self.height())
        )
        return width, height

    @property
    def to_screen(self) -> QTransform:
        width, height = self.proof.size if self.proof else (1, 1)
        scale = min((self.width() - 2 * _MARGIN) / width, (self.height() - 2 * _MARGIN) / height)
        return QTransform(
            scale, 0, 0, scale, round((self.width() - scale * width) / 2), round((self.height() - scale * height) / 2)
        )

    def show_proof(self, proof: Proof) -> None:
        self.proof, self._label, self._grabbed, self._shift = proof, None, None, QPointF()
        self.update()

    def set_grey(self, grey: bool) -> None:
        self._grey = grey
        self.update()

    def mark_panel(self, panel: int) -> None:
        self._panel = panel
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (proof := self.proof):
            return
        page = self.to_screen.mapRect(QRectF(QPointF(), QSizeF(*proof.size)))
        pixels = QSizeF(proof.image.size()) / self.devicePixelRatioF()
        if abs(pixels.width() - page.width()) < 2:  # resampling would blur it
            page.setSize(pixels)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("note"))
            painter.fillRect(page.adjusted(-6, -6, 6, 6), Qt.GlobalColor.white)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                page, proof.image.convertToFormat(QImage.Format.Format_Grayscale8) if self._grey else proof.image
            )
            painter.setPen(QPen(theme.colour("fill"), 1, Qt.PenStyle.DotLine))
            if len(proof.cells) > 1 and self._panel in range(len(proof.cells)):
                painter.drawRect(self.to_screen.mapRect(QRectF(*proof.cells[self._panel]).adjusted(-3, -2, 3, 1)))
            if self._label:
                box = self.to_screen.mapRect(QRectF(*self._label.box).translated(self._shift))
                painter.setPen(QPen(theme.colour("fill"), 1.5))
                painter.drawRect(box.adjusted(-2, -1, 2, 1))
                painter.drawLine(self.to_screen.map(QPointF(*self._label.anchor)), box.center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._point_at(event)
        self._grabbed = place if self._label else None
        for panel, cell in enumerate(self.proof.cells if self.proof else ()):
            if QRectF(*cell).contains(place):
                self.panel_clicked.emit(panel)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None:
            self._point_at(event)
        else:
            self._shift = self.to_screen.inverted()[0].map(event.position()) - self._grabbed
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        label, self._grabbed = self._label, None
        if label and self._shift.manhattanLength() > 1:
            offset = QRectF(*label.box).center() + self._shift - QPointF(*label.anchor)
            self.label_moved.emit(label.block, label.name, (round(offset.x(), 1), round(-offset.y(), 1)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._point_at(event)
        if self._label:
            self.label_moved.emit(self._label.block, self._label.name, None)

    def _point_at(self, event: QMouseEvent) -> QPointF:
        place, labels = self.to_screen.inverted()[0].map(event.position()), self.proof.labels if self.proof else ()
        self._label, self._shift = next((one for one in labels if QRectF(*one.box).contains(place)), None), QPointF()
        self.setCursor(Qt.CursorShape.OpenHandCursor if self._label else Qt.CursorShape.ArrowCursor)
        self.update()
        return place
