"""Editors for a model's predictors, and for the names of clusters."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from crosscut.data.rules.evaluate import codes_meant
from crosscut.data.terms import MINORITY, factors, is_categorical
from crosscut.data.variable import MOST_CATEGORIES, Variable
from crosscut.errors import CrosscutError
from crosscut.methods.clusters import ClusterView, naming
from crosscut.words import plain_code, shortened

from ..widgets.basics import Dialog, button, column, combo, empty, label, named, row
from ..widgets.variables import VariablesDialog
from .editors import Editor
from .pickers import VariablesEditor


class TermsEditor(VariablesEditor):
    def build(self) -> None:
        super().build()
        self.interact = button(
            "Interaction…", self._add_interaction, "link", "Let one predictor's effect depend on another."
        )
        self.top.insertWidget(2, self.interact)
        self.top.insertSpacing(3, 6)

    @property
    def _plain(self) -> list[str]:
        return [term for term in self.value if term in self.context.data.variables]

    def refresh(self) -> None:
        super().refresh()
        self.interact.setVisible(bool(self._plain))

    def _open(self) -> None:
        VariablesDialog(self, self.title, self.context.data, self._plain, self._choose).open()

    def _choose(self, names: list[str]) -> None:
        """An interaction stays for as long as its parts do."""
        data, allowed = self.context.data, {*names, MINORITY}
        kept = [term for term in self.value if term not in data.variables and allowed.issuperset(factors(term, data))]
        self.edited.emit(names + kept)

    def _add_interaction(self) -> None:
        names = list(dict.fromkeys([MINORITY, *self._plain]))
        _InteractionDialog(self, names, lambda term: self.edited.emit(list(dict.fromkeys([*self.value, term])))).open()


class _InteractionDialog(Dialog):
    def __init__(self, parent: QWidget, names: Sequence[str], chosen: Callable[[str], None]) -> None:
        super().__init__(parent, "Add an interaction", "Add", (460, 0))
        self.first, self.second = combo("First predictor"), combo("Second predictor")
        for place, choices in enumerate((self.first, self.second)):
            choices.addItems(names)
            choices.setCurrentIndex(place)
        self.fill(row((self.first, 1), label("×"), (self.second, 1)))
        self.accepted.connect(lambda: chosen(f"{self.first.currentText()}:{self.second.currentText()}"))


class ReferencesEditor(Editor):
    titled = False

    def build(self) -> None:
        self._rows = QFormLayout()
        self.setLayout(column(label(self.title, "faint"), self._rows, spacing=4))
        self.choices: dict[str, QComboBox] = {}
        self._listed: list[Variable] = []

    @property
    def _nominal(self) -> list[Variable]:
        data = self.context.data
        names = dict.fromkeys(name for term in self.context.values["predictors"] for name in factors(term, data))
        variables = (data[name] for name in names if name in data.variables)
        return [one for one in variables if is_categorical(one) and len(one.answers) <= MOST_CATEGORIES]

    @property
    def applies(self) -> bool:
        return bool(self._nominal)

    def refresh(self) -> None:
        if self._listed != self._nominal:
            self._listed = self._nominal
            while self._rows.rowCount():
                self._rows.removeRow(0)
            self.choices = {variable.name: self._add_row(variable) for variable in self._listed}
        for variable in self._listed:
            try:
                place = list(variable.answers).index(codes_meant(variable, self.value[variable.name])[0]) + 1
            except (KeyError, ValueError, CrosscutError):
                place = 0
            self.choices[variable.name].setCurrentIndex(place)

    def _add_row(self, variable: Variable) -> QComboBox:
        choices = combo(f"Reference answer of {variable.name}")
        choices.addItems(["The first answer", *map(variable.label_of, variable.answers.tolist())])
        choices.activated.connect(partial(self._choose, variable))
        choices.installEventFilter(self)
        self._rows.addRow(label(shortened(variable.name, 16)), choices)
        return choices

    def _choose(self, variable: Variable, place: int) -> None:
        others = {name: code for name, code in self.value.items() if name != variable.name}
        self.edited.emit({**others, variable.name: plain_code(variable.answers.item(place - 1))} if place else others)


class NamesEditor(Editor):
    titled = False

    def build(self) -> None:
        self._lines = column(spacing=4)
        self.setLayout(column(label(self.title), self._lines, spacing=4))
        self.fields: list[QLineEdit] = []

    @property
    def _shares(self) -> tuple[float, ...]:
        return self.context.report.cluster_shares if self.context.report else ()

    @property
    def applies(self) -> bool:
        return bool(self._shares)

    def refresh(self) -> None:
        if len(self.fields) != len(self._shares):
            for field in self.fields:
                field.blockSignals(True)  # or losing the focus would count as an edit
            empty(self._lines)
            self.fields = [self._add_field(number + 1) for number in range(len(self._shares))]
        view = ClusterView.model_construct(names=self.value, named_shares=self.context.values["named_shares"])
        given = dict(enumerate(view.names)) if view.fits(self._shares) else {}
        for place, field in enumerate(self.fields):
            if not field.isModified():
                field.setText(given.get(place, ""))

    def _add_field(self, number: int) -> QLineEdit:
        field = named(f"Name of cluster {number}", QLineEdit(placeholderText=f"Cluster {number}", maxLength=60))
        field.editingFinished.connect(self._announce)
        self._lines.addWidget(field)
        return field

    def _announce(self) -> None:
        if any(field.isModified() for field in self.fields):
            for field in self.fields:
                field.setModified(False)
            self.edited_several.emit(naming([field.text().strip() for field in self.fields], self._shares))
