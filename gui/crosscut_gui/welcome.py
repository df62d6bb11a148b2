"""The first screen."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from . import theme
from .desks import Desk, Leftover, leftovers
from .places import recent_files
from .widgets.basics import button, column, empty, framed, label, literal, row

EXAMPLES = {
    "Scaling": "The whole electorate on one map",
    "Contrastive": "A party that looks united, until it is set against its rival",
    "ISCA": "Where migrants differ from the natives who resemble them, and where not",
    "Mixture": "Two kinds of region, by how much their people take part in politics",
    "Unfolding": "How PCA bends one scale into a horseshoe",
    "Figures": "Four panels, laid out for a journal",
}


class Welcome(QWidget):
    browse = Signal()
    file_chosen = Signal(object)
    recovery_chosen = Signal(object)
    study_chosen = Signal()
    example_chosen = Signal(str)  # the tab

    def __init__(self) -> None:
        super().__init__()
        logo = label()
        logo.setPixmap(theme.icon("crosscut").pixmap(60, 60))
        words = column(label("Crosscut", "hero"), label("Find the divisions hidden inside groups.", "faint"), spacing=0)
        invitation = (
            label("Drop a survey file here", "title"),
            label("SPSS, Stata, SAS, Excel or CSV, or a Crosscut project", "faint"),
        )
        for text in invitation:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button("Choose a file…", self.browse.emit, "primary")
        self._zone = framed(column(None, *invitation, row(None, choose, None), None, margin=20, spacing=10), "drop")
        self._zone.setMinimumHeight(170)

        examples = column(label("Or explore a simulated example", "heading"), spacing=3)
        self.examples = {}
        for tab, story in EXAMPLES.items():
            self.examples[tab] = button(f"{tab}: {story}", partial(self.example_chosen.emit, tab), "link")
            examples.addWidget(self.examples[tab])
        examples.addSpacing(8)
        examples.addWidget(label("Or a real survey", "heading"))
        credit = "A public-domain extract from the American National Election Studies."
        examples.addWidget(button("The 1996 American election study", self.study_chosen.emit, "link", credit))
        self._rescues = column()
        self._recent = column(spacing=3)
        lists = row((column(examples, None), 2), (column(self._recent, None), 1), spacing=30)
        middle = framed(column(row(logo, words, None, spacing=16), self._rescues, self._zone, lists, spacing=18))
        middle.setFixedWidth(760)
        self.setLayout(column(None, row(None, middle, None), None, margin=20))

    def set_hot(self, hot: bool) -> None:
        """Light the drop zone up while a file hovers over the window."""
        self._zone.setProperty("hot", hot)
        self._zone.style().polish(self._zone)

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_rescues()
        empty(self._recent)
        if paths := recent_files():
            self._recent.addWidget(label("Recent", "heading"))
        for path in paths:
            self._recent.addWidget(button(literal(path.name), partial(self.file_chosen.emit, path), "link", str(path)))

    def _offer_rescues(self) -> None:
        empty(self._rescues)
        for leftover in leftovers()[:3]:
            recover = button("Recover", partial(self.recovery_chosen.emit, leftover.file), "primary")
            discard = button("Discard", partial(self._discard, leftover))
            text = label(f"Crosscut closed with unsaved work: {leftover}.", wrap=True)
            self._rescues.addWidget(framed(row((text, 1), recover, discard, margin=10), "warning"))

    def _discard(self, leftover: Leftover) -> None:
        if (desk := Desk(leftover.file.parent)).claim():
            desk.clear()
        self._offer_rescues()
