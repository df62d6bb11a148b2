"""Saving a figure or a table."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDoubleSpinBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.formats import FIGURE_FORMATS, TABLE_FORMATS, WIDTH_LIMITS_MM
from crosscut.export.journals import TITLES, Journal, journal_named
from crosscut.project.studies import require_not_a_source
from crosscut.report import Report
from crosscut.report.sheet import Sheet
from crosscut.words import listed
from crosscut_analysis.work import Progress

from ..places import last_folder, remember_folder
from ..session import Session
from ..widgets.basics import Dialog, button, combo, empty, message, row

_WIDTHS = {"One column": 89, "A column and a half": 140, "Full page": 183}
_FORMAT_NAMES = {
    "pdf": "PDF, for journals",
    "svg": "SVG, to edit further",
    "eps": "EPS",
    "png": "PNG",
    "tiff": "TIFF",
    "docx": "Word",
    "tex": "LaTeX",
    "html": "Web page",
    "csv": "CSV",
    "xlsx": "Excel",
    "sav": "SPSS",
    "dta": "Stata",
    "crosscut": "Crosscut project",
    "toml": "Recipe: the steps and analyses as text",
}


class FileDialog(Dialog):
    """Asks for a format and a file to write; with no formats, for a folder."""

    def __init__(self, parent: QWidget, title: str, stem: str, formats: tuple[str, ...], verb: str = "Export") -> None:
        super().__init__(parent, title, verb, (600, 0))
        self._formats, self._verb = formats, verb
        self.format = combo("Format")
        for form in formats:
            self.format.addItem(_FORMAT_NAMES[form], form)
        self.file = QLineEdit(str(last_folder() / ".".join([re.sub(r"[ .]+", "-", stem), *formats[:1]])))
        self.file.setAccessibleName("File")
        self.rows = QFormLayout()
        if formats:
            self.rows.addRow("Format", self.format)
        self.rows.addRow("File" if formats else "New folder", row((self.file, 1), button("Browse…", self._browse)))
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
        form = "tiff" if form == "tif" else form
        if not self._formats:
            return
        if form not in self._formats:
            self.say(f"End the name with {listed(('.' + one for one in self._formats), joiner='or')}.", ready=False)
            return
        self.format.setCurrentIndex(self._formats.index(form))
        exists = os.path.isfile(self.path)  # noqa: PTH113  (Path's raises on a name that is too long)
        self.ok.setText("Replace" if exists else self._verb)
        self.say("A file of this name exists." if exists else "")

    def _browse(self) -> None:
        kinds = f"*.{self.format.currentData()}" if self._formats else "*"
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
        """A writer's outcome lists what the user should know."""
        path, window = self.path, self.parentWidget()
        remember_folder(path.parent)
        super().accept()
        self.session.told.emit(f"Saved {path}")
        if outcome and window:
            message(window, "Exported, with remarks", "\n\n".join(outcome[:8]))

    def _failed(self, error: CrosscutError) -> None:
        self.say(str(error), error=True)
        self.ok.setEnabled(True)


class FigureExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, stem: str, sheet: Sheet, journal: str = "") -> None:
        super().__init__(parent, "Export figure", session, stem, FIGURE_FORMATS)
        self._sheet = sheet
        self.journal = combo("Journal")
        for name in {**TITLES, **session.project.journals}:
            self.journal.addItem(TITLES.get(name, name), name)
        self.journal.setCurrentIndex(max(self.journal.findData(journal.lower()), self.journal.findData(journal)))
        self.journal.activated.connect(self._follow_journal)
        self.width_mm = QDoubleSpinBox(suffix=" mm", decimals=1, minimum=WIDTH_LIMITS_MM[0], maximum=WIDTH_LIMITS_MM[1])
        self.width_mm.setAccessibleName("Width")
        self._usual = row(spacing=14)
        self.rows.insertRow(0, "Journal", self.journal)
        self.rows.insertRow(2, "Width", row(self.width_mm, self._usual, None, spacing=14))
        self._follow_journal()

    @property
    def _rules(self) -> Journal:
        return journal_named(self.journal.currentData(), self.session.project.journals)

    def _follow_journal(self) -> None:
        rules, sheet = self._rules, self._sheet
        self.width_mm.setValue(sheet.width_mm or rules.width_near(sheet.natural_width_mm))
        self.format.setCurrentIndex(self.format.findData(rules.formats[0]))
        self._follow_format()
        empty(self._usual)
        for width, text in {rules.width_near(width): text for text, width in _WIDTHS.items()}.items():
            self._usual.addWidget(button(text, partial(self.width_mm.setValue, width), "link"))

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        sheet, rules = replace(self._sheet, width_mm=self.width_mm.value()), self._rules

        def write(progress: Progress) -> list[str]:
            from crosscut.export.figures import save_sheet

            return save_sheet(sheet, path, rules)

        return write


class TableExport(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, stem: str, report: Report, name: str) -> None:
        super().__init__(parent, "Export table", session, stem, TABLE_FORMATS)
        self._save = partial(report.save_table, name)

    def writer(self, path: Path) -> Callable[[Progress], Any]:
        return lambda _: self._save(path)
