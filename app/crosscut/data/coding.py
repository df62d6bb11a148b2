"""A sample's variables in the two shapes that the numerics take: categories and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crosscut_analysis.indicator import IndicatorTable
from crosscut_analysis.types import Floats, Ints

from ..errors import CrosscutError, Cure
from ..words import code_text, listed
from .suspects import require_settled
from .variable import MOST_CATEGORIES, Code, Variable

NO_ANSWER = "No answer"
MOST_COLUMNS = 3000


@dataclass(frozen=True, eq=False)
class Categories:
    """The answers that were given to a variable, and after them one category for all missing answers, if any."""

    variable: Variable
    cells: Ints  # (rows,) positions in `codes`
    codes: tuple[Code | None, ...]  # None is the category of missing answers

    @property
    def labels(self) -> list[str]:
        """One label a category. Where a file gives two codes the same label, the code tells them apart."""
        labels = [NO_ANSWER if code is None else self.variable.label_of(code) for code in self.codes]
        return [
            f"{label} ({code_text(code)})" if code is not None and labels.count(label) > 1 else label
            for code, label in zip(self.codes, labels, strict=True)
        ]


def categories(variable: Variable) -> Categories:
    codes: list[Code | None] = variable.answers.tolist()
    if len(codes) > MOST_CATEGORIES:
        raise CrosscutError(
            f"{variable.name} has {len(codes):,} different answers, and at most {MOST_CATEGORIES} can be used as "
            "categories. Leave it out if it is an identifier, or recode it into bands."
        )
    given = variable.is_answer & (variable.counts > 0)
    position = np.where(given, np.cumsum(given) - 1, len(codes)).astype(np.uint8)
    if variable.valid < len(variable.cells):
        codes.append(None)
    unchanged = variable.cells.dtype == position.dtype and np.array_equal(position, np.arange(len(position)))
    return Categories(variable, variable.cells if unchanged else position.take(variable.cells), tuple(codes))


def all_categories(variables: Sequence[Variable]) -> list[Categories]:
    coded = [categories(variable) for variable in variables]
    require_few_columns(sum(len(one.codes) for one in coded))
    return coded


def indicator_table(coded: Sequence[Categories]) -> IndicatorTable:
    return IndicatorTable([one.cells for one in coded], [len(one.codes) for one in coded])


def require_few_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise CrosscutError(
            f"These variables make {count:,} columns, and one analysis can take {MOST_COLUMNS:,}. Choose fewer, or "
            "pool their answers."
        )


def require_order(variables: Sequence[Variable]) -> None:
    """Any two answers can serve as numbers; more must be ordered."""
    require_few_columns(len(variables))
    require_settled(variables)
    if text := [one.name for one in variables if one.holds_text and len(one.answers) > 2]:
        raise CrosscutError(f"Text cannot be used as numbers: {listed(text)}. Recode it to numbers, or leave it out.")
    if nominal := [one.name for one in variables if one.kind not in ("ordinal", "numeric") and len(one.answers) > 2]:
        raise CrosscutError(
            f"Unordered (nominal) answers cannot be used as numbers: {listed(nominal)}. If the codes do run in order, "
            "change the kind to ordinal; otherwise leave the variable out.",
            Cure("Treat as ordinal", steps=({"kind": "kind", "variables": nominal, "to": "ordinal"},)),
        )
    if infinite := [one.name for one in variables if not one.holds_text and np.isinf(one.answers).any()]:
        raise CrosscutError(f"There are infinite values in {listed(infinite)}. Correct them, or filter those rows out.")


def numbers(variables: Sequence[Variable]) -> Floats:
    """Rows × variables, with NaN for missing answers."""
    require_order(variables)
    values = np.empty((len(variables), len(variables[0].cells)))
    for own, one in zip(values, variables, strict=True):
        own[:] = np.where(one.answered(), categories(one).cells, np.nan) if one.holds_text else one.numbers()
    return values.T


def require_variation(variables: Sequence[Variable], rows: Ints, who: str, missing_counts: bool = False) -> None:
    """Refuse variables on which all these rows agree. With `missing_counts`, giving no answer is a way to differ."""

    def varies(variable: Variable) -> bool:
        for some in (rows[:200], rows):  # nearly every variable varies within its first few rows
            given = np.bincount(variable.cells[some], minlength=len(variable.is_answer)) > 0
            if given[variable.is_answer].sum() + (missing_counts and given[~variable.is_answer].any()) > 1:
                return True
        return False

    if constant := [variable.name for variable in variables if not varies(variable)]:
        rest = [variable.name for variable in variables if variable.name not in constant]
        it = "it" if len(constant) == 1 else "them"
        raise CrosscutError(
            f"{listed(constant)} {'is' if len(constant) == 1 else 'are'} constant in {who}: no two answers differ. "
            f"Remove {it} from the variables.",
            Cure(f"Remove {it}", {"variables": rest}),
        )
