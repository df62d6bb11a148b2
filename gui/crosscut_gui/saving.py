"""Dialogs that save the project, or its recoded data."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from crosscut.data.writers import DATA_FORMATS
from crosscut.errors import Notice
from crosscut_analysis.work import Progress

from .session import Session
from .widgets.basics import message, tip
from .workbench.exporting import ExportDialog, FileDialog


class SaveDialog(FileDialog):
    def __init__(self, parent: QWidget, session: Session, chosen: Callable[[Path, bool], None]) -> None:
        stem = (session.path or Path(session.project.source.file)).stem
        super().__init__(parent, "Save project", stem, ("crosscut", "toml"), "Save")
        self._chosen = chosen
        self.with_data = QCheckBox("Include the survey data")
        self.with_data.setChecked(not session.linked)
        self.with_data.setToolTip(
            tip("Many licences forbid passing data on. Without them the file holds a link and a checksum.")
        )
        self.rows.addRow("", self.with_data)
        self.file.textChanged.connect(lambda: self.with_data.setEnabled(self.format.currentData() != "toml"))

    def accept(self) -> None:
        path, linked = self.path, not (self.with_data.isChecked() and self.with_data.isEnabled())
        super().accept()
        self._chosen(path, linked)


class DataExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        stem = f"{Path(session.project.source.file).stem} recoded"
        super().__init__(parent, "Export data", session, stem, DATA_FORMATS)

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        engine, project = self.session.engine, self.session.project
        return lambda progress: engine.export_data(project, path, progress)

    def written(self, notices: Sequence[Notice]) -> None:
        window = self.parentWidget()
        super().written(notices)
        if notices and window:
            message(window, "Exported, with changes", "\n\n".join(notices))
