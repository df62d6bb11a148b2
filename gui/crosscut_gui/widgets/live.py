"""Dialogs that work out a preview as the user edits, without holding up the window."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from crosscut.errors import CrosscutError
from crosscut_analysis.work import Progress

from ..session import Session
from .basics import Dialog

Outcome = TypeVar("Outcome")


def session_of(widget: QObject | None) -> Session | None:
    """The session that a widget belongs to. The import wizard's belong to none."""
    while widget is not None and not isinstance(getattr(widget, "session", None), Session):
        widget = widget.parent()
    return getattr(widget, "session", None)


class LiveDialog(Dialog):
    """Its button, if pressed while a preview is on its way, waits to hear that the input is good."""

    def __init__(self, parent: QWidget, title: str, action: str, size: tuple[int, int]) -> None:
        super().__init__(parent, title, action, size)
        session = session_of(parent)
        assert session, "a preview needs an open project"
        self.session = session
        self._pressed = False

    def finish(self) -> None:
        """Do the dialog's job."""
        raise NotImplementedError

    def work_out(self, work: Callable[[Progress], Outcome], show: Callable[[Outcome], None]) -> None:
        def done(outcome: Outcome) -> None:
            show(outcome)
            if self._pressed:
                self.accept()

        self._pressed = False
        self.ok.setEnabled(True)
        self.session.jobs.start(self, work, done, self.refuse)

    def ask(self, text: str) -> None:
        """Say what is still needed."""
        self.session.jobs.drop(self)
        self.say(text, ready=False)

    def refuse(self, error: CrosscutError) -> None:
        self.session.jobs.drop(self)
        self.say(str(error), error=True)

    def accept(self) -> None:
        self.ok.setFocus()  # commits a cell that is still being typed in
        self._pressed = self.session.jobs.is_running(self)
        if self.ok.isEnabled() and not self._pressed:
            self.finish()
            super().accept()

    def done(self, result: int) -> None:
        super().done(result)
        self.session.jobs.drop(self)
