"""Who some selected people are: the answers that set them apart, and a short rule that picks them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from crosscut_analysis.silhouette import evenly_chosen
from crosscut_analysis.subgroups import clearest_split, short_rule
from crosscut_analysis.types import AnalysisError, Flags, Ints
from crosscut_analysis.work import Progress

from ..data.rules import selected
from ..data.rules.conditions import Condition, condition_of, parts_of
from ..data.variable import Variable
from ..errors import CrosscutError
from ..report import People

_MOST_CELLS = 20_000_000  # the search for a rule looks at so many people × conditions
_MOST_ANSWERS = 30
_SHOWN = 5


@dataclass(frozen=True)
class Difference:
    answer: str
    question: str
    inside: float  # the share who gave it, among the selected
    outside: float


@dataclass(frozen=True)
class Subgroup:
    size: int  # the selected among the people
    out_of: int
    among: str
    differences: Sequence[Difference] = ()
    rule: str = ""
    in_words: str = ""
    recall: float = 0  # the share of the selected whom the rule picks
    precision: float = 0  # the share of those whom it picks who are selected


def suggested_split(people: People) -> Ints:
    """The row numbers on the smaller side of the clearest cut through the map."""
    try:
        return people.data.row_numbers[people.positions[clearest_split(people.coordinates, people.weights)]]
    except AnalysisError as error:
        raise CrosscutError(str(error)) from None


def describe_subgroup(people: People, rows: Ints, progress: Progress, rule: str = "", widely: bool = False) -> Subgroup:
    """`rows` are the selected row numbers. Without a rule, one is sought: `widely` among all the data's variables."""
    data, weights = people.data, people.weights
    members = np.isin(data.row_numbers[people.positions], rows)
    counts = int(members.sum()), len(members), people.name
    names = [name for name in data.variables if name != data.weight] if widely else people.variables
    found = [(data[name], *one) for name in names for one in _conditions(data[name])]
    if members.all() or not members.any() or not found:
        return Subgroup(*counts)
    # Both sides are thinned on their own and weighted back, so that a small selection stays whole.
    sides = [np.flatnonzero(side) for side in (members, ~members)]
    kept = [side[evenly_chosen(len(side), _MOST_CELLS // len(found) // 2)] for side in sides]
    shares = np.concatenate(
        [weights[own] * weights[side].sum() / weights[own].sum() for own, side in zip(kept, sides, strict=True)]
    )
    some = np.concatenate(kept)
    progress.report("Describing the selection")
    positions, inside = people.positions[some], members[some]
    table = np.array([levels.take(variable.cells.take(positions)) for variable, _, levels in found])

    given, others = (table @ (shares * side) / (shares @ side) for side in (inside, ~inside))
    overall = table @ shares / shares.sum()
    differences: dict[str, Difference] = {}
    for one in np.argsort(-(given - others) / np.sqrt(overall * (1 - overall) + 1e-9), kind="stable").tolist():
        variable, condition, _ = found[one]
        if len(differences) < _SHOWN and given[one] > others[one] and variable.name not in differences:
            differences[variable.name] = Difference(condition.in_words(data), variable.title, given[one], others[one])
    if not rule:
        clauses = short_rule(table, inside, shares)
        rule = " or ".join(" and ".join(found[one][1].rule for one in clause) for clause in clauses)
    picked = selected(rule, data)[people.positions] == 1
    hits = weights @ (picked & members)
    words = [
        f"{word} {own.in_words(data) if (own := condition_of(part, data)) else part}" for word, part in parts_of(rule)
    ]
    fit = hits / (weights @ members), hits / max(weights @ picked, 1e-300)
    return Subgroup(*counts, list(differences.values()), rule, "\n".join(words).strip(), *fit)


def _conditions(variable: Variable) -> Iterator[tuple[Condition, Flags]]:
    """Simple conditions, each with the levels that meet it."""
    answers, name = variable.answers, variable.name
    if variable.kind in ("text", "date") or len(answers) < 2:
        return
    values = np.append(variable.values, [answers[0]] * len(variable.gaps))
    ordered = variable.kind != "nominal"
    if len(answers) <= (12 if ordered else _MOST_ANSWERS):
        for code in answers.tolist():
            yield Condition(name, "in", (code,)), variable.is_answer & (values == code)
    if ordered:
        places = np.linspace(0, len(answers) - 1, min(len(answers), 12)).round().astype(int)
        for code in answers[places[1:-1]].tolist():
            yield Condition(name, ">=", (code,)), variable.is_answer & (values >= code)
            yield Condition(name, "<=", (code,)), variable.is_answer & (values <= code)
    if variable.valid < len(variable.cells):
        yield Condition(name, "missing"), ~variable.is_answer
