"""Choosing a panel, restyling a legend's entry, and editing a journal's rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QFormLayout, QLineEdit, QListWidget, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.journals import PRESETS, TITLES, Journal, journal_named
from crosscut.project.composition import KeyStyle, PanelSource
from crosscut.report import Key
from crosscut.report.palette import SHAPES, distinct, resolved

from ..session import Session
from ..widgets.basics import Dialog, button, column, combo, label, named, row
from ..widgets.live import LiveDialog
from ..workbench.editors import Context
from ..workbench.form import Form


class PanelDialog(LiveDialog):
    def __init__(self, parent: QWidget, chosen: Callable[[PanelSource], None]) -> None:
        super().__init__(parent, "Add a panel", "Add", (600, 380))
        self._chosen, self._parts = chosen, list[str]()
        self.analyses, self.figures = named("Analysis", QListWidget()), named("Figure", QListWidget())
        self.analyses.addItems([analysis.name for analysis in self.session.project.analyses])
        self.analyses.currentTextChanged.connect(self._offer)
        self.figures.doubleClicked.connect(self.accept)
        lists = (column(label(one.accessibleName(), "heading"), one) for one in (self.analyses, self.figures))
        self.fill(row(*lists))
        self.ask("There is no analysis yet. Make one in another tab.")
        self.analyses.setCurrentRow(0)

    def finish(self) -> None:
        self._chosen(
            PanelSource(analysis=self.analyses.currentItem().text(), figure=self._parts[self.figures.currentRow()])
        )

    def _offer(self, name: str) -> None:
        engine, project = self.session.engine, self.session.project
        self.figures.clear()
        self.say("Running it…")
        self.work_out(lambda progress: engine.reports(project, progress)[name].figures.titles, self._list)

    def _list(self, titles: Mapping[str, str]) -> None:
        self._parts = list(titles)
        self.figures.addItems(list(titles.values()))
        self.figures.setCurrentRow(0)
        self.say("")


def swatch(colour: str) -> QIcon:
    square = QPixmap(14, 14)
    square.fill(QColor(resolved(colour)))
    return QIcon(square)


class KeyDialog(Dialog):
    def __init__(self, parent: QWidget, key: Key, style: KeyStyle, chosen: Callable[[KeyStyle], None]) -> None:
        super().__init__(parent, "Legend entry", "Change", (520, 0))
        self.text, self.colour, self.shape = QLineEdit(style.text or ""), combo("Colour"), combo("Marker")
        self.text.setPlaceholderText(key.text)
        rows = QFormLayout()
        rows.addRow("Text", self.text)
        self.colour.addItem(swatch(key.colour or "#000000"), "Automatic", None)
        for colour in dict.fromkeys([*map(distinct, range(10)), "#000000", "#999999", style.colour or "#000000"]):
            self.colour.addItem(swatch(colour), colour, colour)
        self.colour.setCurrentIndex(max(self.colour.findData(style.colour), 0))
        for shape in (None, *SHAPES):
            self.shape.addItem((shape or "automatic").capitalize(), shape)
        self.shape.setCurrentIndex(max(self.shape.findData(style.shape), 0))
        if key.colour:
            rows.addRow("Colour", row((self.colour, 1), button("Other…", self._mix)))
            rows.addRow("Marker", self.shape)
        self.fill(rows)
        self.say("Changes this entry in every panel. A space as its text hides it.")
        self.accepted.connect(
            lambda: chosen(
                KeyStyle(
                    text=self.text.text() or None, colour=self.colour.currentData(), shape=self.shape.currentData()
                )
            )
        )

    def _mix(self) -> None:
        if (colour := QColorDialog.getColor(parent=self)).isValid():
            self.colour.addItem(swatch(colour.name()), colour.name(), colour.name())
            self.colour.setCurrentIndex(self.colour.count() - 1)


class JournalDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, name: str) -> None:
        super().__init__(parent, f"Rules of {TITLES.get(name, name)}", "Save", (480, 0))
        self._session, self._name = session, name
        self._values = journal_named(name, session.project.journals).model_dump(mode="json")
        self.form = Form(Journal)
        self.form.edited.connect(lambda _, change: self._change(change))
        self.add_button(button("Reset", lambda: self._change(self._preset)))
        self.fill(self.form)
        self._change({})

    @property
    def _preset(self) -> dict[str, Any]:
        return Journal.parse(PRESETS.get(self._name, {})).model_dump(mode="json")

    def accept(self) -> None:
        self.ok.setFocus()  # commits what is still being typed
        if self.ok.isEnabled():
            project, preset = self._session.project, self._preset
            edits = {name: value for name, value in self._values.items() if value != preset[name]}
            self._session.edit(
                "Change the journal's rules", replace(project, journals={**project.journals, self._name: edits})
            )
            super().accept()

    def _change(self, change: Mapping[str, Any]) -> None:
        plain = Journal().model_dump(mode="json")
        self._values |= {name: plain[name] if value is None else value for name, value in change.items()}
        self.form.show_values(Context(self._session.data, self._values))
        try:
            Journal.parse(self._values)
        except CrosscutError as error:
            self.say(str(error), error=True)
        else:
            self.say("Saved with this project.")
