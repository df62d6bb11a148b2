"""From a sample to the units that are clustered, and their counts of answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from crosscut_analysis.mixture import Counts, Mixture, pooled_counts, respondent_counts
from crosscut_analysis.types import Floats, Ints

from ...data.coding import all_categories, numbers, require_variation
from ...data.sample import Sample, draw_sample
from ...data.variable import Code, Variable
from ...errors import CrosscutError, Cure
from ...words import listed, plain_code
from ..method import Run
from .settings import UnitSettings

_MOST_CELLS = 100_000_000


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    answers: Sequence[str]


@dataclass(frozen=True, eq=False)
class Units:
    sample: Sample
    questions: Sequence[Question]
    counts: Counts
    unit_of: Ints  # each of the sample's rows' unit
    variable: Variable | None  # that names the units
    codes: Sequence[Code]  # of the units, where a variable names them
    people: Floats | None  # in each unit; None where the units are respondents

    @property
    def noun(self) -> str:
        return "respondent" if self.people is None else "unit"

    @property
    def weights(self) -> Floats:
        """Of the units. Pooled ones count equally."""
        return self.sample.weights if self.people is None else np.ones(len(self.people))

    def label(self, unit: int) -> str:
        return (
            self.variable.label_of(self.codes[unit]) if self.variable else f"Row {self.sample.data.row_numbers[unit]}"
        )

    def columns(self) -> dict[str, Any]:
        """How a table says who each unit is."""
        who: dict[str, Any] = {"row": self.sample.data.row_numbers}
        if self.variable:
            who = {"unit": list(map(plain_code, self.codes)), "label": list(map(self.variable.label_of, self.codes))}
        return who if self.people is None else {**who, "respondents": self.people.round().astype(int)}

    def model(self, as_published: bool) -> Mixture:
        return Mixture(self.counts, varied=self.people is not None and self.people.max() >= 2 and not as_published)


def find_units(run: Run, settings: UnitSettings) -> Units:
    run.progress.report("Counting answers")
    sample = sample_of(run, settings)
    run.progress.check()
    return units_among(sample, settings, np.arange(len(sample)))


def sample_of(run: Run, settings: UnitSettings) -> Sample:
    if settings.counts and (weight := run.data.weight if settings.weight is None else settings.weight):
        raise CrosscutError(
            f"Counts cannot be weighted by {weight}. Weight them before counting, and run without a weight.",
            Cure("Run without a weight", {"weight": ""}),
        )
    needed = [*(settings.variables if settings.missing == "drop" else ()), *filter(None, [settings.unit])]
    some = () if settings.missing == "category" else settings.variables
    return draw_sample(run.data, settings, complete=needed, at_least=(1, some))


def units_among(sample: Sample, settings: UnitSettings, rows: Ints) -> Units:
    """The units of some of the sample's rows. The categories are always those of the whole sample."""
    variables, own = [sample.data[name] for name in settings.variables], sample.some(rows)
    variable = own.data[settings.unit] if settings.unit else None
    levels, unit_of = np.unique(variable.cells if variable else np.arange(len(rows)), return_inverse=True)
    if len(levels) < 2:
        raise CrosscutError("There is only one unit to cluster. Pool by a variable with more answers, or by none.")
    codes = [variable.level(level) for level in levels] if variable else []
    people = None
    if settings.counts:
        questions, table = _given_counts([one.rows(rows) for one in variables], unit_of)
        counts = pooled_counts(table, [len(question.answers) for question in questions])
        people = counts.totals(table).max(axis=1)
        return Units(own, questions, counts, unit_of, variable, codes, people)

    require_variation(variables, np.arange(len(sample)), "the data", settings.missing == "category")
    coded = all_categories(variables)
    sizes = [len(one.codes) - (None in one.codes and settings.missing != "category") for one in coded]
    questions = [
        Question(one.variable.name, one.variable.title, one.labels[:size])
        for one, size in zip(coded, sizes, strict=True)
    ]
    answers = [one.cells[rows] for one in coded]
    if variable:
        if len(levels) * sum(sizes) > _MOST_CELLS:
            raise CrosscutError(f"{variable.name} makes {len(levels):,} units, too many to pool. Cluster respondents.")
        people = np.bincount(unit_of).astype(float)
        weights = own.weights * (people / np.bincount(unit_of, own.weights))[unit_of]
        blocks = [
            np.bincount(unit_of * (size + 1) + cells, weights, len(levels) * (size + 1)).reshape(-1, size + 1)[:, :size]
            for cells, size in zip(answers, sizes, strict=True)
        ]
        counts = pooled_counts(np.hstack(blocks), sizes)
    else:
        counts = respondent_counts(answers, sizes, own.weights)
    return Units(own, questions, counts, unit_of, variable, codes, people)


def _given_counts(variables: list[Variable], unit_of: Ints) -> tuple[list[Question], Floats]:
    def stem(variable: Variable) -> str:
        return variable.name.rpartition("_")[0]

    stems = list(map(stem, variables))
    variables = sorted(variables, key=lambda variable: stems.index(stem(variable)))
    questions = [
        Question(name or "answer", name or "Answer", [one.label or one.name.rpartition("_")[2] for one in columns])
        for name, columns in groupby(variables, stem)
    ]
    if alone := [variable.name for variable in variables if stems.count(stem(variable)) == 1]:
        raise CrosscutError(
            f"A question needs the counts of at least two answers, and {listed(alone)} has no partner. Name the "
            "columns of a question alike, as in voted_yes and voted_no."
        )
    # A count of 99 is no "Don't know".
    values = np.nan_to_num(numbers([replace(one, real=frozenset(one.answers.tolist())) for one in variables]))
    if negative := [variable.name for variable, low in zip(variables, values.min(axis=0), strict=True) if low < 0]:
        raise CrosscutError(f"Counts cannot be negative, as in {listed(negative)}. Declare such codes missing.")
    return questions, np.column_stack([np.bincount(unit_of, column) for column in values.T])
