"""The main window: menus, drops, and the first screen or an open project."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QFileOpenEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from crosscut.words import shortened

from . import theme
from .activity import Activity
from .desks import leftovers
from .jobs import Jobs
from .mishaps import explain
from .places import recent_files, remember, remembered
from .welcome import EXAMPLES, Welcome
from .widgets.basics import literal, message

if TYPE_CHECKING:
    from .documents import Documents
    from .session import Session
    from .workspace import Workspace

_Keys = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - QSize(2, 26)))
        self.restoreGeometry(remembered("window"))
        self.setWindowIcon(theme.icon("crosscut"))
        self.setAcceptDrops(True)
        self._may_close = False
        self.jobs = Jobs(self)
        self.workspace: Workspace | None = None
        self.welcome = Welcome()
        self.welcome.browse.connect(lambda: self.documents.browse())
        self.welcome.file_chosen.connect(lambda path: self.documents.open(path))
        self.welcome.example_chosen.connect(lambda tab: self.documents.open_example(tab))
        self.welcome.study_chosen.connect(lambda: self.documents.open_election_study())
        self.welcome.recovery_chosen.connect(lambda path: self.documents.recover(path))
        self.setCentralWidget(self.welcome)
        self.activity = Activity(self.jobs)
        self.statusBar().addPermanentWidget(self.activity)
        self.statusBar().setFixedHeight(self.fontMetrics().height() + 12)
        self._add_menus()
        self._follow_session()

    @cached_property
    def documents(self) -> "Documents":
        """Made when first needed, so that the first screen does not wait for the engine's libraries."""
        from .documents import Documents

        documents = Documents(self, self.jobs)
        documents.opened.connect(self._show_session)
        documents.saved.connect(self._tell_saved)
        documents.warned.connect(self.statusBar().showMessage)
        return documents

    def report_mishap(self, error: BaseException) -> None:
        text = explain(error)
        if not any(
            box.isVisible() for box in self.findChildren(QMessageBox)
        ):  # one that repeats must not bury the window
            message(self, "Unexpected error", text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()
            self.welcome.set_hot(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.set_hot(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.set_hot(False)
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:
            self.documents.open(paths[0])
        else:
            message(self, "One file at a time", f"You dropped {len(paths)} files. Drop just the one to open.")

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close or not (self.documents.session and self.documents.session.is_modified):
            remember("window", self.saveGeometry())
            self.jobs.close()
            self.documents.close()
        else:
            event.ignore()
            self.documents.when_free(self._close_regardless)

    def _close_regardless(self) -> None:
        self._may_close = True
        self.close()

    def _add_menus(self) -> None:
        file, edit = self.menuBar().addMenu("&File"), self.menuBar().addMenu("&Edit")
        _action(file, "&Open…", _Keys.Open, lambda: self.documents.browse())
        self.recent = file.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        file.addAction("Open the simulated e&xample", lambda: self.documents.open_example(""))
        file.addAction("Open the 1996 e&lection study", lambda: self.documents.open_election_study())
        file.addSeparator()
        self._need_a_project = [
            _action(file, "&Save", _Keys.Save, lambda: self.documents.save()),
            _action(file, "Save &as…", _Keys.SaveAs, lambda: self.documents.save(ask=True)),
            _action(file, "&Export figure…", "Ctrl+E", lambda: self._open_project().export_figure()),
            _action(file, "Export &data…", "Ctrl+Shift+E", lambda: self.documents.export("data")),
            _action(file, "Export a re&port…", "", lambda: self.documents.export("report")),
            _action(file, "Export a replication &folder…", "", lambda: self.documents.export("replication")),
        ]
        file.addSeparator()
        _action(file, "&Quit", "Ctrl+Q", self.close)
        self.undo = _action(edit, "&Undo", _Keys.Undo, lambda: self._open_project().session.undo())
        self.redo = _action(edit, "&Redo", _Keys.Redo, lambda: self._open_project().session.redo())
        self._add_view_menu()
        _action(self.menuBar().addMenu("&Help"), "&How to use this tab", "F1", self.show_help)

    def _add_view_menu(self) -> None:
        view, looks = self.menuBar().addMenu("&View"), QActionGroup(self)
        for number, tab in enumerate(("Data", *EXAMPLES), 1):
            self._need_a_project.append(_action(view, tab, f"Ctrl+{number}", partial(self._show_tab, tab)))
        view.addSeparator()
        for look, text in theme.LOOKS.items():
            action = looks.addAction(_action(view, text, "", partial(theme.choose_look, look)))
            action.setCheckable(True)
            action.setChecked(look == theme.chosen_look())

    def _show_tab(self, tab: str) -> None:
        self._open_project().show_tab(tab)
        self._open_project().tabBar().setFocus()

    def show_help(self) -> None:
        from .help import Help

        (self.findChild(Help) or Help(self)).show_page(self.workspace.tab_name if self.workspace else "Data")

    def _list_recent(self) -> None:
        self.recent.clear()
        for leftover in leftovers():
            self.recent.addAction(literal(f"Recover {leftover}"), partial(self.documents.recover, leftover.file))
        for path in recent_files():
            self.recent.addAction(literal(path.name), partial(self.documents.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _open_project(self) -> "Workspace":
        assert self.workspace, "the action should have been disabled"
        return self.workspace

    def _show_session(self, session: "Session", tab: str) -> None:
        from .workspace import Workspace  # brings in pyqtgraph, which the first screen need not wait for

        if self.workspace:
            self.workspace.stop()
        else:
            self.takeCentralWidget()
            self.welcome.setParent(self)  # keeps the first screen alive, and hidden
        self.workspace = Workspace(session, tab)
        self.workspace.help.clicked.connect(self.show_help)
        session.told.connect(self._tell)
        session.changed.connect(self._follow_session)
        self.setCentralWidget(self.workspace)
        self._follow_session()

    def _follow_session(self) -> None:
        session = self.workspace.session if self.workspace else None
        for action in self._need_a_project:
            action.setEnabled(session is not None)
        edits = (session.history.to_undo, session.history.to_redo) if session else ("", "")
        for action, verb, edit in zip((self.undo, self.redo), ("&Undo", "&Redo"), edits, strict=True):
            action.setEnabled(bool(edit))
            action.setText(f"{verb}: {literal(shortened(edit, 60))}" if edit else verb)
        name = Path(session.path or session.project.source.file).name if session else ""
        self.setWindowTitle(f"{name}[*] – Crosscut" if name else "Crosscut[*]")
        self.setWindowModified(bool(session and session.is_modified))

    def _tell_saved(self, path: Path) -> None:
        self._tell(f"Saved {path}")

    def _tell(self, news: str) -> None:
        self.statusBar().showMessage(news, 10_000)


class FileOpener(QObject):
    """macOS announces a double-clicked file by an event, not on the command line."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.documents.open(Path(event.file()))
        return False


def _action(menu: QMenu, text: str, keys: QKeySequence.StandardKey | str, do: Callable[[], object]) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    action.triggered.connect(lambda: do())
    return action
