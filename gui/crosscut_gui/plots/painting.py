"""Painting marks. Positions here are in pixels."""

from functools import lru_cache
from math import ceil

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from crosscut.report import Points
from crosscut.report.palette import OUTLINES, Shape, resolved
from crosscut_analysis.types import Floats

from .. import theme

PIXELS_PER_POINT = 1.7
_MOST_SPRITES = 12_000  # past this, counting points into pixels is quicker than stamping each


def ink(colour: str, opacity: float = 1, text: bool = False) -> QColor:
    made = QColor(resolved(colour, theme.is_dark(), text))
    made.setAlphaF(opacity)
    return made


def paint_marker(painter: QPainter, shape: Shape, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if outline := OUTLINES.get(shape):
        painter.drawPolygon([centre + QPointF(x, -y) * radius for x, y in outline])
    else:
        painter.drawEllipse(centre, radius, radius)


def paint_points(painter: QPainter, points: Points, x: Floats, y: Floats, frame: QRectF) -> None:
    inside = (x >= frame.left()) & (x < frame.right()) & (y >= frame.top()) & (y < frame.bottom())
    if not inside.all():
        x, y = x[inside], y[inside]
    colour = ink(points.colour, points.opacity)
    if len(x) > _MOST_SPRITES:
        _paint_density(painter, x, y, colour, frame)
    elif len(x):
        ratio = painter.device().devicePixelRatioF()
        sprite = _sprite(points.shape, round(points.size * PIXELS_PER_POINT * ratio, 1), colour.rgba())
        stamps = PrimitiveArray(QPainter.PixmapFragment, 10)
        stamps.resize(len(x))
        fields = stamps.ndarray()
        fields[:] = 0, 0, 0, 0, sprite.width(), sprite.height(), 1, 1, 0, 1
        # On whole device pixels and at scale 1, Qt copies the sprite without resampling it.
        fields[:, 0], fields[:, 1] = np.rint(x * ratio), np.rint(y * ratio)
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*stamps.drawargs(), sprite)  # type: ignore[call-arg]
        painter.restore()


@lru_cache(maxsize=256)
def _sprite(shape: Shape, diameter: float, rgba: int) -> QPixmap:
    side = 2 * ceil(diameter * (0.5 if shape == "circle" else 0.68))
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, shape, QPointF(side / 2, side / 2), diameter / 2, QColor.fromRgba(rgba))
    return sprite


def _paint_density(painter: QPainter, x: Floats, y: Floats, colour: QColor, frame: QRectF) -> None:
    """Each cell of two pixels is as dark as that many translucent points on top of each other."""
    width, height = int(frame.width() / 2) + 1, int(frame.height() / 2) + 1
    cells = ((y - frame.top()) / 2).astype(np.intp) * width + ((x - frame.left()) / 2).astype(np.intp)
    counts = np.bincount(cells, minlength=width * height)
    opacities = np.rint(255 * (1 - (1 - colour.alphaF()) ** np.arange(64))).astype(np.uint32)
    pixels = (opacities << 24 | colour.rgb() & 0xFFFFFF).take(counts, mode="clip")
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32)
    painter.drawImage(QRectF(frame.left(), frame.top(), 2 * width, 2 * height), image)
