"""Dialogs for the steps that need only a number or two."""

import re
from typing import Any

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSpinBox

from crosscut.data.dataset import Dataset
from crosscut.data.steps import Bin, Drop, Dummies, PoolRare, Reverse, SplitAtMedian
from crosscut.data.steps.codes import typed_code
from crosscut.data.variable import Code, Variable
from crosscut.errors import CrosscutError
from crosscut.words import code_text

from ..widgets.basics import Item, combo, label, named, row
from .distribution import Line
from .step_dialog import StepDialog


def _numbers(field: QLineEdit) -> list[Code]:
    numbers = [typed_code(word) for word in re.findall(r"[^\s,;]+", field.text())]
    for word in (number for number in numbers if isinstance(number, str)):
        raise CrosscutError(f"“{word}” is not a number. Write numbers with spaces between, as in 1 2.5 10.")
    return numbers


class ReverseDialog(StepDialog):
    makes, title, action = Reverse, "Reverse", "Reverse"
    about = "Labels go with their answers, and missing answers stay missing."

    def build(self) -> list[Item]:
        self.ends = named("Ends of the scale", QLineEdit(" ".join(map(code_text, self.given("scale", None) or ()))))
        self.ends.setPlaceholderText("Each variable's own lowest and highest code. Or give them, as in 1 7")
        self.follow(self.ends.textChanged)
        return [row(label("Ends of the scale"), self.ends)]

    def values(self) -> dict[str, Any]:
        if len(ends := _numbers(self.ends)) not in (0, 2):
            raise CrosscutError("Give both ends of the scale, as in 1 7, or neither.")
        return {"scale": ends or None}


class BinDialog(StepDialog):
    makes, title, action = Bin, "Bin", "Bin"
    about, needs = "Equal answers stay in one band.", "Give the values at which a new band starts."

    def build(self) -> list[Item]:
        self.way = combo("How to bin")
        self.way.addItems(["Bands of about equal size", "Bands that start at"])
        self.way.setCurrentIndex(bool(self.given("cuts", ())))
        self.bands = named("Bands", QSpinBox(minimum=2, maximum=100, value=self.given("quantiles", None) or 4))
        self.cuts = named(
            "Cuts", QLineEdit(" ".join(map(code_text, self.given("cuts", ()))), placeholderText="30 45 65")
        )
        self.follow(self.way.currentIndexChanged, self.bands.valueChanged, self.cuts.textChanged)
        return [row((self.way, 1), (self.bands, 1), (self.cuts, 1))]

    def preview(self) -> None:
        self.bands.setHidden(bool(self.way.currentIndex()))
        self.cuts.setHidden(not self.way.currentIndex())
        super().preview()

    def values(self) -> dict[str, Any] | None:
        if not self.way.currentIndex():
            return {"quantiles": self.bands.value()}
        return {"cuts": cuts} if (cuts := _numbers(self.cuts)) else None


class MedianDialog(StepDialog):
    makes, title, action = SplitAtMedian, "Split at the median", "Split"
    about = "The median goes in the lower half, unless nobody is above it."


class RareDialog(StepDialog):
    makes, title, action = PoolRare, "Pool rare answers", "Pool"
    about = "Rare answers go into “Other”, or on a scale join a neighbour."

    def build(self) -> list[Item]:
        self.percent = named("Rarer than", QDoubleSpinBox(decimals=2, minimum=0.01, maximum=50, suffix="%"))
        self.percent.setValue(self.given("percent", 5))
        self.follow(self.percent.valueChanged)
        return [row(label("Pool answers rarer than"), self.percent, label("of the valid answers"), None)]

    def values(self) -> dict[str, Any]:
        return {"percent": self.percent.value()}


class DummiesDialog(StepDialog):
    makes, title, action = Dummies, "Make dummies", "Make dummies"
    about = "Each dummy is 1 for its answer and 0 for the others. Missing answers stay missing."

    def outcome(self, step: Any, old: Variable, data: Dataset) -> tuple[str, list[Line]]:
        dummies = list(Dummies(variables=(old.name,)).apply(Dataset.of([old])).variables.values())[1:]
        return "New variables", [(one.name, one.label, int((one.numbers() == 1).sum()), False) for one in dummies]


class DropDialog(StepDialog):
    makes, title, action = Drop, "Drop variables", "Drop"
    about = "The source file keeps them, and switching the step off brings them back."

    def outcome(self, step: Any, old: Variable, data: Dataset) -> tuple[str, list[Line]]:
        return "After: dropped", []
