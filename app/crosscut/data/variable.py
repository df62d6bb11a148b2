"""One column of a survey."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from crosscut_analysis.types import Flags, Floats, Ints

from ..words import code_text, counted, rounded

Kind = Literal["nominal", "ordinal", "numeric", "text", "date"]
Code = float | str
BLANK = ""
MOST_CATEGORIES = 200


@dataclass(frozen=True, eq=False)
class Variable:
    """Each distinct answer is stored once, as a level, and each row holds only the number of its level.

    A survey item so takes one byte a row, and a recode touches the levels, not the rows. The levels are `values`
    followed by `gaps`. Variables compare by identity, which is what lets the engine tell that a fit is still valid.
    """

    name: str
    cells: Ints  # (rows,) positions in the levels
    values: NDArray[Any]  # distinct and sorted: float64, or str objects (dates are ISO 8601 text)
    gaps: tuple[str, ...] = (BLANK,)  # the ways of having no value: blank first, then tags such as Stata's ".a"
    label: str = ""
    kind: Kind = "numeric"
    labels: Mapping[Code, str] = field(default_factory=dict)
    missing: frozenset[Code] = frozenset()  # values that are declared non-answers
    real: frozenset[Code] = frozenset()  # values that look like non-answers, and are confirmed to be real ones

    @classmethod
    def of_numbers(cls, name: str, numbers: NDArray[Any], **about: Any) -> Self:
        """From one number a row; NaN is blank."""
        values, cells, counts = _distinct(numbers)
        if len(values) and np.isnan(values[-1]):
            values = values[:-1]
        variable = cls(name, _compact(cells, len(values) + 1), values, **about)
        return variable.counted(np.append(counts, 0)[: len(values) + 1])

    @classmethod
    def of_levels(cls, name: str, cells: Ints, levels: Sequence[Code] | Floats, text: bool, **about: Any) -> Self:
        """From levels in any order, and perhaps repeated. Among numbers, NaN is blank and a string is a gap."""
        if isinstance(levels, np.ndarray):
            coded = cls.of_numbers(name, levels, **about)
            return replace(coded, cells=coded.cells[cells])
        levels = [BLANK if level != level else level for level in levels]
        gaps = (BLANK,) if text else tuple(sorted({BLANK, *(level for level in levels if isinstance(level, str))}))
        values = sorted(set(levels).difference(gaps))
        position = {level: index for index, level in enumerate([*values, *gaps])}
        moved = _compact(np.array([position[level] for level in levels], np.intp), len(position))
        return cls(name, moved[cells], np.array(values, object if text else float), gaps, **about)

    @property
    def holds_text(self) -> bool:
        return self.values.dtype == object

    @property
    def title(self) -> str:
        return self.label or self.name

    @cached_property
    def levels(self) -> list[Code]:
        return [*self.values.tolist(), *self.gaps]

    def level(self, position: int | np.integer[Any]) -> Code:
        """`levels[position]`, without listing a million of them."""
        beyond = int(position) - len(self.values)
        return self.gaps[beyond] if beyond >= 0 else self.values.item(position)

    @cached_property
    def counts(self) -> Ints:
        """Rows for each level."""
        return np.bincount(self.cells, minlength=len(self.values) + len(self.gaps))

    def counted(self, counts: Ints) -> Self:
        """Given `counts` that are known already, so that the rows need not be counted again."""
        vars(self)["counts"] = counts
        return self

    @cached_property
    def is_answer(self) -> Flags:
        """For each level, whether it is a real answer."""
        declared = np.isin(self.values, np.array(list(self.missing), self.values.dtype))
        return np.concatenate([~declared, np.zeros(len(self.gaps), bool)])

    @cached_property
    def answers(self) -> NDArray[Any]:
        """The real answers that somebody gave."""
        return self.values[(self.is_answer & (self.counts > 0))[: len(self.values)]]

    @cached_property
    def scale(self) -> list[Code]:
        """The real answers that somebody gave or that have a label."""
        labelled = {code for code in self.labels if code not in self.missing and code not in self.gaps}
        if not self.holds_text:
            labelled = {code for code in labelled if not isinstance(code, str)}
        return sorted(labelled.union(self.answers.tolist()))

    @cached_property
    def span(self) -> str:
        """The real answers in a word or two: "0–10", or "14 answers"."""
        if self.kind in ("nominal", "text") or not len(self.answers):
            return counted(len(self.answers), "answer")
        ends = self.scale if self.kind == "ordinal" and len(self.answers) <= MOST_CATEGORIES else self.answers
        low, high = (end[:10] if isinstance(end, str) else rounded(end) for end in (ends[0], ends[-1]))
        return low if low == high else f"{low} to {high}" if "-" in low else f"{low}–{high}"

    @property
    def valid(self) -> int:
        return int(self.counts[self.is_answer].sum())

    @property
    def level_numbers(self) -> Floats:
        """Each level as a number; NaN where it is no answer."""
        return np.where(self.is_answer, np.concatenate([self.values, np.zeros(len(self.gaps))]), np.nan)

    def numbers(self) -> Floats:
        return self.level_numbers.take(self.cells)

    def texts(self) -> NDArray[np.object_]:
        return np.where(self.is_answer, np.array(self.levels, object), np.array(None))[self.cells]

    def answered(self) -> Flags:
        return self.is_answer.take(self.cells)

    def label_of(self, code: Code) -> str:
        return self.labels.get(code) or code_text(code) or "(blank)"

    def coded_label(self, code: Code) -> str:
        """A code with its label, if it has one: "88 Don't know"."""
        return f"{code_text(code)} {self.labels.get(code, '')}".strip()

    def rows(self, positions: Ints) -> Self:
        return replace(self, cells=self.cells.take(positions))

    def with_levels(self, levels: Sequence[Code] | Floats, text: bool, **changes: Any) -> Self:
        """A copy in which each level has become the corresponding one of `levels`."""
        about = {"name": self.name, "label": self.label, "kind": self.kind, "labels": self.labels}
        return self.of_levels(
            cells=self.cells,
            levels=levels,
            text=text,
            **{**about, "missing": self.missing, "real": self.real, **changes},
        )


def _distinct(numbers: NDArray[Any]) -> tuple[Floats, Ints, Ints]:
    """`np.unique`, without its sort where the numbers are small whole codes."""
    if len(numbers) and not np.isnan(low := np.fmin.reduce(numbers)):
        low, high = float(low), float(np.fmax.reduce(numbers))
        if abs(low) < 1e9 and high - low < 60_000 and low.is_integer():
            gap = int(high - low) + 1
            if numbers.dtype.kind == "f":
                shifted = np.fmin(numbers - np.float64(low), gap)  # NaN becomes the gap
                whole = shifted.astype(np.intp)
            else:
                shifted = whole = np.subtract(numbers, int(low), dtype=np.intp, casting="unsafe")
            if shifted is whole or np.array_equal(whole, shifted):
                used = (counts := np.bincount(whole, minlength=gap + 1)) > 0
                values = np.append(np.arange(gap) + low, np.nan)[used]
                cells = whole if used[:-1].all() else _compact(np.cumsum(used) - used, len(values)).take(whole)
                return values, cells, counts[used]
    return np.unique(numbers.astype(float) + 0.0, return_inverse=True, return_counts=True)  # adding 0 turns −0 into 0


def _compact(cells: Ints, levels: int) -> Ints:
    return cells.astype(np.min_scalar_type(levels), copy=False)
