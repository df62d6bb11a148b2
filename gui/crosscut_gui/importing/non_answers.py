"""Proposing undeclared non-answers as missing."""

from collections import defaultdict
from typing import Any

from PySide6.QtWidgets import QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.suspects import declaring_steps, suspected
from crosscut.data.variable import Code
from crosscut_analysis.work import Progress

from ..widgets.basics import button, column, label, row
from ..widgets.tables import Column
from ..widgets.variables import Ticks, TickTable

Proposal = tuple[str, Code]


def proposals(data: Dataset, progress: Progress) -> list[Proposal]:
    found: list[Proposal] = []
    for name, variable in data.variables.items():
        progress.check()
        found += [(name, code) for code in suspected(variable)]
    return found


class NonAnswers(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ticks = Ticks([])
        self.table = TickTable("Non-answers", self.ticks)
        about = "These codes look like non-answers. Ticked ones become missing; untick any that is a real answer."
        links = row(
            button("Tick all", lambda: self.ticks.tick(self.ticks.keys), "link"),
            button("Untick all", lambda: self.ticks.tick([]), "link"),
            None,
            spacing=18,
        )
        self.setLayout(column(label(about, wrap=True), self.table, links, margin=6))

    def propose(self, data: Dataset, found: list[Proposal]) -> None:
        real = set(self.ticks.keys) - self.ticks.ticked.keys()
        self.ticks.keys = found

        def count(place: int) -> str:
            name, code = found[place]
            return f"{data[name].counts[data[name].values.searchsorted(code)]:,}"

        columns = [
            Column("Variable", lambda place: found[place][0]),
            Column("Code", lambda place: data[found[place][0]].coded_label(found[place][1])),
            Column("Rows", count, numeric=True),
            Column("Question", lambda place: data[found[place][0]].label, faint=lambda _: True),
        ]
        self.table.show_columns(len(found), columns, stretch=3)
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), 220) + 24)
        self.ticks.tick([proposal for proposal in found if proposal not in real])

    def steps(self, left_out: set[str]) -> list[dict[str, Any]]:
        codes: dict[str, dict[str, list[Code]]] = {"missing": defaultdict(list), "real": defaultdict(list)}
        for name, code in self.ticks.keys:
            if name not in left_out:
                codes["missing" if (name, code) in self.ticks.ticked else "real"][name].append(code)
        return [step for kind, own in codes.items() for step in declaring_steps(kind, own.items())]
