"""Mapping old codes to new ones."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import ClassVar

from ...errors import CrosscutError
from ...options import option
from ...words import code_text, listed
from ..dataset import Dataset
from ..kinds import with_kind
from ..variable import BLANK, Code, Variable
from .base import Recoding
from .codes import codes_in, require_each_key_somewhere, require_few_answers


class Recode(Recoding):
    """Codes that the map leaves out, and missing answers, stay as they are."""

    kind: ClassVar[str] = "recode"
    map: dict[str, int | float | str] = option("Map", 'Give old and new codes, as in { "0..1" = 1 }.', min_length=1)
    labels: dict[str, str] = option("Labels", "Labels for new codes. The rest are made from the old labels.", {})

    def describe(self) -> str:
        pairs = listed((f"{old.replace('..', '–')} → {code_text(new)}" for old, new in self.map.items()), joiner="and")
        return f"Recode {self.subject}: {pairs}{self.copies}"

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        require_each_key_somewhere(list(self.map), variables)
        return [recoded(variable, self.moves(variable), self.labels) for variable in variables]

    def moves(self, variable: Variable) -> dict[Code, Code]:
        """The new code of each real answer that the map names."""
        moves: dict[Code, Code] = {}
        for key, target in self.map.items():
            new = target if isinstance(target, str) else float(target)
            for old in set(codes_in(key, variable)) - variable.missing - set(variable.gaps):
                if moves.setdefault(old, new) != new:
                    raise CrosscutError(f"Code {code_text(old)} of {variable.name} is given two new codes. Keep one.")
                if new in variable.missing:
                    raise CrosscutError(
                        f"{code_text(new)} is a missing code of {variable.name}, so real answers would be lost in it. "
                        "Choose another new code, or declare those answers missing."
                    )
        return moves


class Reorder(Recoding):
    """Numbers the answers from 1 in the order given. Any that are left out follow, in their old order."""

    kind: ClassVar[str] = "reorder"
    order: tuple[int | float | str, ...] = option("Order", "List the answers, first to last.", min_length=1)

    def describe(self) -> str:
        return f"Put the answers to {self.subject} in the order {listed(map(code_text, self.order))}{self.copies}"

    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]:
        require_each_key_somewhere(list(self.order), variables)
        return [self._reordered(variable) for variable in variables]

    def _reordered(self, variable: Variable) -> Variable:
        require_few_answers(variable)
        named = [code for key in self.order for code in codes_in(key, variable) if code in variable.scale]
        free = (code for code in map(float, count(1)) if code not in variable.missing)
        return recoded(variable, dict(zip(dict.fromkeys([*named, *variable.scale]), free, strict=False)))


def recoded(variable: Variable, moves: Mapping[Code, Code], given: Mapping[str, str] = {}) -> Variable:
    """The variable with these answers moved, under the labels given or else ones made from the old."""
    moves = {old: moves.get(old, old) for old in [*variable.scale, *moves]}
    text = any(isinstance(new, str) for new in moves.values()) if moves else variable.holds_text
    if variable.holds_text and not text:
        # Numbers cannot hold a missing code that is text, so it becomes a gap, which keeps its label.
        moves.update({code: code for code in variable.missing})

    def spelt(code: Code) -> Code:
        return code_text(code) if text else code

    sources: dict[Code, list[Code]] = defaultdict(list)
    for old in variable.scale:
        sources[spelt(moves[old])].append(old)
    moved = moves.keys() - variable.missing
    labels = {spelt(code): label for code, label in variable.labels.items() if code not in moved}
    for new, olds in sources.items():
        if label := given.get(code_text(new)) or _true_label(variable, olds, new):
            labels[new] = label
    missing = {spelt(code) for code in variable.missing if text or not isinstance(code, str)}
    changed = variable.with_levels(
        [spelt(moves.get(level, level)) for level in variable.levels],
        text,
        labels=labels,
        real=frozenset(spelt(moves.get(code, code)) for code in variable.real),
        missing=frozenset(missing.union(gap for gap in variable.gaps if text and gap != BLANK)),
    )
    return with_kind(changed) if text != variable.holds_text or variable.kind in ("numeric", "text") else changed


def _true_label(variable: Variable, olds: list[Code], new: Code) -> str:
    """A label that says which old answers a new code holds: "9–10 Better place", "Agree strongly / Agree"."""
    if olds == [new]:
        return variable.labels.get(new, "")
    if isinstance(new, str):
        return ""
    worded = [label for old in olds if (label := variable.label_of(old)) != code_text(old) or isinstance(old, str)]
    if len(worded) == len(olds):
        return " / ".join(dict.fromkeys(worded)) if len(olds) <= 3 else listed(worded, 3, "or")
    first = bisect_left(variable.scale, olds[0])
    unbroken = variable.scale[first : first + len(olds)] == olds
    codes = [code_text(old) for old in olds]
    span = f"{codes[0]}–{codes[-1]}" if unbroken and len(olds) > 1 else listed(codes, joiner="or")
    return " ".join([span, " / ".join(worded[:3])]).strip()
