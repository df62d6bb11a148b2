"""The rows, weights and groups of one fit, and the account of who was left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from crosscut_analysis.types import Flags, Floats, Ints

from ..errors import CrosscutError, Cure, Notice
from ..options import Options, Role, RuleText, VariableName, VariableNames, option
from ..words import code_text, counted, listed
from .dataset import Dataset
from .rules import Choice, choice_of, group_name, selected
from .variable import Variable


class SampleSettings(Options):
    """The settings that every method has."""

    variables: VariableNames = option("Variables", "List the questions to analyse.", min_length=1)
    weight: VariableName = option(
        "Weight", 'The survey weight. Unless you choose, it is the one declared for the data; "" is none.', None
    )
    where: RuleText = option("Only where", "Analyse only the rows that meet this rule.", "", rare=True)
    without: Annotated[tuple[int, ...], Role.NUMBERS] = option(
        "Without rows", "Leave out the respondents with these row numbers.", (), rare=True
    )
    seed: int = option("Seed", "The same seed gives the same random draws, and so the same result.", 0, rare=True, ge=0)


def missing_option(default: str) -> Any:
    """The `missing` setting. Each method's annotation says which of the three it can honour."""
    return option(
        "Missing answers",
        "A missing answer can count as an answer of its own, be left out while the person stays, or drop the person.",
        default,
        choices={"category": "Count as a category", "passive": "Passive: keep the person", "drop": "Drop the person"},
    )


@dataclass(frozen=True)
class Group:
    role: str  # the setting that defines it, such as "target"
    name: str  # what people call it, such as "Conservative"
    members: Ints  # positions in the sample
    choice: Choice | None


@dataclass(frozen=True, eq=False)
class Sample:
    positions: Ints  # of its rows in the dataset
    out_of: int  # the dataset's rows
    data: Dataset  # just those rows; only the variables that the settings name may be read from it
    weight: str | None
    weights: Floats  # scaled to mean 1
    groups: tuple[Group, ...]
    left_out: tuple[tuple[str, int], ...]  # each reason, with the rows that it was the first to exclude
    notices: tuple[Notice, ...]

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def units(self) -> Ints | None:
        """Each row's sampling unit, numbered from 0, where the data declare one. A row without one is its own."""
        if not self.data.sampling_unit:
            return None
        unit = self.data[self.data.sampling_unit]
        return np.unique(np.where(unit.answered(), unit.cells, -1 - np.arange(len(self))), return_inverse=True)[1]

    @property
    def membership(self) -> Ints:
        """Each row's place in `groups`."""
        membership = np.zeros(len(self), np.intp)
        for index, group in enumerate(self.groups):
            membership[group.members] = index
        return membership

    @property
    def roles(self) -> NDArray[np.object_]:
        """Each row's group, as tables name it."""
        return np.array([group.role for group in self.groups], object)[self.membership]

    def some(self, rows: Ints, reason: str = "") -> "Sample":
        """A part of a sample that has no groups. With a reason, the rest are counted as left out."""
        if not (lost := len(self) - len(rows)):
            return self
        if reason and len(rows) < 2:
            raise CrosscutError(f"Too few respondents remain ({reason.lower()}: {lost:,}). Choose other variables.")
        weights = self.weights[rows] / self.weights[rows].mean()
        part = replace(self, positions=self.positions[rows], data=self.data.rows(rows), weights=weights)
        notice = Notice(f"Left out ({reason[:1].lower()}{reason[1:]}): {counted(lost, 'respondent')}.")
        return (
            replace(part, left_out=(*self.left_out, (reason, lost)), notices=(*self.notices, notice))
            if reason
            else part
        )

    def as_variable(self, name: str, label: str, numbers: Floats | Ints, **about: Any) -> Variable:
        """A result for each of the sample's rows, as a variable of the whole dataset."""
        everyone = np.full(self.out_of, np.nan)
        everyone[self.positions] = numbers
        return Variable.of_numbers(name, everyone, label=label, **about)


