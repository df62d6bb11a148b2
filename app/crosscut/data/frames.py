"""A pandas DataFrame as a Dataset."""

from dataclasses import replace
from functools import partial
from numbers import Real

import numpy as np
import pandas as pd

from ..errors import CrosscutError
from ..lazy import Lazy
from ..words import listed
from .dataset import Dataset
from .kinds import with_kind
from .variable import BLANK, Code, Variable


def from_frame(frame: pd.DataFrame) -> Dataset:
    """Columns are converted when first used, so that a wide frame costs no more than a narrow one."""
    if not isinstance(frame, pd.DataFrame):
        raise CrosscutError(f"The data are a {type(frame).__name__}. Pass a DataFrame, or what crosscut.read gives.")
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        raise CrosscutError(
            f"The DataFrame has several columns called {listed(names[names.duplicated()])}. Rename them."
        )
    makers = {name: partial(_variable, name, column) for name, (_, column) in zip(names, frame.items(), strict=True)}
    return Dataset(Lazy(makers), np.arange(1, len(frame) + 1))


def _variable(name: str, column: pd.Series) -> Variable:
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.categories.dtype.kind not in "iuf":
        if column.cat.ordered:
            labels: dict[Code, str] = {float(code): str(text) for code, text in enumerate(column.cat.categories, 1)}
            codes = np.where(column.isna(), np.nan, column.cat.codes + 1.0)
            return Variable.of_numbers(name, codes, labels=labels, kind="ordinal")
    elif column.dtype.kind in "biuf":
        plain = isinstance(column.dtype, np.dtype) and column.dtype.kind != "b"
        return with_kind(
            Variable.of_numbers(name, column.to_numpy() if plain else column.to_numpy(float, na_value=np.nan))
        )
    cells, distinct = pd.factorize(column)  # a missing cell is −1, and so picks the blank level appended below
    if column.dtype.kind == "M":
        moments = distinct.tz_convert(None) if distinct.tz else distinct
        texts = np.datetime_as_string(moments.to_numpy(), "D" if moments.is_normalized else "s")
        return Variable.of_levels(name, cells, [*texts.tolist(), BLANK], text=True, kind="date")
    if all(isinstance(value, Real) for value in distinct):
        variable = with_kind(Variable.of_levels(name, cells, [*map(float, distinct), BLANK], text=False))
    else:
        variable = with_kind(Variable.of_levels(name, cells, [*map(str, distinct), BLANK], text=True))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return replace(variable, kind="ordinal" if column.cat.ordered else "nominal")
    return variable
