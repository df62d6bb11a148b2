"""Which of a tab's analyses or figures is open, and adding, renaming and removing them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from crosscut.errors import CrosscutError
from crosscut.methods import AnyMethod
from crosscut.project import Analysis, Project
from crosscut.project.composition import Composition
from crosscut.project.recipe import good_name, require_good_name

from ..session import Session
from ..widgets.basics import Dialog, button, combo, row

Entry = TypeVar("Entry", Analysis, Composition)


class Shelf(QWidget, Generic[Entry]):
    opened = Signal()

    def __init__(self, session: Session, noun: str) -> None:
        super().__init__()
        self._session, self._wanted = session, ""
        self.names = combo(noun.capitalize())
        self.names.textActivated.connect(self.open)
        self.menu = QMenu(self)
        self.menu.addAction(f"New {noun}", lambda: self.add(self.blank()))
        self.menu.addAction("Duplicate", lambda: self.add(self.current))
        self.menu.addAction("Rename…", lambda: _RenameDialog(self, session, self.current.name).open())
        self.menu.addAction("Delete", self._delete)
        more = button("Edit", look="menu", tooltip="Add, duplicate, rename or delete.")
        more.setMenu(self.menu)
        self.setLayout(row((self.names, 1), more, spacing=4))

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def blank(self) -> Entry:
        raise NotImplementedError

    def project_with(self, entry: Entry, name: str) -> Project:
        raise NotImplementedError

    @property
    def current(self) -> Entry:
        """An empty tab shows a blank entry, which joins the project with its first edit."""
        entries = self.entries() or [self.blank()]
        return next((entry for entry in entries if entry.name == self._wanted), entries[0])

    def open(self, name: str) -> None:
        self._wanted = name
        self.opened.emit()

    def refresh(self) -> None:
        self.names.clear()
        self.names.addItems([entry.name for entry in self.entries() or [self.current]])
        self.names.setCurrentText(self.current.name)

    def rename(self, name: str) -> None:
        old, self._wanted = self.current, name
        self._session.edit(f"Rename {old.name}", self.project_with(old, old.name).renamed(old.name, name))

    def add(self, like: Entry) -> None:
        self._wanted = self._session.project.unused_name(good_name(like.name))
        self._session.edit(f"Add {self._wanted}", self.project_with(like, self._wanted))

    def _delete(self) -> None:
        self._session.edit(f"Delete {self.current.name}", self._session.project.without(self.current.name))


class AnalysisShelf(Shelf[Analysis]):
    def __init__(self, session: Session, tab: str, methods: Sequence[AnyMethod]) -> None:
        super().__init__(session, "analysis")
        self._tab, self._methods = tab, [method.name for method in methods]

    def entries(self) -> Sequence[Analysis]:
        return [analysis for analysis in self._session.project.analyses if analysis.method in self._methods]

    def blank(self) -> Analysis:
        return Analysis(self._session.project.unused_name(self._tab), self._methods[0])

    def project_with(self, entry: Analysis, name: str) -> Project:
        return self._session.project.with_analysis(replace(entry, name=name))


class FigureShelf(Shelf[Composition]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "figure")

    def entries(self) -> Sequence[Composition]:
        return self._session.project.figures

    def blank(self) -> Composition:
        return self._session.project.new_figure()

    def project_with(self, entry: Composition, name: str) -> Project:
        return self._session.project.with_figure(entry.model_copy(update={"name": name}))


class _RenameDialog(Dialog):
    def __init__(self, shelf: Shelf[Entry], session: Session, old: str) -> None:
        super().__init__(shelf, "Rename", "Rename", (460, 0))
        self._taken = {name.casefold() for name in session.project.names if name != old}
        self.name = QLineEdit(old)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.name.textChanged.connect(self._check)
        self.accepted.connect(lambda: shelf.rename(self.name.text().strip()))
        self.fill(self.name)

    def _check(self) -> None:
        try:
            taken = require_good_name(self.name.text().strip()).casefold() in self._taken
        except CrosscutError as error:
            self.say(str(error), error=True)
        else:
            self.say("Another analysis or figure has this name." if taken else "", error=taken)
