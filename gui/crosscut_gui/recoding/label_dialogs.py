"""Dialogs for the steps that change how answers are understood or named, and not their codes."""

from typing import Any, ClassVar

from crosscut.data.dataset import Dataset
from crosscut.data.steps import DeclareKind, DeclareMissing, DeclareReal, Relabel, Rename
from crosscut.data.steps.base import PlainStep
from crosscut.data.steps.codes import codes_in
from crosscut.data.variable import MOST_CATEGORIES, Variable
from crosscut.words import code_text, plain_code

from ..widgets.basics import Item, combo, label, row
from ..widgets.tables import Column
from ..widgets.variables import Ticks, TickTable
from .distribution import Line, lines_of
from .sheet import Sheet, answers_of
from .step_dialog import StepDialog

KINDS = ("nominal", "ordinal", "numeric", "text")


class MissingDialog(StepDialog):
    makes: ClassVar[type[PlainStep]] = DeclareMissing
    title, action, wide = "Missing answers", "Treat as missing", True
    about, needs = "Each code keeps its label, as the reason.", "Tick the codes that are not answers."

    def build(self) -> list[Item]:
        variables = self.draft.variables
        answers = answers_of(variables, missing=self.makes is DeclareReal)
        ticks = Ticks([code for key in self.given("codes", ()) for one in variables for code in codes_in(key, one)])
        ticks.keys = [code for code, _, _ in answers]
        self.table = TickTable("Codes", ticks)
        columns = [
            Column("Code      ", lambda row: code_text(answers[row][0])),
            Column("Answer", lambda row: answers[row][1]),
            Column("Answers", lambda row: f"{answers[row][2]:,}", numeric=True),
        ]
        self.table.show_columns(len(answers), columns, stretch=1)
        self.follow(ticks.ticked_changed)
        return [self.table]

    def values(self) -> dict[str, Any] | None:
        return {"codes": codes} if (codes := list(map(plain_code, self.table.ticks.ticked))) else None


class RealDialog(MissingDialog):
    makes, title, action = DeclareReal, "Real answers", "Treat as real"
    about, needs = "These codes will count as answers.", "Tick the missing or doubtful codes that are real answers."


class KindDialog(StepDialog):
    makes, title, action = DeclareKind, "Kind", "Change kind"
    about = "Ordinal and numeric variables can serve as numbers."

    def build(self) -> list[Item]:
        self.kind = combo("Kind")
        self.kind.addItems(KINDS)
        self.kind.setCurrentText(self.given("to", ""))
        self.follow(self.kind.activated)
        return [row(label("Treat as"), (self.kind, 1))]

    def values(self) -> dict[str, Any]:
        return {"to": self.kind.currentText()}


class RelabelDialog(StepDialog):
    makes, title, action, wide = Relabel, "Relabel", "Relabel", True
    about, needs = "A new answer label goes to all these variables.", "Type over the labels that should change."

    def build(self) -> list[Item]:
        variables = self.draft.variables
        listable = [one for one in variables if len(one.answers) <= MOST_CATEGORIES]
        self._old = {code_text(code): text for code, text, _ in answers_of(listable, missing=True)}
        questions = [(one.name, self.given("questions", {}).get(one.name, one.label)) for one in variables]
        answers = [(code, self.given("answers", {}).get(code, text)) for code, text in self._old.items()]
        self.questions = Sheet("Questions", ["Variable", "Question"], questions, 1, [1])
        self.questions.resizeColumnToContents(0)
        self.answers = Sheet("Answers", ["Code", "Answer"], answers, 1, [1])
        self.follow(self.questions.itemChanged, self.answers.itemChanged)
        return [(self.questions, 1), (self.answers, 2)]

    def values(self) -> dict[str, Any] | None:
        typed = zip(self.draft.variables, self.questions.texts(1), strict=True)
        questions = {one.name: text for one, text in typed if text != one.label.strip()}
        unlisted = {key: text for key, text in self.given("answers", {}).items() if key not in self._old}
        pairs = zip(self._old.items(), self.answers.texts(1), strict=True)
        answers = unlisted | {code: text for (code, old), text in pairs if text != old.strip()}
        return {"questions": questions, "answers": answers} if questions or answers else None


class RenameDialog(StepDialog):
    makes, title, action, wide = Rename, "Rename", "Rename", True
    about, needs = "Analyses, sets, the weight and the sampling unit follow.", "Type the new names."

    def build(self) -> list[Item]:
        rows = [(one.name, one.label, self.given("names", {}).get(one.name, one.name)) for one in self.draft.variables]
        self.table = Sheet("Names", ["Name", "Question", "New name"], rows, 1, [0, 1, 2])
        self.follow(self.table.itemChanged)
        return [self.table]

    def values(self) -> dict[str, Any] | None:
        pairs = zip(self.draft.names, self.table.texts(2), strict=True)
        return {"names": names} if (names := {old: new for old, new in pairs if new and new != old.strip()}) else None

    def outcome(self, step: Any, old: Variable, data: Dataset) -> tuple[str, list[Line]]:
        return f"After: {step.names.get(old.name, old.name)}", lines_of(old)
