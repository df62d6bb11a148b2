"""The Figures tab: the page on the left, the preview in the middle, and one panel on the right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QListWidget, QListWidgetItem, QSplitter

from crosscut.errors import CrosscutError, Notice
from crosscut.project.composition import Composition, KeyStyle, PanelSource
from crosscut.report import Key
from crosscut.words import listed

from ..jobs import Stopped
from ..session import Session
from ..widgets.basics import button, column, framed, label, named, row, scrolling
from ..widgets.notices import Notices
from ..workbench.copying import copy_figure
from ..workbench.editors import Context
from ..workbench.exporting import FigureExport
from ..workbench.form import Form
from ..workbench.shelf import FigureShelf
from ..workbench.stage import Stage
from .dialogs import JournalDialog, KeyDialog, PanelDialog, swatch
from .preview import Preview
from .proof import Proof, make_proof

_MM_A_POINT = 25.4 / 72


class FiguresTab(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._asked: Any = None
        self.proof: Proof | None = None  # None while it is out of date
        self.shelf, self.panels = FigureShelf(session), named("Panels", QListWidget())
        self.page_form, self.panel_form = Form(Composition), Form(PanelSource)
        self.rules = button("Edit the journal's rules…", self._edit_rules, "link")
        self._panel_tools = [
            named("Move up", button("↑", partial(self._move, -1), tooltip="Move the panel up.")),
            named("Move down", button("↓", partial(self._move, 1), tooltip="Move the panel down.")),
            button("Remove", self._remove),
        ]
        tools = row(button("Add…", self._add), None, *self._panel_tools, spacing=4)
        left = column(
            self.shelf,
            label("Panels", "heading"),
            (self.panels, 1),
            tools,
            label("Page", "heading"),
            self.page_form,
            self.rules,
            margin=10,
        )

        self.preview, self.grey, self.facts = Preview(), QCheckBox("Greyscale"), label(look="faint")
        self.stage = Stage(
            framed(column(row(self.grey, None, self.facts, margin=6), (self.preview, 1), spacing=0), "page"),
            lambda: None,
        )

        self.keys, self.caption, self.notices = named("Legend", QListWidget()), label(wrap=True), Notices()
        self.keys.setFixedHeight(6 * self.fontMetrics().height() + 14)
        self.keys.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._heading = label(look="heading")
        self._outlets = framed(
            row((button("Export figure…", self.export_figure, "primary"), 1), button("Copy", self._copy), spacing=4)
        )
        copy_caption = button("Copy caption", lambda: QApplication.clipboard().setText(self.caption.text()), "link")
        legend = row(label("Legend", "heading"), None, button("Edit entry…", self._edit_key, "link"))
        advice = label("Drag a label on the page to move it. A double click puts it back.", "faint", wrap=True)
        caption = row(label("Caption", "heading"), None, copy_caption)
        self._details = framed(column(self._heading, self.panel_form, legend, self.keys, advice, caption, self.caption))
        right = column(self._outlets, self.notices, self._details, None, margin=10)
        for pane in (framed(left), self.stage, scrolling(framed(right))):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setSizes([280, 710, 290])

        self._redraw_soon = QTimer(self, singleShot=True, interval=150)
        for signal in (session.changed, session.data_changed, self.shelf.opened, self._redraw_soon.timeout):
            signal.connect(self.refresh)
        self.preview.resized.connect(self._redraw_soon.start)
        self.grey.toggled.connect(self.preview.set_grey)
        self.panels.currentRowChanged.connect(self._show_forms)
        self.preview.panel_clicked.connect(self.panels.setCurrentRow)
        self.preview.label_moved.connect(self._move_label)
        self.keys.itemActivated.connect(self._edit_key)
        self.page_form.edited.connect(partial(self._change, False))
        self.panel_form.edited.connect(partial(self._change, True))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session, figure, place = self._session, self.shelf.current, self.panels.currentRow()
        self.shelf.refresh()
        self.panels.blockSignals(True)
        self.panels.clear()
        self.panels.addItems([f"{chr(97 + at)}  {one.analysis}: {one.figure}" for at, one in enumerate(figure.panels)])
        self.panels.setCurrentRow(min(max(place, 0), len(figure.panels) - 1))
        self.panels.blockSignals(False)
        wanted = replace(session.project, figures=()), figure, self.preview.pixels
        if wanted != self._asked:
            self._asked, self.proof = wanted, None
            session.jobs.drop(self)
            if figure.panels:
                self.stage.expect_result()
                session.jobs.start(self, partial(make_proof, session.engine, *wanted), self._show, self._fail)
            else:
                self.stage.say(
                    "Figures for a paper", "Put panels from any analysis on one page.", [("Add a panel…", self._add)]
                )
        self._show_forms()

    def export_figure(self) -> None:
        if self.proof:
            FigureExport(
                self, self._session, self.shelf.current.name, self.proof.sheet, self.shelf.current.journal
            ).open()

    def _copy(self) -> None:
        if self.proof:
            copy_figure(self._outlets, self._session, self.proof.sheet, self.proof.journal)

    def _show(self, proof: Proof) -> None:
        self.proof, (width, height) = proof, proof.size
        self.preview.show_proof(proof)
        sizes = listed(f"{size:g}" for size in proof.text_sizes)
        self.facts.setText(f"{width * _MM_A_POINT:.1f} × {height * _MM_A_POINT:.1f} mm · text {sizes} pt")
        self.caption.setText(proof.caption)
        self.notices.show_notices([Notice(problem, warning=True) for problem in proof.problems])
        self.stage.show_result()
        self._show_forms()

    def _fail(self, error: CrosscutError) -> None:
        self._asked = None
        if isinstance(error, Stopped):
            self.stage.say("Cancelled", "", [("Draw again", self.refresh)])
        else:
            self.stage.say("This cannot be drawn yet", str(error))

    def _show_forms(self) -> None:
        figure, place, proof, data = self.shelf.current, self.panels.currentRow(), self.proof, self._session.data
        size = (
            {"width_mm": round(proof.size[0] * _MM_A_POINT, 1), "height_mm": round(proof.size[1] * _MM_A_POINT)}
            if proof
            else {}
        )
        self.page_form.show_values(Context(data, dict(figure), hints=size))
        self.rules.setVisible(bool(figure.journal))
        self._outlets.setEnabled(proof is not None)
        self.preview.setEnabled(proof is not None)
        self.preview.mark_panel(place)
        self._details.setVisible(place >= 0)
        for tool in self._panel_tools:
            tool.setEnabled(place >= 0)
        if place < 0:
            return
        self._heading.setText(f"Panel {chr(97 + place)}")
        hints: dict[str, str] = {}
        if proof:
            drawn = proof.originals[place].panels[-1]
            for side, axis in (("x", drawn.x), ("y", drawn.y)):
                hints |= {f"{side}_title": axis.title, f"{side}_limits": "{:.3g}, {:.3g}".format(*axis.limits)}
            self._show_keys(proof.originals[place].legend, figure.panels[place])
        self.panel_form.show_values(Context(data, dict(figure.panels[place]), hints=hints))

    def _show_keys(self, keys: Sequence[Key], panel: PanelSource) -> None:
        self.keys.clear()
        for key in keys:
            style = panel.legend.get(key.stem, KeyStyle())
            item = QListWidgetItem(style.text or key.text, self.keys)
            if key.colour:
                item.setIcon(swatch(style.colour or key.colour))
        self.keys.setCurrentRow(0)

    def _edit(self, name: str, change: Callable[[Composition], Composition]) -> None:
        try:
            figure = change(self.shelf.current)
        except CrosscutError as error:
            self.notices.show_notices([Notice(str(error), warning=True)])
            self._show_forms()
        else:
            self._session.edit(name, self._session.project.with_figure(figure))

    def _change(self, of_panel: bool, title: str, changes: Mapping[str, Any]) -> None:
        place = self.panels.currentRow() if of_panel else None
        self._edit(f"Change “{title}”", lambda figure: figure.changed(changes, place))

    def _add(self) -> None:
        def add(panel: PanelSource) -> None:
            self._edit("Add a panel", lambda figure: figure.with_panels([*figure.panels, panel]))
            self.panels.setCurrentRow(self.panels.count() - 1)

        PanelDialog(self, add).open()

    def _remove(self) -> None:
        place = self.panels.currentRow()
        self._edit(
            "Remove a panel", lambda figure: figure.with_panels(figure.panels[:place] + figure.panels[place + 1 :])
        )

    def _move(self, by: int) -> None:
        place, panels = self.panels.currentRow(), list(self.shelf.current.panels)
        if place + by in range(len(panels)):
            panels.insert(place + by, panels.pop(place))
            self._edit("Move a panel", lambda figure: figure.with_panels(panels))
            self.panels.setCurrentRow(place + by)

    def _move_label(self, place: int, name: str, offset: tuple[float, float] | None) -> None:
        labels = {other: at for other, at in {**self.shelf.current.panels[place].labels, name: offset}.items() if at}
        self._edit("Move a label", lambda figure: figure.changed({"labels": labels}, place))

    def _edit_key(self) -> None:
        if not self.proof or self.keys.currentRow() < 0:
            return
        place, originals = self.panels.currentRow(), self.proof.originals
        key: Key = originals[place].legend[self.keys.currentRow()]

        def restyle(style: KeyStyle, figure: Composition) -> Composition:
            for at, (panel, original) in enumerate(zip(figure.panels, originals, strict=False)):
                if any(other.stem == key.stem for other in original.legend):
                    styles = {stem: one.spelt_out() for stem, one in {**panel.legend, key.stem: style}.items()}
                    figure = figure.changed({"legend": {stem: one for stem, one in styles.items() if one}}, at)
            return figure

        style = self.shelf.current.panels[place].legend.get(key.stem, KeyStyle())
        KeyDialog(self, key, style, lambda new: self._edit("Change the legend", partial(restyle, new))).open()

    def _edit_rules(self) -> None:
        JournalDialog(self, self._session, self.shelf.current.journal).open()
