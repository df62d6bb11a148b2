"""Which of a tab's analyses is open, and adding, renaming and removing them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from crosscut.errors import CrosscutError
from crosscut.methods import AnyMethod
from crosscut.project import Analysis
from crosscut.project.recipe import good_name, require_good_name

from ..session import Session
from ..widgets.basics import Dialog, button, combo, row


class Shelf(QWidget):
    opened = Signal()

    def __init__(self, session: Session, tab: str, methods: Sequence[AnyMethod]) -> None:
        super().__init__()
        self._session, self._tab, self._methods = session, tab, methods
        self._wanted = ""
        self.names = combo("Analysis")
        self.names.textActivated.connect(self.open)
        self.menu = QMenu(self)
        self.menu.addAction("New analysis", lambda: self.add(self._blank()))
        self.menu.addAction("Duplicate", lambda: self.add(self.current))
        self.menu.addAction("Rename…", lambda: _RenameDialog(self, session, self.current).open())
        self.menu.addAction("Delete", self._delete)
        more = button("Edit", look="menu", tooltip="Add, duplicate, rename or delete an analysis.")
        more.setMenu(self.menu)
        self.setLayout(row((self.names, 1), more, spacing=4))

    @property
    def analyses(self) -> list[Analysis]:
        own = {method.name for method in self._methods}
        return [analysis for analysis in self._session.project.analyses if analysis.method in own]

    @property
    def current(self) -> Analysis:
        """An empty tab shows a blank analysis, which joins the project with its first edit."""
        analyses = self.analyses or [self._blank()]
        return next((analysis for analysis in analyses if analysis.name == self._wanted), analyses[0])

    def open(self, name: str) -> None:
        self._wanted = name
        self.opened.emit()

    def refresh(self) -> None:
        self.names.clear()
        self.names.addItems([analysis.name for analysis in self.analyses or [self.current]])
        self.names.setCurrentText(self.current.name)

    def rename(self, old: Analysis, name: str) -> None:
        project = self._session.project.with_analysis(old)
        self._wanted = name
        analyses = tuple(replace(one, name=name) if one.name == old.name else one for one in project.analyses)
        self._session.edit(f"Rename {old.name}", replace(project, analyses=analyses))

    def _blank(self) -> Analysis:
        return Analysis(self._session.project.unused_name(self._tab), self._methods[0].name)

    def add(self, like: Analysis) -> None:
        project = self._session.project
        self._wanted = project.unused_name(good_name(like.name))
        self._session.edit(f"Add {self._wanted}", project.with_analysis(replace(like, name=self._wanted)))

    def _delete(self) -> None:
        project, name = self._session.project, self.current.name
        rest = tuple(analysis for analysis in project.analyses if analysis.name != name)
        self._session.edit(f"Delete {name}", replace(project, analyses=rest))


class _RenameDialog(Dialog):
    def __init__(self, shelf: Shelf, session: Session, analysis: Analysis) -> None:
        super().__init__(shelf, "Rename analysis", "Rename", (460, 0))
        self._taken = {one.name.casefold() for one in session.project.analyses if one.name != analysis.name}
        self.name = QLineEdit(analysis.name)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.name.textChanged.connect(self._check)
        self.accepted.connect(lambda: shelf.rename(analysis, self.name.text().strip()))
        self.fill(self.name)

    def _check(self) -> None:
        try:
            taken = require_good_name(self.name.text().strip()).casefold() in self._taken
        except CrosscutError as error:
            self.say(str(error), error=True)
        else:
            self.say("Another analysis has this name." if taken else "", error=taken)
