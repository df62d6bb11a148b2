"""The controls for how a file is read. Only those that the file has are shown."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QSpinBox, QWidget

from crosscut.data.readers import Reading, usual_choices
from crosscut.data.source import Source

from ..widgets.basics import FieldButton, combo, tip

_CHOICES: dict[str, dict[Any, str]] = {
    "member": {},
    "sheet": {},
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
    "date_order": {"dmy": "Day first: 31/12", "mdy": "Month first: 12/31"},
    "text_scales": {True: "Ordered codes", False: "Keep as text"},
}
_COUNTS = {"header_row": 1000, "header_rows": 10}


class Choices(QWidget):
    chosen = Signal(object)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self.controls = {name: self._add(name) for name in (*_CHOICES, *_COUNTS, "catalogue")}
        # Before anything is read, so that a file that fails can be mended.
        self._show(dict.fromkeys(usual_choices(path)))

    def show_reading(self, reading: Reading) -> None:
        for name, offered in reading.offers.items():
            if isinstance(control := self.controls[name], QComboBox):
                control.clear()
                for one in offered:
                    control.addItem(one, one)
        self._show(reading.choices)

    def _add(self, name: str) -> QWidget:
        field = Source.model_fields[name]
        control: QComboBox | QSpinBox | FieldButton
        if name in _CHOICES:
            control = choices = combo(str(field.title))
            choices.setPlaceholderText("Automatic")
            for value, text in _CHOICES[name].items():
                choices.addItem(text, value)
            choices.activated.connect(lambda: self._choose(name, choices.currentData()))
        elif name in _COUNTS:
            control = QSpinBox(minimum=1, maximum=_COUNTS[name])
            control.setKeyboardTracking(False)
            control.valueChanged.connect(partial(self._choose, name))
        else:
            control = FieldButton()
            control.clicked.connect(self._browse)
        control.setToolTip(tip(str(field.description)))
        self._rows.addRow(str(field.title), control)
        return control

    def _choose(self, name: str, value: Any) -> None:
        self.chosen.emit({name: value})

    def _browse(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self, "Catalogue", str(self._path.parent), "SAS labels (*.sas7bcat)")
        if file:
            self._choose("catalogue", file)

    def _show(self, values: Mapping[str, Any]) -> None:
        for name, control in self.controls.items():
            value = values.get(name)
            self._rows.setRowVisible(control, name in values)
            control.blockSignals(True)
            if isinstance(control, QSpinBox):
                control.setValue(value or 1)
            elif isinstance(control, FieldButton):
                control.setText(Path(value).name if value else "Choose…")
            elif isinstance(control, QComboBox) and value is not None:
                key = (
                    value.lower().removesuffix("-sig").replace("cp125", "windows-125") if name == "encoding" else value
                )
                if control.findData(key) < 0:
                    control.addItem(value, key)
                control.setCurrentIndex(control.findData(key))
            control.blockSignals(False)
