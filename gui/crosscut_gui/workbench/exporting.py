"""Saving a figure or a table."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDoubleSpinBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.formats import FIGURE_FORMATS, TABLE_FORMATS, WIDTH_LIMITS_MM
from crosscut.export.tables import save_table
from crosscut.project.studies import require_not_a_source
from crosscut.report import Report
from crosscut.words import listed
from crosscut_analysis.work import Progress

from ..places import last_folder, remember_folder
from ..session import Session
from ..widgets.basics import Dialog, button, combo, row

_WIDTHS = {"One column": 89, "A column and a half": 140, "Full page": 183}
_FORMAT_NAMES = {
    "pdf": "PDF, for journals",
    "svg": "SVG, to edit further",
    "png": "PNG at 600 dpi",
    "csv": "CSV",
    "xlsx": "Excel",
    "sav": "SPSS",
    "dta": "Stata",
    "crosscut": "Crosscut project",
    "toml": "Recipe: the steps and analyses as text",
}


class FileDialog(Dialog):
    """Asks for a format and a file to write."""

    def __init__(self, parent: QWidget, title: str, stem: str, formats: tuple[str, ...], verb: str = "Export") -> None:
        super().__init__(parent, title, verb, (600, 0))
        self._formats, self._verb = formats, verb
        self.format = combo("Format")
        for form in formats:
            self.format.addItem(_FORMAT_NAMES[form], form)
        self.file = QLineEdit(str(last_folder() / f"{re.sub(r'[ .]+', '-', stem)}.{formats[0]}"))
        self.file.setAccessibleName("File")
        self.rows = QFormLayout()
        self.rows.addRow("Format", self.format)
        self.rows.addRow("File", row((self.file, 1), button("Browse…", self._browse)))
        self.fill(self.rows)
        self.format.activated.connect(self._follow_format)
        self.file.textChanged.connect(self._check)
        self._check()

    @property
    def path(self) -> Path:
        return last_folder() / os.path.expanduser(self.file.text().strip())  # noqa: PTH111  (Path's raises on ~nobody)

    def _follow_format(self) -> None:
        self.file.setText(f"{self.file.text().removesuffix(self.path.suffix)}.{self.format.currentData()}")

    def _check(self) -> None:
        form = self.path.suffix.lower().removeprefix(".")
        if form not in self._formats:
            self.say(f"End the name with {listed(('.' + one for one in self._formats), joiner='or')}.", ready=False)
            return
        self.format.setCurrentIndex(self._formats.index(form))
        exists = os.path.isfile(self.path)  # noqa: PTH113  (Path's raises on a name that is too long)
        self.ok.setText("Replace" if exists else self._verb)
        self.say("A file of this name exists." if exists else "")

    def _browse(self) -> None:
        kinds = f"*.{self.format.currentData()}"
        unasked = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, self.windowTitle(), str(self.path), kinds, options=unasked)[0]:
            self.file.setText(name if Path(name).suffix else name + kinds[1:])


class ExportDialog(FileDialog):
    """Stays open until the file is written, so that a failure can be mended on the spot."""

    def __init__(self, parent: QWidget, title: str, session: Session, stem: str, formats: tuple[str, ...]) -> None:
        super().__init__(parent, title, stem, formats)
        self.session = session
        self.finished.connect(lambda: session.jobs.drop(self))

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        """What a worker thread must do."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            require_not_a_source(self.path, self.session.project)
        except CrosscutError as error:
            self._failed(error)
        else:
            self.say("Writing…", ready=False)
            self.session.jobs.start(self, self.writer(self.path), self.written, self._failed)

    def written(self, outcome: Any) -> None:
        path = self.path
        remember_folder(path.parent)
        super().accept()
        self.session.exported.emit(path)

    def _failed(self, error: CrosscutError) -> None:
        self.say(str(error), error=True)
        self.ok.setEnabled(True)


class FigureExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, analysis: str, report: Report, name: str) -> None:
        super().__init__(parent, "Export figure", session, f"{analysis} {name}", FIGURE_FORMATS)
        self._figure = report.figures[name]
        self.width_mm = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=WIDTH_LIMITS_MM[0], maximum=WIDTH_LIMITS_MM[1])
        self.width_mm.setValue(self._figure.width_mm)
        self.width_mm.setAccessibleName("Width")
        usual = [button(text, self._width_setter(width), "link") for text, width in _WIDTHS.items()]
        self.rows.insertRow(1, "Width", row(self.width_mm, *usual, None, spacing=14))

    def _width_setter(self, width: float) -> Callable[[], None]:
        return lambda: self.width_mm.setValue(width)

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        figure, width = self._figure, self.width_mm.value()
        return lambda _: figure.save(path, width)


class TableExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, analysis: str, report: Report, name: str) -> None:
        super().__init__(parent, "Export table", session, f"{analysis} {name}", TABLE_FORMATS)
        self._table = report.tables[name]

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        table = self._table
        return lambda _: save_table(table, path)