def draw_sample(
    data: Dataset,
    settings: SampleSettings,
    groups: Mapping[str, str] | None = None,
    complete: Sequence[str] = (),
    at_least: tuple[int, Sequence[str]] = (0, ()),
) -> Sample:
    """Choose the rows of a fit.

    `groups` maps each role to its rule; given any, a row must be in exactly one. A row must have answered every
    variable in `complete`, and `at_least` so many of these variables.
    """
    for name in settings.variables:
        if settings.variables.count(data[name].name) > 1:
            unique = list(dict.fromkeys(settings.variables))
            raise CrosscutError(f"{name} is listed twice. List it once.", Cure("List it once", {"variables": unique}))
    rows = Rows(len(data))
    if settings.where:
        rows.keep(_meeting("where", settings.where, data, rows.kept), f"Outside the rule “{settings.where}”")
    if settings.without and (lost := rows.keep(~np.isin(data.row_numbers, settings.without), "Removed by row number")):
        rows.notices.append(Notice(f"Left out by row number: {lost:,}.", Cure("Bring them back", {"without": None})))
    rules = groups or {}
    members = {role: _meeting(role, rule, data, rows.kept) for role, rule in rules.items()}
    _require_separate(members)
    if members:
        rows.keep(np.logical_or.reduce(list(members.values())), "In none of the groups")

    weight = (data.weight if settings.weight is None else settings.weight) or None
    weights = _weights(data[weight], data, rows.kept) if weight else np.ones(len(data))
    if lost := rows.keep(weights > 0, f"Missing or zero weight ({weight})"):
        rows.notices.append(Notice(f"Left out for a missing or zero weight ({weight}): {counted(lost, 'row')}."))
    if complete:
        rows.keep_complete([data[name] for name in dict.fromkeys(complete)])
    if at_least[1]:
        rows.keep_answering(at_least[0], [data[name] for name in at_least[1]])
    if weight is None and settings.weight is None:
        rows.notices += data.weight_hint("This result is unweighted")

    if data.sampling_unit and (lone := np.count_nonzero(rows.kept & ~data[data.sampling_unit].answered())):
        text = f"Rows without a sampling unit ({data.sampling_unit}): {lone:,}. Each counts as a unit of its own."
        rows.notices.append(Notice(text))

    positions = np.flatnonzero(rows.kept)
    chosen = tuple(
        Group(role, group_name(rule, data), np.flatnonzero(members[role][positions]), choice_of(rule, data))
        for role, rule in rules.items()
    )
    for what, size in [(f"the {group.role}", len(group.members)) for group in chosen] or [("the data", len(positions))]:
        if size < 2:
            reasons = "; ".join(f"{reason.lower()}: {count:,}" for reason, count in rows.left_out)
            raise CrosscutError(
                f"Only {counted(size, 'respondent')} can be used from {what}, which is too few"
                + (f" (rows left out: {reasons})" if reasons else "")
                + ". Widen the choice of rows, or leave out variables that few people answered."
            )
    weights = weights[positions] / weights[positions].mean()
    own = data if len(positions) == len(data) else data.rows(positions)
    return Sample(positions, len(data), own, weight, weights, chosen, tuple(rows.left_out), tuple(rows.notices))


class Rows:
    """The rows still in the running."""

    def __init__(self, count: int) -> None:
        self.kept = np.ones(count, bool)
        self.left_out: list[tuple[str, int]] = []
        self.notices: list[Notice] = []

    def keep(self, which: Flags, reason: str) -> int:
        lost = int(np.count_nonzero(self.kept & ~which))
        if lost:
            self.left_out.append((reason, lost))
            self.kept = self.kept & which
        return lost

    def keep_answering(self, fewest: int, variables: list[Variable]) -> None:
        answers = np.zeros(len(self.kept), np.int16)
        for variable in variables:
            answers += variable.answered()
        reason = "no answer to any variable" if fewest == 1 else f"fewer than {fewest} answers"
        if lost := self.keep(answers >= fewest, reason.capitalize()):
            self.notices.append(Notice(f"Left out for {reason}: {counted(lost, 'respondent')}."))

    def keep_complete(self, variables: list[Variable], of: str = "") -> None:
        before = int(self.kept.sum())
        lost = {one.name: self.keep(one.answered(), f"No answer to {one.name}") for one in variables}
        if total := sum(lost.values()):
            worst = [name for name in sorted(lost, key=lambda name: -lost[name]) if lost[name]]
            who = f"{total:,} of {counted(before, 'respondent')} ({listed(worst, 4)})"
            text = f"Left out{of and ' of ' + of} for a missing answer: {who}."
            self.notices.append(Notice(text, warning=total > before / 4))


def _meeting(role: str, rule: str, data: Dataset, among: Flags) -> Flags:
    try:
        met = (selected(rule, data) == 1) & among
    except CrosscutError as error:
        raise error.at(role.capitalize()) from None
    if not met.any():
        cure = "Check its codes in the codebook."
        if choice := choice_of(rule, data):
            variable = data[choice.variable]
            codes = variable.rows(np.flatnonzero(among)).answers.tolist()
            given = map(variable.coded_label, codes)
            cure = f"Choose from the answers to {variable.name} that were given: {listed(given, 8, 'or')}."
        what = "the data" if role == "where" else f"the {role}"
        raise CrosscutError(f"The rule “{rule}” leaves {what} empty. {cure}")
    return met


def _require_separate(members: Mapping[str, Flags]) -> None:
    for first, second in combinations(members, 2):
        if shared := int(np.count_nonzero(members[first] & members[second])):
            raise CrosscutError(
                f"The {first} and the {second} overlap: {counted(shared, 'respondent')} would be in both. "
                "Change one of them so that nobody is."
            )


def _weights(variable: Variable, data: Dataset, among: Flags) -> Floats:
    if variable.holds_text:
        raise CrosscutError(f"The weight {variable.name} holds text. Choose a variable of numbers.")
    weights = variable.numbers()
    if len(wrong := np.flatnonzero(among & ((weights < 0) | np.isinf(weights)))):
        raise CrosscutError(
            f"The weight {variable.name} is negative or infinite in {counted(len(wrong), 'row')}, first in row "
            f"{data.row_numbers[wrong[0]]} ({code_text(weights[wrong[0]])}). Declare such codes missing, or choose "
            "another weight."
        )
    return weights
