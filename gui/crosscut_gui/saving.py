"""Dialogs that save the project, its recoded data, or all its results."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from crosscut.data.writers import DATA_FORMATS
from crosscut.export.formats import REPORT_FORMATS
from crosscut.export.replication import save_replication
from crosscut.project.vault import Vault
from crosscut_analysis.work import Progress

from .session import Session
from .widgets.basics import tip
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


class ReportExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        stem = f"{Path(session.project.source.file).stem} report"
        super().__init__(parent, "Export a report", session, stem, REPORT_FORMATS)

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        engine, project = self.session.engine, self.session.project

        def write(progress: Progress) -> None:
            from crosscut.export.dossier import save_dossier

            save_dossier(project, engine.reports(project, progress), path, progress)

        return write


class ReplicationExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, vault: Vault) -> None:
        stem = f"{Path(session.project.source.file).stem} replication"
        super().__init__(parent, "Export a replication folder", session, stem, ())
        self._vault = vault
        self.with_data = QCheckBox("Include the survey, and tables with a line for each respondent")
        self.with_data.setToolTip(tip("Without them, a checksum lets anyone who has the survey rerun everything."))
        self.rows.addRow("", self.with_data)

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        engine, project, with_data = self.session.engine, self.session.project, self.with_data.isChecked()
        return lambda progress: save_replication(project, path, engine, self._vault, progress, with_data)
