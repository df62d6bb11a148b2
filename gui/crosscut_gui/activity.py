"""The status bar's view of running jobs."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from .jobs import Jobs
from .widgets.basics import button, label, row


class Activity(QWidget):
    """Polls, so that quick jobs come and go unseen and workers never touch a widget."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.text, self.bar = label(look="faint"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(160)
        self.cancel = button("Cancel", jobs.cancel_all, "link")
        self.setLayout(row(self.text, self.bar, self.cancel, spacing=10))
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self._poll)
        jobs.changed.connect(self._watch)
        self.hide()

    def _watch(self) -> None:
        if self._jobs.latest is None:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        if progress := self._jobs.latest:
            fraction = progress.fraction
            self.text.setText(progress.activity or "Working")
            self.bar.setRange(0, 0 if fraction is None else 100)
            self.bar.setValue(round(100 * (fraction or 0)))
            self.show()
