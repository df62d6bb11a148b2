"""Putting another survey round's rows under the data."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from ...errors import CrosscutError, Notice
from ...options import FileName, option
from ...words import code_text, counted, listed
from ..dataset import Dataset
from ..source import Source
from ..variable import BLANK, Code, Variable
from .base import Services, Step, require_new_name

Settling = Literal["apart", "first", "second"]
# Signs that change what a label means are kept: "<5" is not ">5", nor "1.5" "15".
_MEANING = re.compile(r"((?:^-)?\d+(?:[.,]\d+)*)|([^\W\d_]+|[<>≤≥=+%$€£])")


@dataclass(frozen=True)
class Conflict:
    """A code that both files use, and that means something else in each."""

    variable: str
    code: Code
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.variable} {code_text(self.code)} is “{self.first}” here and “{self.second}” there"


class Append(Step):
    kind: ClassVar[str] = "append"
    file: FileName = option("File", "Give the path of the survey round to add.", min_length=1)
    choices: dict[str, Any] = option("Import choices", "How to read the file, with the keys of [data].", {})
    name: str = option("Variable", "The new variable that says which round a row is from.", "round", min_length=1)
    first_label: str = option("These rows", "What to call the rows that were there before.", "First round")
    label: str = option("The new rows", "What to call the added rows; by default, the file's name.", "")
    settle: dict[str, dict[str, Settling]] = option("Conflicts", "For each variable and code, what to do.", {})
    settle_all: Settling | None = option("Other conflicts", "What to do with conflicts that are not named.", None)

    @property
    def source(self) -> Source:
        return Source.parse({**self.choices, "file": self.file})

    def describe(self) -> str:
        return f"Append the rows of {Path(self.file).name}"

    def settling(self, conflict: Conflict) -> Settling | None:
        return self.settle.get(conflict.variable, {}).get(code_text(conflict.code), self.settle_all)

    def run(self, data: Dataset, services: Services) -> Dataset:
        return self.joined(data, services.read(self.source))

    def joined(self, data: Dataset, other: Dataset) -> Dataset:
        pairs, file = list(_pairs(data, other)), Path(self.file).name
        found = {first.name: _conflicts(first, second) for first, second in pairs}
        if unsettled := [str(one) for own in found.values() for one in own if not self.settling(one)]:
            raise CrosscutError(
                f"{file} has {counted(len(unsettled), 'conflicting label')}: {'; '.join(unsettled[:10])}"
                f'{"; …" * (len(unsettled) > 10)}. Add settle_all = "apart" to keep both meanings under codes of '
                'their own, or "first" or "second" to use that file\'s labels. To settle one code, write '
                'settle = { VARIABLE = { CODE = "apart" } }.'
            )
        variables = [
            _stacked(*_agreed(first, second, {one.code: self.settling(one) for one in found[first.name]}))
            for first, second in pairs
        ]
        end = data.last_row
        joined = replace(
            data,
            variables={variable.name: variable for variable in variables},
            row_numbers=np.concatenate([data.row_numbers, end + other.row_numbers]),
            rows_read=end + other.last_row,
            rounds=self.name,
            notices=(*data.notices, *(Notice(f"{file}: {one}", warning=one.warning) for one in other.notices)),
        )
        if self.name != data.rounds or self.name in other.variables:
            require_new_name(self.name, joined)
        joined = joined.with_variables([self._rounds(data, len(other))])
        return replace(joined, notices=(*joined.notices, *self._account(data, other, joined)))

    def _rounds(self, data: Dataset, added: int) -> Variable:
        first = Variable.of_numbers(
            self.name, np.ones(len(data)), label="Round", kind="nominal", labels={1.0: self.first_label}
        )
        first = data.variables.get(self.name, first)
        if first.holds_text:
            raise CrosscutError(f"{self.name} has been recoded to text. Append all rounds before you recode it.")
        code = max([0.0, *first.values.tolist()]) + 1
        labels: dict[Code, str] = {**first.labels, code: self.label or Path(self.file).stem}
        return _stacked(replace(first, labels=labels), Variable.of_numbers(self.name, np.full(added, code)))

    def _account(self, data: Dataset, other: Dataset, joined: Dataset) -> Iterator[Notice]:
        file = Path(self.file).name
        alone = 2 * len(joined.variables) - len(data.variables) - len(other.variables) - 2
        alone += self.name in data.variables
        blank = f" Variables that one side lacks are blank there: {alone:,}." if alone else ""
        yield Notice(f"{file} adds {counted(len(other), 'row')}, numbered from {data.last_row + 1:,}.{blank}")
        if data.weight in joined.variables and not joined[str(data.weight)].answered()[len(data) :].any():
            yield Notice(f"{file} has no {data.weight}, so weighted analyses leave its rows out.", warning=True)
        if changed := [
            name for name, old in data.variables.items() if old.valid and old.kind != joined[name].kind != "numeric"
        ]:
            text = f"{listed(changed)} changed kind, since the rounds code the answers differently."
            yield Notice(text, warning=True)


def conflicts(data: Dataset, other: Dataset) -> list[Conflict]:
    return [conflict for first, second in _pairs(data, other) for conflict in _conflicts(first, second)]


def _pairs(data: Dataset, other: Dataset) -> Iterator[tuple[Variable, Variable]]:
    """Each variable's two parts, both numbers or both text. Names may differ in case."""
    spare = {name.casefold(): name for name in other.variables if name not in data.variables}
    matched = set()
    for name, first in data.variables.items():
        match = name if name in other.variables else spare.pop(name.casefold(), None)
        matched.add(match)
        second = other[match] if match else _blank(first, len(other))
        if first.holds_text != second.holds_text:
            if not second.counts[: len(second.values)].any():
                second = _blank(first, len(other))
            elif not first.counts[: len(first.values)].any():
                first = replace(_blank(second, len(data)), name=name)
            else:
                first, second = _as_text(first), _as_text(second)
        yield first, second
    for name, second in other.variables.items():
        if name not in matched:
            yield _blank(second, len(data)), second


