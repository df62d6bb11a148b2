"""What the dialogs that make a step share: a preview of before and after, and one way into the project."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.steps import Step, parse_step
from crosscut.data.steps.base import PlainStep, Recoding
from crosscut.data.variable import Variable
from crosscut.errors import CrosscutError, Cure, Notice
from crosscut.project.renaming import with_steps_at
from crosscut.words import counted, listed
from crosscut_analysis.work import Progress

from ..session import Session
from ..widgets.basics import Item, button, column, combo, label, named, row
from ..widgets.live import LiveDialog
from ..widgets.notices import Notices
from ..widgets.variables import VariablesDialog
from .distribution import Distribution, Line, lines_of


@dataclass(frozen=True)
class Draft:
    """A step in the making."""

    data: Dataset  # as they are before it
    names: tuple[str, ...] = ()  # the variables that it is for
    step: Any = None  # the step to start from
    place: int | None = None  # of the step that it replaces

    @property
    def variables(self) -> list[Variable]:
        return [self.data[name] for name in self.names]

    def enter(self, session: Session, *steps: Step) -> None:
        project, name = session.project, steps[-1].describe()
        if self.place is not None:
            name = f"Edit step {self.place + 1}"
            steps = (*steps[:-1], steps[-1].model_copy(update={"enabled": project.steps[self.place].enabled}))
        session.edit(name, with_steps_at(project, len(project.steps) if self.place is None else self.place, steps))


class StepDialog(LiveDialog):
    """A subclass lays out its controls in `build`, and turns them into the step's settings in `values`."""

    makes: ClassVar[type[PlainStep]]
    title: ClassVar[str]
    action: ClassVar[str]
    about: ClassVar[str]  # the remark while the step is good
    needs: ClassVar[str] = ""  # the remark while there is no step yet
    wide: ClassVar[bool] = False  # whether the controls go beside the preview, not above it

    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, self.title, self.action, (1080, 600) if self.wide else (860, 560))
        self._opener, self.draft = parent, draft
        self._step: PlainStep | None = None
        self._first: list[Any] = []  # steps that settle doubtful codes, and go in with this one
        self.shown = combo("Preview of")
        self.shown.addItems([f"{variable.name}  {variable.label}" for variable in draft.variables])
        self.before, self.after, self.doubts = Distribution("Before"), Distribution("After"), Notices()
        self.copies = QCheckBox("Keep the originals, and add copies ending in")
        self.suffix = named("Ending", QLineEdit(self.given("suffix", "") or "_r"))
        self.suffix.setMaximumWidth(70)
        self.copies.setChecked(bool(self.given("suffix", "")))
        self._heading = label("After", "heading")
        controls = self.build()
        before, after = column(label("Before", "heading"), self.before), column(self._heading, self.after)
        counts = column(before, after) if self.wide else row(before, after, spacing=14)
        preview = column(row(label("Preview of"), (self.shown, 1)), (counts, 1))
        names = label(f"{counted(len(draft.names), 'variable')}: {listed(draft.names, 8)}", "heading", wrap=True)
        top = row((names, 1), button("Change variables…", self._choose_variables, "link"))
        body = row((column(*controls), 3), (preview, 2), spacing=14) if self.wide else column(*controls, (preview, 1))
        copying = [row(self.copies, self.suffix, None)] if issubclass(self.makes, Recoding) else []
        self.fill(top, (body, 1), self.doubts, *copying)
        self.doubts.cure_chosen.connect(self._settle)
        self.follow(self.shown.activated, self.copies.toggled, self.suffix.textChanged)
        self.preview()

    def build(self) -> list[Item]:
        return []

    def values(self) -> dict[str, Any] | None:
        """The step's settings, besides its variables and suffix; None while there is nothing to do."""
        return {}

    def given(self, setting: str, default: Any) -> Any:
        return getattr(self.draft.step, setting, default)

    def follow(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(lambda *_: self.preview())

    def preview(self) -> None:
        self._step = None
        self.doubts.show_notices([])
        old = self.draft.variables[self.shown.currentIndex()]
        self.before.show_variable(old)
        try:
            step = self._step = self._made()
        except CrosscutError as error:
            self.refuse(error)
            return
        if step is None:
            self.after.show_variable(old)
            self.ask(self.needs)
            return
        steps, start = [*self._first, step], self.draft.data

        def work(progress: Progress) -> tuple[str, list[Line]]:
            data = start
            for one in steps:
                progress.check()
                data = one.apply(data)
            return self.outcome(step, old, data)

        self.work_out(work, self._show)

    def outcome(self, step: Any, old: Variable, data: Dataset) -> tuple[str, list[Line]]:
        """The heading and lines of the preview. It runs in a thread, so it must leave the widgets alone."""
        new = data[old.name + getattr(step, "suffix", "")]
        return f"After: {new.name}, {new.kind}", lines_of(new)

    def refuse(self, error: CrosscutError) -> None:
        super().refuse(error)
        self.after.show_variable(None)
        if error.cures:
            self.say("", ready=False)
            self.doubts.show_notices([Notice(str(error).partition(" Declare them")[0], *error.cures, warning=True)])

    def finish(self) -> None:
        assert self._step
        self.draft.enter(self.session, *self._first, self._step)

    def _made(self) -> PlainStep | None:
        if (values := self.values()) is None:
            return None
        if "variables" in self.makes.model_fields:
            values["variables"] = self.draft.names
        if "weight" in self.makes.model_fields:
            values["weight"] = self.given("weight", None)
        if self.copies.isChecked():
            if not self.suffix.text().strip():
                raise CrosscutError("Give the copies an ending, such as _r.")
            values["suffix"] = self.suffix.text().strip()
        return self.makes.parse(values)

    def _show(self, outcome: tuple[str, list[Line]]) -> None:
        self._heading.setText(outcome[0])
        self.after.show_lines(outcome[1])
        weight = getattr(self._step, "weight", None)
        weight = self.draft.data.weight if weight is None else weight
        weighted = (
            f" Shares are weighted by {weight}; the counts shown are people." if weight else " No weight is used."
        )
        self.say(self.about + weighted * getattr(self._step, "weighs", False))

    def _settle(self, cure: Cure) -> None:
        self._first += map(parse_step, cure.steps)
        self.preview()

    def _choose_variables(self) -> None:
        def reopen(names: list[str]) -> None:
            if names:
                type(self)(
                    self._opener, replace(self.draft, names=tuple(names), step=self._step or self.draft.step)
                ).open()
                self.reject()

        VariablesDialog(self, "Variables", self.draft.data, self.draft.names, reopen).open()
