"""Steps that work out new codes from a variable's own scale or distribution."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import model_validator

from crosscut_analysis.types import Floats

from ...errors import CrosscutError, Notice
from ...options import VariableName, option
from ...words import code_text, listed
from ..dataset import Dataset
from ..suspects import require_settled
from ..variable import MOST_CATEGORIES, Code, Variable
from .base import Recoding
from .codes import require_few_answers
from .recode import recoded


class Reverse(Recoding):
    kind: ClassVar[str] = "reverse"
    scale: tuple[float, float] | None = option(
        "Ends of the scale", "Without them, each variable's lowest and highest codes, given or labelled.", None
    )

    def describe(self) -> str:
        ends = f" on the scale {code_text(self.scale[0])} to {code_text(self.scale[1])}" if self.scale else ""
        return f"Reverse {self.subject}{ends}{self.copies}"

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        _require_numbers(variables)
        return [self._reversed(variable) for variable in variables]

    def _reversed(self, variable: Variable) -> Variable:
        labelled = [code for code in variable.labels if isinstance(code, float) and code not in variable.missing]
        known = [*labelled, *variable.answers[[0, -1]].tolist()]
        low, high = sorted(self.scale or (min(known), max(known)))
        if min(known) < low or max(known) > high:
            raise CrosscutError(
                f"{variable.name} has codes outside {code_text(low)} to {code_text(high)}. "
                "Widen the scale, or declare them missing."
            )

        def mirror(codes: Any) -> Any:
            return np.round(low + high - codes, 12) + 0.0

        # A label that only repeats the old code would be false of the new one.
        labels: dict[Code, str] = {
            float(mirror(old)): text for old in labelled if (text := variable.labels[old]) != code_text(old)
        }
        title = variable.title.removesuffix(" (reversed)")
        return replace(
            renumbered(variable, mirror(variable.values), labels),
            label=f"{title} (reversed)" if title == variable.title else title,
            real=frozenset(float(mirror(code)) for code in variable.real if isinstance(code, float)),
        )


class ByDistribution(Recoding):
    """A step whose codes depend on how many gave each answer, and so on the weight."""

    weight: VariableName = option("Weight", 'The declared weight, unless another is named; "" turns it off.', None)

    @property
    def weighs(self) -> bool:
        return True

    @property
    def weighting(self) -> str:
        said = {None: "using the weight, if any", "": "unweighted"}.get(self.weight, f"weighted by {self.weight}")
        return f" ({said})" if self.weighs else ""

    @abstractmethod
    def divide(self, variable: Variable, shares: Floats) -> Variable:
        """`shares` has one part of the whole for each of `variable.answers`."""

    def apply(self, data: Dataset) -> Dataset:
        changed = super().apply(data)
        if not (name := self._weight_in(data)):
            return changed
        return changed.with_notice(Notice(f"The categories of {self.subject} come from counts weighted by {name}."))

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        name = self._weight_in(data)
        weights = _weights(name, data) if name else None
        changed = []
        for variable in variables:
            totals = np.bincount(variable.cells, weights, len(variable.counts))
            totals = totals[variable.is_answer & (variable.counts > 0)]
            if not totals.sum():
                raise CrosscutError(f"Nobody who counts has answered {variable.name}. Leave it out of this step.")
            changed.append(self.divide(variable, totals / totals.sum()))
        return changed

    def _weight_in(self, data: Dataset) -> str | None:
        return (data.weight if self.weight is None else self.weight) if self.weighs else None


class Bin(ByDistribution):
    kind: ClassVar[str] = "bin"
    cuts: tuple[float, ...] = option("Cuts", "The values at which a new band starts.", (), max_length=MOST_CATEGORIES)
    quantiles: int | None = option("Bands", "How many bands of about equal size.", None, ge=2, le=100)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.cuts) == bool(self.quantiles):
            raise ValueError("Give either “cuts”, such as [30, 45, 65], or “quantiles”, such as 4.")
        return self

    @property
    def weighs(self) -> bool:
        return not self.cuts

    def describe(self) -> str:
        how = f"at {listed(map(code_text, self.cuts))}" if self.cuts else f"into {self.quantiles} bands of like size"
        return f"Bin {self.subject} {how}{self.weighting}{self.copies}"

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        _require_numbers(variables)
        return super().change_all(variables, data)

    def divide(self, variable: Variable, shares: Floats) -> Variable:
        if self.quantiles:
            return _quantile_bands(variable, shares, self.quantiles)
        cuts = np.unique(self.cuts)
        whole = not np.any(variable.answers % 1) and not np.any(cuts % 1)
        middle = [
            _span(variable, low, high - 1) if whole else f"{code_text(low)} to under {code_text(high)}"
            for low, high in zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True)
        ]
        return _banded(variable, cuts, [f"Under {code_text(cuts[0])}", *middle, f"{code_text(cuts[-1])} or more"])


class SplitAtMedian(ByDistribution):
    kind: ClassVar[str] = "median"

    def describe(self) -> str:
        return f"Split {self.subject} at the median{self.weighting}{self.copies}"

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        _require_numbers(variables)
        return super().change_all(variables, data)

    def divide(self, variable: Variable, shares: Floats) -> Variable:
        return _quantile_bands(variable, shares, 2)


class PoolRare(ByDistribution):
    """Unordered answers go into one “Other”. An ordered one joins its smaller neighbour, which keeps the order."""

    kind: ClassVar[str] = "rare"
    percent: float = option("Rarer than", "The percentage of valid answers below which one is rare.", 5, gt=0, le=50)

    def describe(self) -> str:
        return f"Pool the answers to {self.subject} under {code_text(self.percent)}%{self.weighting}{self.copies}"

    def divide(self, variable: Variable, shares: Floats) -> Variable:
        require_few_answers(variable)
        least = self.percent / 100 - 1e-12
        if variable.kind in ("ordinal", "numeric"):
            require_settled([variable])
            share_of = dict(zip(variable.answers.tolist(), shares, strict=True))
            runs, sizes = [[code] for code in variable.scale], [share_of.get(code, 0.0) for code in variable.scale]
            while min(sizes) < least:
                rarest = int(np.argmin(sizes))
                beside = min((at for at in (rarest - 1, rarest + 1) if 0 <= at < len(runs)), key=sizes.__getitem__)
                at = min(rarest, beside)
                runs[at : at + 2], sizes[at : at + 2] = [runs[at] + runs[at + 1]], [sizes[at] + sizes[at + 1]]
            return recoded(variable, {code: run[0] for run in runs for code in run})
        rare = variable.answers[shares < least].tolist()
        if len(rare) < 2:
            return variable
        text = f"Other ({len(rare)} rare answers)"
        other = text if variable.holds_text else rare[-1]
        return recoded(variable, dict.fromkeys(rare, other), {} if variable.holds_text else {code_text(other): text})


def renumbered(variable: Variable, new: Floats, labels: Mapping[Code, str]) -> Variable:
    """`new` has a code for each of `values`. Missing codes stay, and step aside where an answer needs their number."""
    real = variable.is_answer[: len(new)]
    kept = {code: code for code in variable.missing if isinstance(code, float)}
    taken = np.concatenate([new[real], list(labels), list(kept)])
    for code in sorted(kept):
        if code in labels or code in new[real]:
            kept[code] = max(900.0, float(np.floor(taken.max()))) + 1
            taken = np.append(taken, kept[code])
    new = new.copy()
    new[~real] = [kept[code] for code in variable.values[~real].tolist()]
    values, places = np.unique(new, return_inverse=True)
    places = np.concatenate([places, len(values) + np.arange(len(variable.gaps))])
    reasons: dict[Code, str] = {gap: variable.labels[gap] for gap in variable.gaps if gap in variable.labels}
    reasons |= {to: variable.label_of(old) for old, to in kept.items() if old != to or old in variable.labels}
    return replace(
        variable,
        cells=places.astype(np.min_scalar_type(len(values) + len(variable.gaps)))[variable.cells],
        values=values,
        labels={**labels, **reasons},
        missing=frozenset(kept.values()),
        real=frozenset(),
    )


def _quantile_bands(variable: Variable, shares: Floats, bands: int) -> Variable:
    """Each band ends at a quantile, and equal answers stay together. A quantile at the very top starts a band."""
    answers = variable.answers
    if len(answers) < 2:
        raise CrosscutError(f"Everyone gave the same answer to {variable.name}, so it cannot be split. Leave it out.")
    ends = np.searchsorted(np.cumsum(shares), np.arange(1, bands) / bands - 1e-10)
    starts = np.unique(np.minimum(ends + 1, len(answers) - 1))
    spans = zip(answers[[0, *starts]].tolist(), answers[[*(starts - 1), -1]].tolist(), strict=True)
    return _banded(variable, answers[starts], [_span(variable, low, high) for low, high in spans])


def _banded(variable: Variable, starts: Floats, labels: list[str]) -> Variable:
    bands = np.searchsorted(starts, variable.values, side="right") + 1.0
    banded = renumbered(variable, bands, {float(code): text for code, text in enumerate(labels, 1)})
    return replace(banded, kind="ordinal")


def _span(variable: Variable, low: float, high: float) -> str:
    ends = dict.fromkeys(variable.labels.get(end) or f"{end:.10g}" for end in (low, high))
    return ("–" if all(end.isdigit() for end in ends) else " to ").join(ends)


def _weights(name: str, data: Dataset) -> Floats:
    if name not in data.variables:
        raise CrosscutError(f"The weight {name} does not exist yet at this step. Make it first, then add the step.")
    if data[name].holds_text or np.any(data[name].answers < 0):
        raise CrosscutError(f"{name} holds text or negative numbers, so it cannot be a weight. Choose another.")
    return np.nan_to_num(data[name].numbers())


def _require_numbers(variables: list[Variable]) -> None:
    for variable in variables:
        if variable.holds_text:
            raise CrosscutError(f"{variable.name} holds text, which has no order. Put its answers in order first.")
        if not len(variable.answers):
            raise CrosscutError(f"Nobody has answered {variable.name}. Leave it out of this step.")
    require_settled(variables)
