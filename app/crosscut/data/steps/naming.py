"""Steps that change what variables and answers are called, and which variables there are."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from ...errors import CrosscutError
from ...options import Role, VariableNames, option
from ...words import code_text, counted, listed
from ..dataset import Dataset
from ..variable import MOST_CATEGORIES, Variable
from .bands import renumbered
from .base import EachVariable, PlainStep, require_new_name
from .codes import codes_in, require_each_key_somewhere, require_few_answers

ByVariable = Annotated[dict[str, str], Role.REFERENCES]


class Relabel(EachVariable):
    kind: ClassVar[str] = "relabel"
    questions: ByVariable = option("Questions", "A new label for each variable named.", {})
    answers: dict[str, str] = option("Answers", "A new label for each code named. An empty one takes it away.", {})

    def describe(self) -> str:
        parts = [
            counted(len(new), noun) for noun, new in (("question", self.questions), ("answer", self.answers)) if new
        ]
        return f"Relabel {listed(parts) or 'nothing'} in {self.subject}"

    def apply(self, data: Dataset) -> Dataset:
        if strays := [name for name in self.questions if name not in self.variables]:
            raise CrosscutError(f"“questions” names {listed(strays)}, which “variables” lacks. Add it there.")
        require_each_key_somewhere(list(self.answers), [data[name] for name in self.variables])
        return super().apply(data)

    def change(self, variable: Variable) -> Variable:
        labels = {**variable.labels}
        for key, text in self.answers.items():
            labels |= dict.fromkeys([key] if key in variable.gaps else codes_in(key, variable), text)
        labels = {code: text for code, text in labels.items() if text}
        return replace(variable, label=self.questions.get(variable.name, variable.label), labels=labels)


class Rename(PlainStep):
    kind: ClassVar[str] = "rename"
    names: ByVariable = option("Names", 'Give old and new names, as in { q1 = "trust" }.', min_length=1)

    def describe(self) -> str:
        return f"Rename {listed((f'{old} to {new}' for old, new in self.names.items()), 4)}"

    def apply(self, data: Dataset) -> Dataset:
        renamed = {old: replace(data[old], name=new) for old, new in self.names.items()}
        variables: dict[str, Variable] = {}
        for name in data.variables:
            variable = renamed.get(name) or data[name]
            if not variable.name.strip():
                raise CrosscutError(f"The new name of {name} is empty. Give it one.")
            if variables.setdefault(variable.name, variable) is not variable:
                raise CrosscutError(f"Two variables would be called “{variable.name}”. Choose another name for one.")
        weight, unit, rounds = (
            name and self.names.get(name, name) for name in (data.weight, data.sampling_unit, data.rounds)
        )
        return replace(data, variables=variables, weight=weight, sampling_unit=unit, rounds=rounds)


class Drop(PlainStep):
    kind: ClassVar[str] = "drop"
    variables: VariableNames = option("Variables", "List the variables to leave out.", min_length=1)

    def describe(self) -> str:
        return f"Drop {listed(self.variables, 4)}"

    def apply(self, data: Dataset) -> Dataset:
        dropped = {data[name].name for name in self.variables}
        for job, name in (("weight", data.weight), ("sampling unit", data.sampling_unit)):
            if name in dropped:
                raise CrosscutError(f"{name} is the {job}. Keep it, or choose another {job} first.")
        if len(dropped) == len(data.variables):
            raise CrosscutError("That would drop every variable. Keep one at least.")
        return replace(data, variables={name: data[name] for name in data.variables if name not in dropped})


class Dummies(PlainStep):
    kind: ClassVar[str] = "dummies"
    variables: VariableNames = option("Variables", "List the variables to make dummies of.", min_length=1)

    def describe(self) -> str:
        return f"Make a dummy for each answer to {listed(self.variables, 4)}"

    def apply(self, data: Dataset) -> Dataset:
        for name in self.variables:
            dummies = _dummies(data[name])
            for dummy in dummies:
                require_new_name(dummy.name, data)
            data = data.with_variables(dummies)
        return data


def _dummies(variable: Variable) -> list[Variable]:
    """1 for the answer and 0 for the others. A non-answer keeps its reason, under a code that cannot be 0 or 1."""
    require_few_answers(variable, MOST_CATEGORIES)
    numbered = variable
    if variable.holds_text:
        place = {code: float(at) for at, code in enumerate(variable.values.tolist())}
        numbered = replace(
            variable,
            values=np.arange(len(place), dtype=float),
            missing=frozenset(place[code] for code in variable.missing if code in place),
            labels={place[code]: variable.label_of(code) for code in variable.missing if code in place},
        )
    return [
        replace(
            renumbered(numbered, (variable.values == code).astype(float), {0.0: "No", 1.0: "Yes"}),
            name=f"{variable.name}_{at if variable.holds_text else code_text(code).replace('-', 'm')}",
            label=f"{variable.title}: {variable.label_of(code)}",
            kind="nominal",
        )
        for at, code in enumerate(variable.answers.tolist(), 1)
    ]
