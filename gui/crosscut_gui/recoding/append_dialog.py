"""Adding another survey round, once its conflicting labels are settled."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.readers import SUFFIXES
from crosscut.data.source import Source
from crosscut.data.steps import Append
from crosscut.data.steps.append import Conflict, Settling, conflicts
from crosscut.errors import CrosscutError
from crosscut.words import code_text, counted
from crosscut_analysis.work import Progress

from ..places import last_folder
from ..widgets.basics import button, framed, label, named, row, tip
from ..widgets.live import LiveDialog
from ..widgets.tables import Column, Table
from .step_dialog import Draft

_WAYS: dict[Settling, tuple[str, str]] = {
    "apart": ("Keep both", "The two meanings get codes of their own. A scale that gains a code becomes nominal."),
    "first": ("Use this label", "They mean the same, and the label in these data stays."),
    "second": ("Use the new label", "They mean the same, and the added file's label replaces it."),
}
_CHOICES = [name for name in ("sheet", "encoding", "separator", "decimal", "header_row") if name in Source.model_fields]


class AppendDialog(LiveDialog):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, "Append a survey round", "Append", (960, 580))
        self._draft = draft
        own = Path(self.session.project.source.file).stem
        self._step: Append = draft.step or Append.model_construct(
            file="", first_label=own, name=draft.data.rounds or "round"
        )
        self.conflicts: list[Conflict] = []
        self.file = named("File", QLineEdit(self._step.file, placeholderText="The survey file whose rows to add"))
        self.name, self.first_label, self.label = (
            named(str(Append.model_fields[name].title), QLineEdit(getattr(self._step, name)))
            for name in ("name", "first_label", "label")
        )
        self.label.setPlaceholderText("The file's name")
        self.choices = {
            name: QLineEdit(str(self._step.choices.get(name, "")), placeholderText="Automatic") for name in _CHOICES
        }
        choices = row()
        for name, field in self.choices.items():
            about = Source.model_fields[name]
            field.setToolTip(tip(about.description or ""))
            choices.addWidget(label(str(about.title)))
            choices.addWidget(named(str(about.title), field))
        folded = framed(choices)
        folded.setHidden(not self._step.choices)
        self.table, self._heading, self._scope = Table("Conflicts"), label(look="heading"), label()
        ways = [button(text, partial(self._settle, way), tooltip=about) for way, (text, about) in _WAYS.items()]
        self._settling = framed(row(self._scope, *ways, None))
        self.fill(
            row(
                label("File"), self.file, button("Browse…", self.browse), button("Import choices", folded.show, "link")
            ),
            folded,
            row(
                label("Variable"),
                self.name,
                label("calls these rows"),
                self.first_label,
                label("and the new"),
                self.label,
            ),
            self._heading,
            (self.table, 1),
            self._settling,
        )
        self.table.selectionModel().selectionChanged.connect(self._show_scope)
        for field in (self.file, self.name, self.first_label, self.label, *self.choices.values()):
            field.textChanged.connect(self._take_fields)
        self._take_fields()

    def browse(self) -> None:
        kinds = f"Surveys ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        if name := QFileDialog.getOpenFileName(self, "Append", str(last_folder()), kinds)[0]:
            self.file.setText(name)

    def finish(self) -> None:
        self._draft.enter(self.session, Append.parse(dict(self._step)))

    def refuse(self, error: CrosscutError) -> None:
        self._list([], "")
        super().refuse(error)

    def _take_fields(self) -> None:
        file = self.file.text().strip()
        choices: dict[str, Any] = {name: field.text() for name, field in self.choices.items() if field.text()}
        values: dict[str, Any] = {
            "file": file and str(Path(file).absolute()),
            "name": self.name.text().strip() or "round",
            "first_label": self.first_label.text().strip(),
            "label": self.label.text().strip(),
            "choices": {key: one for key, one in self._step.choices.items() if key not in _CHOICES} | choices,
        }
        if values["file"] != self._step.file:
            values |= {"settle": {}, "settle_all": None}  # they were decisions about another file
        self._step = self._step.model_copy(update=values)
        self._preview()

    def _preview(self) -> None:
        step, data, engine = self._step, self._draft.data, self.session.engine
        if not step.file:
            self._list([], "")
            self.ask("Choose the file to add.")
            return

        def work(progress: Progress) -> tuple[list[Conflict], Dataset | None]:
            other = engine.read(step.source, progress).data
            found = conflicts(data, other)
            return found, step.joined(data, other) if all(map(step.settling, found)) else None

        self.work_out(work, self._show)

    def _show(self, outcome: tuple[list[Conflict], Dataset | None]) -> None:
        found, joined = outcome
        self._list(found, f"{counted(len(found), 'code')} with different labels" if found else "No labels conflict")
        if joined:
            self.say(" ".join(joined.notices[len(self._draft.data.notices) :]))
        else:
            left = sum(not self._step.settling(conflict) for conflict in found)
            self.say(f"{counted(left, 'conflict')} to settle. Select rows to settle only those.", ready=False)

    def _list(self, found: list[Conflict], heading: str) -> None:
        self._heading.setText(heading)
        self._settling.setEnabled(bool(found))
        if found != self.conflicts or not found:
            self.conflicts = found
            columns = [
                Column("Variable", lambda at: found[at].variable),
                Column("Code", lambda at: code_text(found[at].code), numeric=True),
                Column("This label", lambda at: found[at].first),
                Column("The new label", lambda at: found[at].second),
                Column("Settled", lambda at: _WAYS[way][0] if (way := self._step.settling(found[at])) else "Not yet"),
            ]
            for stretch in (2, 3):
                self.table.show_columns(len(found), columns, stretch)
            self.table.setColumnWidth(4, 140)
        self.table.viewport().update()
        self._show_scope()

    def _show_scope(self) -> None:
        chosen = len(self.table.chosen_rows())
        unsettled = sum(not self._step.settling(conflict) for conflict in self.conflicts)
        everyone = "For all the rest:" if 0 < unsettled < len(self.conflicts) else "For all:"
        self._scope.setText(f"For the {chosen:,} selected:" if chosen else everyone)

    def _settle(self, way: Settling) -> None:
        step, chosen = self._step, [self.conflicts[at] for at in self.table.chosen_rows()]
        settle = {name: dict(codes) for name, codes in step.settle.items()}
        for conflict in chosen:
            settle.setdefault(conflict.variable, {})[code_text(conflict.code)] = way
        if not chosen and all(map(step.settling, self.conflicts)):
            settle = {}
        self._step = step.model_copy(update={"settle": settle, "settle_all": step.settle_all if chosen else way})
        self.table.clearSelection()
        self._preview()
