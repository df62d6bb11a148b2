"""Saving a figure or a table."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.formats import FIGURE_FORMATS, TABLE_FORMATS, WIDTH_LIMITS_MM
from crosscut.export.tables import save_table
from crosscut.report import Report
from crosscut.words import listed

from ..jobs import Jobs
from ..places import last_folder, remember_folder
from ..widgets.basics import Dialog, button, combo, row

_WIDTHS = {"One column": 89, "A column and a half": 140, "Full page": 183}
_FORMAT_NAMES = {"pdf": "PDF, for journals", "svg": "SVG, to edit further", "png": "PNG at 600 dpi", "csv": "CSV"}


class ExportDialog(Dialog):
    """Stays open until the file is written, so that a failure can be mended on the spot."""

    def __init__(self, parent: QWidget, title: str, jobs: Jobs, stem: str, formats: tuple[str, ...]) -> None:
        super().__init__(parent, title, "Export", (600, 0))
        self._jobs, self._formats = jobs, formats
        self.format = combo("Format")
        for form in formats:
            self.format.addItem(_FORMAT_NAMES[form], form)
        self.file = QLineEdit(str(last_folder() / f"{re.sub(r'[ .]+', '-', stem).lower()}.{formats[0]}"))
        self.file.setAccessibleName("File")
        self.rows = QFormLayout()
        self.rows.addRow("Format", self.format)
        self.rows.addRow("File", row((self.file, 1), button("Browse…", self._browse)))
        self.fill(self.rows)
        self.format.activated.connect(self._follow_format)
        self.file.textChanged.connect(self._check)
        self.finished.connect(lambda: jobs.drop(self))
        self._check()

    @property
    def path(self) -> Path:
        return last_folder() / Path(self.file.text().strip()).expanduser()

    def writer(self, path: Path) -> Callable[[], None]:
        """What a worker thread must do."""
        raise NotImplementedError

    def accept(self) -> None:
        write = self.writer(self.path)
        self.say("Writing…", ready=False)
        self._jobs.start(self, lambda _: write(), self._written, self._failed)

    def _written(self, _: None) -> None:
        remember_folder(self.path.parent)
        super().accept()

    def _failed(self, error: CrosscutError) -> None:
        self.say(str(error), error=True)
        self.ok.setEnabled(True)

    def _follow_format(self) -> None:
        self.file.setText(f"{self.file.text().removesuffix(self.path.suffix)}.{self.format.currentData()}")

    def _check(self) -> None:
        form = self.path.suffix.lower().removeprefix(".")
        if form not in self._formats:
            self.say(f"End the name with {listed(('.' + one for one in self._formats), joiner='or')}.", ready=False)
            return
        self.format.setCurrentIndex(self._formats.index(form))
        exists = self.path.is_file()
        self.ok.setText("Replace" if exists else "Export")
        self.say("A file of this name exists." if exists else "")

    def _browse(self) -> None:
        kinds = f"*.{self.format.currentData()}"
        unasked = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, self.windowTitle(), str(self.path), kinds, options=unasked)[0]:
            self.file.setText(name if Path(name).suffix else name + kinds[1:])


class FigureExport(ExportDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, analysis: str, report: Report, name: str) -> None:
        super().__init__(parent, "Export figure", jobs, f"{analysis} {name}", FIGURE_FORMATS)
        self._figure = report.figures[name]
        self.width_mm = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=WIDTH_LIMITS_MM[0], maximum=WIDTH_LIMITS_MM[1])
        self.width_mm.setValue(self._figure.width_mm)
        self.width_mm.setAccessibleName("Width")
        usual = [button(text, self._width_setter(width), "link") for text, width in _WIDTHS.items()]
        self.rows.insertRow(1, "Width", row(self.width_mm, *usual, None, spacing=14))

    def _width_setter(self, width: float) -> Callable[[], None]:
        return lambda: self.width_mm.setValue(width)

    def writer(self, path: Path) -> Callable[[], None]:
        figure, width = self._figure, self.width_mm.value()
        return lambda: figure.save(path, width)


class TableExport(ExportDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, analysis: str, report: Report, name: str) -> None:
        super().__init__(parent, "Export table", jobs, f"{analysis} {name}", TABLE_FORMATS)
        self._table = report.tables[name]

    def writer(self, path: Path) -> Callable[[], None]:
        table = self._table
        return lambda: save_table(table, path)
