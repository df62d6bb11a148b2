"""A table as a reader wants it: with words for headings, questions for variables, and sensible rounding."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..report import Report

if TYPE_CHECKING:
    import pandas as pd

_HEADINGS = {
    **{name: name.upper() for name in ("aic", "aic3", "bic", "caic", "icl", "sd", "se", "pre", "apre")},
    **{
        "alpha": "α",
        "delta": "δ",
        "theta": "θ",
        "tau": "τ",
        "theta_sd": "SD of θ",
        "dim": "Axis",
        "n": "n",
        "r2": "R²",
    },
    **{"se_alpha": "SE of α", "se_delta": "SE of δ", "se_tau": "SE of τ", "std_error": "SE", "r_hat": "R-hat"},
    **{"cos2": "cos²", "eta2": "η²", "test": "Test value", "label": "Question"},
    **{
        "p_value": "p",
        "p_corrected": "Corrected p",
        "mean_p_value": "Mean p",
        "ci_low": "95% from",
        "ci_high": "95% to",
    },
    **{"n_target": "Target n", "n_background": "Background n", "item_rho": "Item ρ", "category": "Answer"},
    **{"log_likelihood": "Log-likelihood", "between_draw_sd": "SD between draws", "xie_beni": "Xie–Beni"},
    **{"calinski_harabasz": "Calinski–Harabasz", "adjusted_rand": "Adjusted Rand", "benzecri_rate": "Benzécri's rate"},
    **{"greenacre_rate": "Greenacre's rate", "held_out_ratio": "Held-out ratio"},
}
_P_VALUES = ("p_value", "p_corrected", "mean_p_value")


@dataclass(frozen=True)
class Column:
    heading: str
    values: Sequence[Any]
    decimals: int | None  # None for text
    text: Callable[[Any], str]

    @property
    def texts(self) -> list[str]:
        return list(map(self.text, self.values))


@dataclass(frozen=True)
class Presented:
    title: str
    columns: Sequence[Column]
    note: str

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.texts for column in self.columns), strict=True))


def presented(report: Report, name: str) -> Presented:
    frame = report.tables[name]
    if "variable" in frame and "label" not in frame:
        labels = report.text.labels()
        frame = frame.assign(variable=[labels.get(one, one) for one in frame.variable])
    columns = [
        presented_column(str(title), values) for title, values in frame.items() if title != "label" or values.any()
    ]
    return Presented(report.tables.titles[name], columns, report.text.note)


def presented_column(name: str, series: "pd.Series") -> Column:
    values, decimals = series.to_numpy(), 0 if series.dtype.kind in "iu" else None
    if values.dtype.kind == "f":
        sizes = np.abs(values[np.isfinite(values)])
        usual = np.quantile(sizes[:2000], 0.9) if len(sizes) else 1
        decimals = next(places for places, least in ((1, 100), (2, 5), (3, 0.01), (4, 0)) if usual >= least)
        decimals = 3 if name in _P_VALUES else decimals if np.any(sizes != sizes.round()) else 0

    def text(value: Any) -> str:
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if value is None or value != value:
            return ""
        if isinstance(value, str):
            return value
        if name in _P_VALUES and value < 0.001:
            return "< 0.001"
        places = 3 if decimals is None else decimals
        return f"{round(float(value), places) + 0:{'' if name in ('row', 'unit') else ','}.{places}f}".replace("-", "−")

    return Column(heading(name), values, decimals, text)


def heading(name: str) -> str:
    """Words for one of our column names. A heading that holds the user's words stays as it is."""
    if not re.fullmatch(r"[a-z][-a-z0-9_]*", name):
        return name
    numbered = None if name in _HEADINGS else re.fullmatch(r"(.*?)_?(\d+)", name)
    stem, number = numbered.groups() if numbered else (name, "")
    words = _HEADINGS.get(stem) or stem.replace("_dim", " axis").replace("_", " ").capitalize()
    return f"{words} {number}".strip() + " (%)" * (stem == "contribution")
