"""Steps that are driven by a rule or a formula."""

from typing import ClassVar

import numpy as np

from crosscut_analysis.types import Floats

from ...errors import CrosscutError, Notice
from ...options import RuleText, option
from ...words import counted
from ..dataset import Dataset
from ..kinds import with_kind
from ..rules import evaluate, is_test, selected
from ..variable import Variable
from .base import PlainStep, require_new_name


class Compute(PlainStep):
    kind: ClassVar[str] = "compute"
    name: str = option("Name", "Give the new variable a name.", min_length=1)
    expression: RuleText = option("Formula", "Give a formula, such as (a + b) / 2, or a rule, such as age >= 65.")
    label: str = option("Label", "What the variable is called in figures and tables.", "")

    def describe(self) -> str:
        return f"Compute {self.name} = {self.expression}"

    def apply(self, data: Dataset) -> Dataset:
        numbers = evaluate(self.expression, data)
        if is_test(self.expression):
            variable = _yes_or_no(self.name, numbers, self.label)
        else:
            variable = with_kind(Variable.of_numbers(self.name, numbers, label=self.label))
        return data.with_variables([variable])


class MarkRows(PlainStep):
    kind: ClassVar[str] = "mark"
    name: str = option("Name", "Give the new variable a name.", min_length=1)
    rows: tuple[int, ...] = option("Rows", "List the numbers of the rows that get 1. All others get 0.")
    label: str = option("Label", "What the variable is called in figures and tables.", "")

    def describe(self) -> str:
        return f"Mark {counted(len(self.rows), 'selected respondent')} as {self.name}"

    def apply(self, data: Dataset) -> Dataset:
        require_new_name(self.name, data)
        return data.with_variables([_yes_or_no(self.name, np.isin(data.row_numbers, self.rows) * 1.0, self.label)])


def _yes_or_no(name: str, truth: Floats, label: str) -> Variable:
    return Variable.of_numbers(name, truth, label=label, labels={0.0: "No", 1.0: "Yes"}, kind="nominal")


class Filter(PlainStep):
    kind: ClassVar[str] = "filter"
    where: RuleText = option("Rule", "Give the rule for the rows to keep, such as age >= 18.")

    def describe(self) -> str:
        return f"Keep the rows where {self.where}"

    def apply(self, data: Dataset) -> Dataset:
        truth = selected(self.where, data)
        kept = np.flatnonzero(truth == 1)
        if not len(kept):
            raise CrosscutError(f"No row meets the rule “{self.where}”. Check its codes in the codebook.")
        text = f"The filter “{self.where}” keeps {len(kept):,} of {counted(len(data), 'row')}."
        if undecided := int(np.isnan(truth).sum()):
            text += f" Of the rest, {undecided:,} did not give an answer that it needs."
        return data.rows(kept).with_notice(Notice(text))
