"""The tabs of an open project."""

from PySide6.QtWidgets import QTabWidget

from crosscut.methods import METHODS
from crosscut.words import counted

from .recoding.tab import DataTab
from .session import Session
from .widgets.basics import label, looking
from .workbench.tab import AnalysisTab


class Workspace(QTabWidget):
    def __init__(self, session: Session, first_tab: str = "") -> None:
        super().__init__()
        looking("main", self)
        self.session = session
        session.setParent(self)
        self.data_tab = DataTab(session)
        self.addTab(self.data_tab, "Data")
        self.tabs: dict[str, AnalysisTab] = {}
        for name in dict.fromkeys(method.tab for method in METHODS.values()):
            tab = self.tabs[name] = AnalysisTab(session, name, [one for one in METHODS.values() if one.tab == name])
            self.addTab(tab, name)
        self._about = label(look="faint")
        self._about.setContentsMargins(0, 0, 12, 6)
        self.setCornerWidget(self._about)
        session.data_changed.connect(self._describe)
        self._describe()
        for analysis in session.project.analyses[:1]:
            self.setCurrentWidget(self.tabs[first_tab or METHODS[analysis.method].tab])

    def export_figure(self) -> None:
        if isinstance(tab := self.currentWidget(), AnalysisTab):
            tab.export_figure()

    def stop(self) -> None:
        """Drop every job whose outcome would be delivered here."""
        self.session.jobs.drop(self.session)
        for tab in self.tabs.values():
            tab.runner.stop()

    def _describe(self) -> None:
        data = self.session.data
        weight = f"weighted by {data.weight}" if data.weight else "no weight"
        facts = [data.label[:50], counted(len(data), "row"), counted(len(data.variables), "variable"), weight]
        self._about.setText(" · ".join(filter(None, facts)))
