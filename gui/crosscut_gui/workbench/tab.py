"""An analysis tab: settings on the left, the result in the middle, and how to read it on the right."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter

from crosscut.data.steps import Compute, MarkRows, parse_step
from crosscut.errors import CrosscutError, Cure
from crosscut.methods import AnyMethod, method_named
from crosscut.project import Analysis
from crosscut.report import Report
from crosscut.words import listed

from ..jobs import Stopped
from ..plots.legend import Legend
from ..session import Session
from ..widgets.basics import button, column, combo, empty, framed, label, scrolling, tip
from ..widgets.notices import Notices
from .editors import Context
from .form import Form, with_defaults
from .outlets import Outlets
from .results import Results
from .runner import Outcome, Request, Runner
from .saving import SaveVariablesDialog
from .shelf import AnalysisShelf
from .stage import Stage
from .subgroup import SubgroupPanel


class AnalysisTab(QSplitter):
    def __init__(self, session: Session, name: str, methods: Sequence[AnyMethod]) -> None:
        super().__init__()
        self._session = session
        self._shown: Outcome | None = None
        self._asked: Request | None = None
        self._steering = False  # whether the edit in hand should keep the map facing the same way
        self._figure = ""  # the one that the user asked for last, which a result may not have
        self._method: AnyMethod | None = None
        self.form: Form
        self.view_form: Form

        self.shelf = AnalysisShelf(session, name, methods)
        self.methods, self._purpose = combo("Method"), label(look="faint", wrap=True)
        for method in methods:
            self.methods.addItem(method.title, method.name)
            self.methods.setItemData(self.methods.count() - 1, tip(method.purpose), Qt.ItemDataRole.ToolTipRole)
        self.methods.setVisible(len(methods) > 1)
        self._form_slot, self._view_slot = column(), column()
        self.legend, self.headline, self.notices = Legend(), label(wrap=True), Notices()
        self.results = Results(self.legend)
        self.stage = Stage(self.results, lambda: self.runner.sketch)
        self.outlets = Outlets(session, self.results, lambda: self.shelf.current)
        self.runner = Runner(session, self)
        self.save_variables = button(
            "Save as variables…", look="link", tooltip="Add each respondent's results to the data."
        )
        self.open_as_data = button(
            "Open as data", self._open_as_data, "link", "Analyse these answers in the other tabs."
        )
        self._checks, self.subgroup = column(spacing=2), SubgroupPanel(session)
        links = column(self._checks, self.save_variables, self.open_as_data, spacing=2)
        self._reading = framed(column(self.legend, self.subgroup, self.headline, links, self.notices, spacing=10))
        left = column(self.shelf, self.methods, self._purpose, self._form_slot, None, margin=10)
        for pane, stretch in (
            (scrolling(framed(left)), 0),
            (self.stage, 1),
            (scrolling(framed(column(self.outlets, self._view_slot, self._reading, None, margin=10))), 0),
        ):
            self.addWidget(pane)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setSizes([300, 700, 280])

        self.results.figures.currentChanged.connect(self._note_figure)
        self.results.canvas.chosen.connect(self._choose)
        self.results.canvas.selected.connect(session.select)
        session.selection_changed.connect(self._light)
        self._light()
        self.subgroup.saved.connect(self._save_subgroup)
        self.save_variables.clicked.connect(self._save_variables)
        for signal in (session.changed, session.data_changed, self.shelf.opened, self.results.wants_table):
            signal.connect(self.refresh)
        self.methods.activated.connect(self._change_method)
        self.notices.cure_chosen.connect(self._cure)
        self.results.alpha_bar.moved.connect(self._try_out)
        self.results.alpha_bar.chosen.connect(self._steer)
        self.runner.finished.connect(self._show)
        self.runner.failed.connect(self._show_error)

    @property
    def report(self) -> Report | None:
        """The report of the current settings; None while there is none, or only a stale one."""
        return self._shown.report if self._shown and self._shown.request is self._asked else None

    def showEvent(self, event: QShowEvent) -> None:
        self.subgroup.follow(self.report.people if self.report else None)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        analysis = self.shelf.current
        method = method_named(analysis.method)
        self._show_settings(method, analysis)
        if unset := [
            str(field.title).lower()
            for name, field in method.settings.model_fields.items()
            if field.is_required() and not analysis.settings.get(name)
        ]:
            self.runner.stop()
            self._asked = None
            self._withdraw(method.title, f"To begin, choose the {listed(unset)} on the left.")
            return
        request = self._request(analysis, self._steering)
        if self._asked is None or replace(self._asked, follow=None) != replace(request, follow=None):
            self._asked = request
            self._mark_stale(True)
            self.stage.expect_result()
            self.runner.run(request)

    def export_figure(self) -> None:
        self.outlets.export_figure()

    def _save_variables(self) -> None:
        if self.report:
            SaveVariablesDialog(self, self._session, self.shelf.current, self.report).open()

    def _open_as_data(self) -> None:
        if self.report and self.report.dataset:
            self._session.simulated.emit(self.report.dataset, self.shelf.current)

    def _light(self) -> None:
        self.results.canvas.light(self._session.selection)

    def _save_subgroup(self, step: Compute | MarkRows) -> None:
        coloured = self.shelf.current.with_view({"colour_by": step.name})
        self._session.edit(step.describe(), self._session.project.with_steps(step).with_analysis(coloured))
        self._session.select()

    def _choose(self, chosen: Mapping[str, Any]) -> None:
        """A click on a figure changes settings or, where it names a method, opens a new analysis."""
        settings = dict(chosen)
        if method := settings.pop("method", None):
            self._figure = ""
            self.shelf.add(Analysis(settings.pop("name"), method, settings))
        else:
            self._change_settings("a setting", settings)

    def _bring_up(self, changes: Mapping[str, Any]) -> None:
        """Turn to the figure that a change is about."""
        method = method_named(self.shelf.current.method)
        for name, field in (method.settings.model_fields | method.view.model_fields).items():
            extra: Any = field.json_schema_extra
            if changes.get(name) is not None and extra["shows"]:
                self._figure = extra["shows"]

    def _note_figure(self) -> None:
        self._figure = self.results.figures.current
        self.refresh()

    def _request(self, analysis: Analysis, follow: bool, draft: bool = False) -> Request:
        previous = self._shown.report if follow and self._shown else None
        return Request(
            replace(self._session.project, analyses=(), figures=(), journals={}, sets={}),
            analysis,
            (self._figure, self.results.wanted_table),
            previous,
            draft,
        )

    def _show_settings(self, method: AnyMethod, analysis: Analysis) -> None:
        self.shelf.refresh()
        if method is not self._method:
            self._method = method
            self.methods.setCurrentIndex(self.methods.findData(method.name))
            self._purpose.setText(method.purpose)
            self.form, self.view_form = Form(method.settings), Form(method.view, more="More display options")
            self.form.edited.connect(self._change_settings)
            self.form.tried.connect(self._try_out)
            self.view_form.edited.connect(self._change_view)
            for slot, form in ((self._form_slot, self.form), (self._view_slot, self.view_form)):
                empty(slot)
                slot.addWidget(form)
        values = with_defaults(method.settings, analysis.settings) | with_defaults(method.view, analysis.view)
        for form in (self.form, self.view_form):
            form.show_values(Context(self._session.data, values, self._shown.report if self._shown else None))

    def _edit(self, name: str, analysis: Analysis) -> None:
        self._session.edit(name, self._session.project.with_analysis(analysis))

    def _change_settings(self, title: str, changes: Mapping[str, Any]) -> None:
        self._bring_up(changes)
        if "alpha" in changes:
            self._steer(changes)
        else:
            self._edit(f"Change {title.lower()}", self.shelf.current.with_settings(changes))

    def _change_view(self, title: str, changes: Mapping[str, Any]) -> None:
        self._bring_up(changes)
        self._edit(f"Change “{title}”", self.shelf.current.with_view(changes))

    def _change_method(self) -> None:
        method, analysis = method_named(self.methods.currentData()), self.shelf.current
        settings, view = method.settings.acceptable(analysis.settings), method.view.acceptable(analysis.view)
        if not method.needs_data:  # the simulations give one name to a number and to a list of them
            settings = {}
        self._edit(f"Change to {method.title}", Analysis(analysis.name, method.name, settings, view))

    def _cure(self, cure: Cure) -> None:
        self._bring_up({**cure.settings, **cure.view})
        project = self._session.project.with_steps(*map(parse_step, cure.steps))
        self._session.edit(
            cure.label, project.with_analysis(self.shelf.current.with_settings(cure.settings).with_view(cure.view))
        )

    def _try_out(self, changes: Mapping[str, Any]) -> None:
        def frame() -> Request:
            self._asked = self._request(
                self.shelf.current.without_checks().with_settings(changes), follow=True, draft=True
            )
            return self._asked

        self.runner.run_frame(frame)

    def _steer(self, changes: Mapping[str, Any]) -> None:
        self._steering = True
        try:
            self._edit("Change α", self.shelf.current.with_settings(changes))
        finally:
            self._steering = False

    def _show(self, outcome: Outcome) -> None:
        request = outcome.request
        if not request.draft and outcome.analysis != request.analysis == self.shelf.current:
            # The flips that kept the map steady go into the project, so that its recipe draws the same picture.
            self._asked = replace(request, analysis=outcome.analysis)
            outcome = replace(outcome, request=self._asked)
            self._session.amend(self._session.project.with_analysis(outcome.analysis))
        self._shown = outcome
        self.stage.show_result()
        self.results.show_report(outcome.report, request.parts[0])
        self._mark_stale(request.draft)  # words that changed on every frame could not be read
        if not request.draft:
            self.headline.setText(outcome.report.headline)
            self.notices.show_notices(outcome.report.notices)
            self.save_variables.setVisible(outcome.report.variables is not None)
            self.open_as_data.setVisible(outcome.report.dataset is not None)
            empty(self._checks)
            for check in outcome.report.checks:
                self._checks.addWidget(button(check.label, partial(self._cure, check), "link"))
            self._reading.show()
            self.subgroup.follow(outcome.report.people)
            self._show_settings(method_named(self.shelf.current.method), self.shelf.current)

    def _show_error(self, error: CrosscutError) -> None:
        self._asked = None
        if isinstance(error, Stopped):
            text = "What you see belongs to earlier settings." if self.results.isVisible() else ""
            self.stage.say("Cancelled", text, [("Run again", self.refresh)], over_result=True)
        else:
            cures = [(cure.label, partial(self._cure, cure)) for cure in error.cures]
            self._withdraw("This cannot be run yet", str(error), cures)

    def _withdraw(self, title: str, text: str, actions: Any = ()) -> None:
        self._shown = None
        self._reading.hide()
        self.outlets.offer(None)
        self.stage.say(title, text, actions)

    def _mark_stale(self, stale: bool) -> None:
        self._reading.setEnabled(not stale)
        self.outlets.offer(None if stale else self.report)
