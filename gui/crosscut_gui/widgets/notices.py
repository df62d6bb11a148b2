"""Notices, each with the buttons that mend it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crosscut.errors import Notice

from .basics import button, column, empty, framed, label, literal


class Notices(QWidget):
    cure_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self._cards = column(spacing=6)
        self.setLayout(self._cards)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        if list(notices) == self.notices:
            return
        self.notices = list(notices)
        empty(self._cards)
        for notice in notices:
            cures = [button(literal(cure.label), partial(self.cure_chosen.emit, cure), "link") for cure in notice.cures]
            card = column(label(notice, wrap=True), *cures, margin=8, spacing=1)
            self._cards.addWidget(framed(card, "warning" if notice.warning else "note"))
        self.setVisible(bool(notices))