def _blank(like: Variable, rows: int) -> Variable:
    return replace(like, cells=np.zeros(rows, np.uint8), values=like.values[:0], gaps=(BLANK,))


def _as_text(variable: Variable) -> Variable:
    if variable.holds_text:
        return variable
    texts = [level if level == BLANK else variable.label_of(level) for level in variable.levels]
    missing = frozenset(text for text, real in zip(texts, variable.is_answer, strict=True) if text and not real)
    return variable.with_levels(texts, True, labels={}, missing=missing, real=frozenset(), kind="nominal")


def _gist(label: str) -> str:
    return "".join(f" {number} " if number else word for number, word in _MEANING.findall(label.casefold())) or label


def _used(variable: Variable, codes: set[Code]) -> set[Code]:
    gaps = {gap for gap, count in zip(variable.gaps, variable.counts[len(variable.values) :], strict=True) if count}
    values = np.array([code for code in codes if isinstance(code, str) == variable.holds_text], variable.values.dtype)
    given = variable.values[variable.counts[: len(variable.values)] > 0]
    return (gaps & codes).union(values[np.isin(values, given)].tolist())


def _described(*variables: Variable) -> set[Code]:
    return {code for variable in variables for code in (*variable.labels, *variable.missing)}


def _conflicts(first: Variable, second: Variable) -> list[Conflict]:
    codes, found = _described(first, second), []
    for code in sorted(_used(first, codes) & _used(second, codes), key=lambda code: (isinstance(code, str), code)):
        differ = _gist(first.label_of(code)) != _gist(second.label_of(code))
        named_alike = not differ and (first.holds_text or first.label_of(code) != code_text(code))
        disputed = (code in first.missing) != (code in second.missing) and not named_alike
        # A file with no labels at all, such as a CSV, says nothing against the other's.
        if disputed or (differ and first.labels and second.labels):
            meanings = (one.label_of(code) + " (missing)" * (code in one.missing) for one in (first, second))
            found.append(Conflict(first.name, code, *meanings))
    return found


def _agreed(first: Variable, second: Variable, settled: Mapping[Code, Settling | None]) -> tuple[Variable, Variable]:
    """The first part with the labels and missing codes of the whole, and the second with its codes moved to suit."""
    codes = _described(first, second)
    here, there = _used(first, codes), _used(second, codes)
    labels: dict[Code, str] = {}
    missing: set[Code] = set()
    for code in codes:
        if code in settled:
            voices = [second if settled[code] == "second" else first]
        elif (code in here) != (code in there):
            user = first if code in here else second
            voices = [user] if user.labels or user.missing else [first, second]
        else:
            voices = [first, second]
        if label := next((one.labels[code] for one in voices if code in one.labels), ""):
            labels[code] = label
        if any(code in one.missing for one in voices):
            missing.add(code)
    kind = first.kind if len(first.values) else second.kind
    if {first.kind, second.kind} == {"ordinal", "numeric"}:
        kind = "numeric"
    elif kind == "date" and second.kind != "date" and len(second.values):
        kind = "text"
    moves: dict[Code, Code] = {}
    for code in (code for code, how in settled.items() if how == "apart"):
        label, absent = second.label_of(code), code in second.missing or code in second.gaps
        alike = (
            one
            for one in sorted(labels, key=str)
            if _gist(labels[one]) == _gist(label) and (one in missing or one in first.gaps) == absent
        )
        if (new := next(alike, None)) is None:
            new = _unused_code(code, [*first.levels, *second.levels, *labels, *missing], second.holds_text)
            labels[new] = label
            if absent:
                missing.add(new)
            elif kind in ("ordinal", "numeric"):
                kind = "nominal"  # the new code has no place on the scale
        moves[code] = new
    if moves:
        second = second.with_levels([moves.get(level, level) for level in second.levels], second.holds_text)
    whole = {"labels": labels, "missing": frozenset(missing), "real": first.real | second.real}
    return replace(first, label=first.label or second.label, kind=kind, **whole), second  # type: ignore[arg-type]


def _unused_code(code: Code, taken: list[Code], text: bool) -> Code:
    if not text:
        return float(np.floor(max((one for one in taken if isinstance(one, float)), default=0))) + 1
    return next(new for number in range(2, len(taken) + 3) if (new := f"{code} ({number})") not in taken)


def _stacked(first: Variable, second: Variable) -> Variable:
    values, gaps = np.union1d(first.values, second.values), tuple(sorted({*first.gaps, *second.gaps}))

    def cells(part: Variable) -> Any:
        places = np.concatenate(
            [np.searchsorted(values, part.values), [len(values) + gaps.index(g) for g in part.gaps]]
        )
        return places.astype(np.min_scalar_type(len(values) + len(gaps)))[part.cells]

    return replace(first, cells=np.concatenate([cells(first), cells(second)]), values=values, gaps=gaps)
