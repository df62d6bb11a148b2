"""The import wizard: a preview, the few choices that a file leaves open, and Finish."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QTabWidget, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.readers import Reading
from crosscut.data.source import Source
from crosscut.engine import Engine
from crosscut.errors import CrosscutError, Notice
from crosscut.project import Project
from crosscut.words import counted
from crosscut_analysis.work import Progress

from ..jobs import Jobs
from ..session import load
from ..widgets.basics import Dialog, column, combo, framed, label, row, scrolling, tip
from ..widgets.notices import Notices
from ..widgets.tables import Table
from ..widgets.variables import VariableList
from ..workbench.editors import Context
from ..workbench.form import Form

_CHOICES: dict[str, dict[str, str]] = {
    "encoding": {
        "utf-8": "Unicode (UTF-8)",
        "utf-16": "Unicode (UTF-16)",
        "windows-1252": "Western European",
        "windows-1250": "Central European",
        "windows-1251": "Cyrillic",
        "windows-1253": "Greek",
        "windows-1254": "Turkish",
        "windows-1255": "Hebrew",
        "windows-1256": "Arabic",
        "cp932": "Japanese",
        "gb18030": "Chinese, simplified",
        "big5": "Chinese, traditional",
        "cp949": "Korean",
    },
    "separator": {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space"},
    "decimal": {".": "Point: 0.5", ",": "Comma: 0,5"},
}


class ImportWizard(Dialog):
    def __init__(
        self, parent: QWidget, jobs: Jobs, path: Path, done: Callable[[Engine, Project, Dataset], None]
    ) -> None:
        super().__init__(parent, f"Import {path.name}", "Finish", (1040, 600))
        self._jobs, self._done, self._engine = jobs, done, Engine()
        self._values: dict[str, Any] = {"file": str(path.absolute())}
        self._data: Dataset | None = None

        self.variables, self.grid, self.notices = VariableList(), Table("Preview"), Notices()
        previews = QTabWidget()
        previews.addTab(framed(column(self.variables, margin=6)), "Variables")
        previews.addTab(self.grid, "Rows")
        previews.setCurrentIndex(path.suffix.lower() in (".csv", ".tsv", ".txt"))
        self.design = Form(Source, ["weight", "sampling_unit"])
        self.design.edited.connect(lambda _, change: self._choose_design(change))
        self.design.setEnabled(False)
        self.notices.cure_chosen.connect(lambda cure: self._choose_design(cure.settings))
        self._rows = QFormLayout()
        self.choices = {name: self._add_choice(name) for name in (*_CHOICES, "header_row")}
        side = column(
            label("Survey design", "heading"),
            self.design,
            label("Reading the file", "heading"),
            self._rows,
            self.notices,
            None,
        )
        self.size_line = label(path.name, "title")
        self.fill(self.size_line, (row((scrolling(framed(side)), 2), (previews, 5), spacing=14), 1))
        self.finished.connect(lambda: jobs.drop(self))
        self._read()

    def accept(self) -> None:
        engine, project = self._engine, Project(Source.parse(self._values))
        self.ok.setEnabled(False)
        self._jobs.start(self, partial(load, engine, project), partial(self._finish, project), self._fail)

    def _finish(self, project: Project, data: Dataset) -> None:
        super().accept()
        self._done(self._engine, project, data)

    def _add_choice(self, name: str) -> QComboBox | QSpinBox:
        field = Source.model_fields[name]
        control: QComboBox | QSpinBox
        if name in _CHOICES:
            control = choices = combo(str(field.title))
            for value, text in _CHOICES[name].items():
                choices.addItem(text, value)
            choices.activated.connect(lambda: self._choose(name, choices.currentData()))
        else:
            control = QSpinBox(minimum=1, maximum=1000)
            control.setKeyboardTracking(False)
            control.valueChanged.connect(partial(self._choose, name))
        control.setToolTip(tip(str(field.description)))
        self._rows.addRow(str(field.title), control)
        return control

    def _choose(self, name: str, value: Any) -> None:
        self._values = {**self._values, name: value, "weight": None, "sampling_unit": None}
        self._read()

    def _choose_design(self, change: dict[str, Any]) -> None:
        self._values |= change
        self._show_design()

    def _read(self) -> None:
        engine, source = self._engine, Source.parse(self._values)

        def read(progress: Progress) -> Reading:
            load(engine, Project(source), progress)
            return engine.read(source, progress)

        self.say("Reading…", ready=False)
        self._jobs.start(self, read, self._show, self._fail)

    def _show(self, reading: Reading) -> None:
        data = self._data = reading.data
        name = Path(self._values["file"]).name
        self.size_line.setText(f"{name}: {counted(len(data), 'row')}, {counted(len(data.variables), 'variable')}")
        self.variables.show_variables(data)
        self.grid.show_data(data)
        for choice, control in self.choices.items():
            self._rows.setRowVisible(control, choice in reading.choices)
            control.blockSignals(True)
            _show_choice(control, reading.choices.get(choice))
            control.blockSignals(False)
        self.design.setEnabled(True)
        self._show_design()
        self.say("The file itself is never changed.")
        self.ok.setFocus()

    def _show_design(self) -> None:
        if data := self._data:
            self.design.show_values(Context(data, self._values))
            hint: list[Notice] = [] if self._values.get("weight") else data.weight_hint("No weight is chosen")
            self.notices.show_notices([*hint, *data.notices])

    def _fail(self, error: CrosscutError) -> None:
        self._data = None
        self.design.setEnabled(False)
        self.grid.cells.set(0, [])
        self.variables.table.cells.set(0, [])
        self.notices.show_notices([])
        self.say(str(error), error=True)


def _show_choice(control: QComboBox | QSpinBox, value: Any) -> None:
    if isinstance(control, QSpinBox):
        control.setValue(value or 1)
    elif value:
        if control.findData(value.lower()) < 0:
            control.addItem(value, value.lower())
        control.setCurrentIndex(control.findData(value.lower()))
