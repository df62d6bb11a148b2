"""Merging, pooling and reordering the answers of many variables at once."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QItemSelectionModel

from crosscut.data.steps import Recode, Reorder
from crosscut.data.steps.codes import codes_in, typed_code
from crosscut.data.variable import Code
from crosscut.errors import CrosscutError
from crosscut.words import code_text, plain_code

from ..widgets.basics import Item, button, label, row
from .sheet import Sheet, answers_of
from .step_dialog import StepDialog

_NEW, _LABEL = 3, 4
# The new code of each point of a scale, from its first.
_POOLINGS = {
    "Pool 0–10 into 5": (0, [1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5]),
    "Pool 0–10 into 3": (0, [1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3]),
    "Pool 1–7 into 3": (1, [1, 1, 1, 2, 3, 3, 3]),
    "Pool 1–5 into 3": (1, [1, 1, 2, 3, 3]),
}


class RecodeDialog(StepDialog):
    makes, title, action, wide = Recode, "Recode", "Recode", True
    about = "Missing answers stay missing. Undo takes this back."
    needs = "Choose a preset, drag one answer onto another to merge them, or type new codes."

    def build(self) -> list[Item]:
        answers = answers_of(self.draft.variables)
        self._codes = [code for code, _, _ in answers]
        moves: dict[Code, Code] = {}
        for variable in self.draft.variables if self.draft.step else ():
            with suppress(CrosscutError):  # a step that fails is opened in order to mend it
                moves |= self.draft.step.moves(variable)
        rows = [
            (code_text(code), text, f"{count:,}", new, self.given("labels", {}).get(new, ""))
            for code, text, count in answers
            for new in [code_text(moves.get(code, code))]
        ]
        self.table = Sheet("Old and new codes", ["Code", "Answer", "Answers", "New code", "New label"], rows, 2, [1, 4])
        self.table.drags = True
        self.table.dropped.connect(self._merge)
        self.follow(self.table.itemChanged)
        self.presets = {text: button(text, partial(self._fill, new)) for text, new in self._presets().items()}
        merge = button("&Merge selected", self._merge_selected, tooltip="Give the selected answers one code (Alt+M).")
        merge.setEnabled(False)
        self.table.itemSelectionChanged.connect(lambda: merge.setEnabled(len(self.table.chosen_rows()) > 1))
        tidy = button("Number from 1", self._renumber, tooltip="Close the gaps that merging has left.")
        hint = label("Drag an answer onto another to merge them.", "faint")
        return [row(*self.presets.values(), None), self.table, row(merge, tidy, hint, None)]

    def values(self) -> dict[str, Any] | None:
        """The table as a recipe would spell it: runs of codes with one destination become ranges."""
        pairs = list(zip(self._codes, self._typed(), strict=True))
        labels = {new: text for new, text in zip(self._typed(), self.table.texts(_LABEL), strict=True) if text}
        if not labels and all(code_text(old) == new for old, new in pairs):
            return None
        mapping: dict[str, int | float | str] = {}
        for new, run in groupby(pairs, key=lambda pair: pair[1]):
            olds = [old for old, _ in run]
            keys = [code_text(old) for old in olds]
            if len(olds) > 1 and isinstance(olds[-1], float):
                keys = [f"{keys[0]}..{keys[-1]}"]
            mapping |= dict.fromkeys(keys, plain_code(typed_code(new)))
        return {"map": mapping, "labels": labels}

    def _typed(self) -> list[str]:
        return [text or code_text(code) for text, code in zip(self.table.texts(_NEW), self._codes, strict=True)]

    def _presets(self) -> dict[str, Sequence[Code]]:
        """Only those that suit every variable: a 1–5 scale must not be pooled as if it ran to 10."""
        codes, presets = self._codes, {}
        tops = [variable.scale[-1] for variable in self.draft.variables if variable.scale]
        for text, (first, pooled) in _POOLINGS.items():
            new: dict[Code, Code] = {float(old): float(to) for old, to in enumerate(pooled, first)}
            upper = list(new)[-(3 if first == 0 else 1) :]
            if codes and set(codes) <= set(new) and all(top in upper for top in tops):
                presets[text] = [new[code] for code in codes]
        if len(codes) >= 4 and len(codes) % 2 == 0 and len(set(tops)) == 1:
            presets["Pool in pairs"] = [float(place // 2 + 1) for place in range(len(codes))]
        return {**presets, "Reset": codes}

    def _fill(self, codes: Sequence[Code], keep_labels: bool = False) -> None:
        self.table.setCurrentCell(-1, -1)
        self.table.set_texts(_NEW, [code_text(code) for code in codes])
        if not keep_labels:
            self.table.set_texts(_LABEL, [""] * len(codes))
        self.preview()

    def _merge(self, rows: Sequence[int], onto: int) -> None:
        typed = self._typed()
        merged = dict.fromkeys(typed[place] for place in sorted([*rows, onto]))
        # Text is its own label, so it has to name all that it now holds.
        new = " / ".join(merged) if isinstance(typed_code(typed[onto]), str) else typed[onto]
        labels = zip(typed, self.table.texts(_LABEL), strict=True)
        self.table.set_texts(_LABEL, ["" if code in merged else text for code, text in labels])
        self._fill([new if code in merged else code for code in typed], keep_labels=True)

    def _merge_selected(self) -> None:
        first, *rest = self.table.chosen_rows()
        self._merge(rest, first)

    def _renumber(self) -> None:
        typed = [typed_code(text) for text in self._typed()]
        order = sorted(set(typed), key=lambda code: (isinstance(code, str), code))
        self._fill([order.index(code) + 1.0 for code in typed], keep_labels=True)


class ReorderDialog(StepDialog):
    makes, title, action, wide = Reorder, "Reorder answers", "Reorder", True
    about = "The answers are numbered from 1 in this order, and keep their labels."

    def build(self) -> list[Item]:
        variables = self.draft.variables
        given = [code for key in self.given("order", ()) for one in variables for code in codes_in(key, one)]
        self._answers = sorted(answers_of(variables), key=lambda one: [*given, one[0]].index(one[0]))
        self.table = Sheet("Order", ["Code", "Answer", "Answers"], [[""] * 3] * len(self._answers), 0, [1])
        self.table.drags = True
        self.table.dropped.connect(self._move)
        self._list()
        up, down = button("Move &up", partial(self._nudge, -1)), button("Move &down", partial(self._nudge, 1))
        commonest = button("Commonest first", self._by_count)
        return [self.table, row(up, down, commonest, label("Or drag an answer to its place.", "faint"), None)]

    def values(self) -> dict[str, Any]:
        return {"order": [plain_code(code) for code, _, _ in self._answers]}

    def _list(self) -> None:
        rows = [(code_text(code), text or code_text(code), f"{count:,}") for code, text, count in self._answers]
        for field, texts in enumerate(zip(*rows, strict=True)):
            self.table.set_texts(field, texts)

    def _by_count(self) -> None:
        self._answers.sort(key=lambda answer: -answer[2])
        self._list()
        self.preview()

    def _nudge(self, by: int) -> None:
        if (rows := self.table.chosen_rows()) and 0 <= (onto := rows[0 if by < 0 else -1] + by) < len(self._answers):
            self._move(rows, onto)

    def _move(self, rows: Sequence[int], onto: int) -> None:
        rest = [place for place in range(len(self._answers)) if place not in rows]
        at = rest.index(onto) + (onto > rows[0])
        self._answers = [self._answers[place] for place in (*rest[:at], *rows, *rest[at:])]
        self._list()
        self.table.selectRow(at)
        flags = QItemSelectionModel.SelectionFlag
        for place in range(at, at + len(rows)):
            self.table.selectionModel().select(self.table.model().index(place, 0), flags.Select | flags.Rows)
        self.preview()
