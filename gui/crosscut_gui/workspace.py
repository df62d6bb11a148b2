"""The tabs of an open project."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QTabWidget

from crosscut.methods import METHODS
from crosscut.words import counted, shortened

from .figures.tab import FiguresTab
from .places import remember, remembered
from .recoding.tab import DataTab
from .session import Session
from .widgets.basics import button, column, framed, label, looking, row, tip
from .workbench.tab import AnalysisTab


class Workspace(QTabWidget):
    """A tab is built when it is first shown: building them all would hold the window up."""

    def __init__(self, session: Session, first_tab: str = "") -> None:
        super().__init__()
        looking("main", self)
        self.tabBar().setAccessibleName("Tabs")
        self.session = session
        session.setParent(self)
        self._makers: dict[str, Callable[[], QSplitter]] = {"Data": partial(DataTab, session)}
        for name in dict.fromkeys(method.tab for method in METHODS.values()):
            methods = [one for one in METHODS.values() if one.tab == name]
            self._makers[name] = partial(AnalysisTab, session, name, methods)
        self._makers["Figures"] = partial(FiguresTab, session)
        self.tabs: dict[str, QSplitter] = {}
        for name in self._makers:
            self.addTab(framed(column()), name)
        self._about = label(look="faint")
        self.help = button("Help", look="link", tooltip="What this tab is for, and how to read it (F1).")
        corner = framed(row(self._about, self.help, spacing=14))
        corner.setContentsMargins(0, 0, 12, 4)
        self.setCornerWidget(corner)
        session.data_changed.connect(self._describe)
        self._describe()
        analysed = (METHODS[analysis.method].tab for analysis in session.project.analyses)
        self.show_tab(first_tab or next(analysed, "Data"))
        self.currentChanged.connect(self._build)
        QTimer.singleShot(0, self, self._build)

    @property
    def tab_name(self) -> str:
        return self.tabText(self.currentIndex())

    @property
    def tab(self) -> QSplitter:
        self._build()
        return self.tabs[self.tab_name]

    def show_tab(self, name: str) -> None:
        self.setCurrentIndex(list(self._makers).index(name))

    def export_figure(self) -> None:
        if isinstance(tab := self.tab, AnalysisTab | FiguresTab):
            tab.export_figure()

    def stop(self) -> None:
        """Drop every job whose outcome would be delivered here."""
        self.session.jobs.drop_within(self)

    def _build(self) -> None:
        name, page = self.tab_name, self.currentWidget()
        if name not in self.tabs and page and (layout := page.layout()):
            tab = self.tabs[name] = self._makers[name]()
            tab.restoreState(remembered(name))
            tab.splitterMoved.connect(lambda: remember(name, tab.saveState()))
            layout.addWidget(tab)
            tab.show()

    def _describe(self) -> None:
        data = self.session.data
        weight = f"default weight: {data.weight}" if data.weight else "no default weight"
        facts = [shortened(data.label, 32), counted(len(data), "row"), counted(len(data.variables), "variable"), weight]
        self._about.setText(" · ".join(filter(None, facts)))
        self._about.setToolTip(tip(data.label))
