"""Giving many variables new codes at once, with the counts before and after."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from crosscut.data.codebook import frequencies
from crosscut.data.steps import Recode
from crosscut.data.steps.codes import span_of
from crosscut.data.steps.recode import ELEVEN_TO_FIVE
from crosscut.data.variable import Code, Variable
from crosscut.errors import CrosscutError
from crosscut.words import code_text, counted, listed

from .. import theme
from ..session import Session
from ..widgets.basics import Dialog, button, column, combo, label, named, row
from .distribution import Distribution

_CODE, _ANSWER, _PEOPLE, _NEW = range(4)


class RecodeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, variables: Sequence[Variable]) -> None:
        super().__init__(parent, "Recode", "Recode", (940, 560))
        self._session, self._variables = session, variables
        self._step: Recode | None = None
        counts: Counter[Code] = Counter()
        for variable in variables:
            counts.update({code: count for code, count, missing in frequencies(variable) if not missing})
        self._codes = sorted(counts, key=lambda code: (isinstance(code, str), code))

        self.table = named("Old and new codes", QTableWidget(len(self._codes), 4))
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setHorizontalHeaderLabels(["Code", "Answer", "Answers", "New code"])
        self.table.horizontalHeader().setSectionResizeMode(_ANSWER, QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setDefaultSectionSize(80)
        self.table.verticalHeader().hide()
        self.table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        for place, code in enumerate(self._codes):
            labels = dict.fromkeys(variable.labels[code] for variable in variables if code in variable.labels)
            texts = code_text(code), listed(labels, 3, "or"), f"{counts[code]:,}", code_text(code)
            for field, text in enumerate(texts):
                item = QTableWidgetItem(text)
                if field != _NEW:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                else:
                    item.setBackground(theme.colour("note"))
                self.table.setItem(place, field, item)

        self.presets = {
            text: button(text, partial(self._fill, preset)) for text, preset in self._offered_presets().items()
        }
        self.shown = combo("Preview of")
        self.shown.addItems([f"{variable.name}  {variable.label}" for variable in variables])
        self.after = Distribution("After recoding")
        self.copies = QCheckBox("Keep the originals, and add copies ending in")
        self.suffix = named("Ending", QLineEdit("_r"))
        self.suffix.setMaximumWidth(70)
        title = f"{counted(len(variables), 'variable')}: {listed((variable.name for variable in variables), 8)}"
        before = column(row(*self.presets.values(), None), self.table)
        after = column(row(label("Result for"), (self.shown, 1)), self.after)
        self.fill(
            label(title, "heading", wrap=True),
            (row((before, 6), (after, 5), spacing=14), 1),
            row(self.copies, self.suffix, None),
        )
        for signal in (self.table.itemChanged, self.shown.activated, self.copies.toggled, self.suffix.textChanged):
            signal.connect(self._preview)
        self._preview()

    def accept(self) -> None:
        self.ok.setFocus()  # commits a code that is still being typed
        if self._step:
            self._session.add_step(self._step)
            super().accept()

    def _offered_presets(self) -> dict[str, Callable[[int], Code]]:
        codes, presets = self._codes, {}
        if set(codes) <= set(range(11)) and len(codes) > 7:
            spans = {new: span_of(old) or (0, 0) for old, new in ELEVEN_TO_FIVE.items()}
            fifth = {float(code): new for new, (low, high) in spans.items() for code in range(int(low), int(high) + 1)}
            presets["Pool 0–10 into 5"] = lambda place: fifth[float(codes[place])]
        if len(codes) >= 4 and len(codes) % 2 == 0:
            presets["Pool in pairs"] = lambda place: place // 2 + 1
        presets["Reverse"] = lambda place: codes[-1 - place] if isinstance(codes[-1], float) else len(codes) - place
        presets["Reset"] = lambda place: codes[place]
        return presets

    def _fill(self, preset: Callable[[int], Code]) -> None:
        self.table.setCurrentCell(-1, -1)
        self.table.blockSignals(True)
        for place in range(len(self._codes)):
            self._new_item(place).setText(code_text(preset(place)))
        self.table.blockSignals(False)
        self._preview()

    def _new_item(self, place: int) -> QTableWidgetItem:
        item = self.table.item(place, _NEW)
        assert item is not None
        return item

    def _map(self) -> dict[str, int | float | str]:
        """The table as a recipe would spell it: runs of codes with one destination become ranges."""
        typed = [self._new_item(place).text().strip() or code_text(code) for place, code in enumerate(self._codes)]
        pairs = list(zip(self._codes, typed, strict=True))
        if all(code_text(old) == new for old, new in pairs):
            return {}
        mapping: dict[str, int | float | str] = {}
        for new, run in groupby(pairs, key=lambda pair: pair[1]):
            olds = [old for old, _ in run]
            keys = [code_text(old) for old in olds]
            if len(olds) > 1 and isinstance(olds[-1], float):
                keys = [f"{keys[0]}..{keys[-1]}"]
            span = span_of(new)
            target = new if span is None or span[0] != span[1] else int(span[0]) if span[0].is_integer() else span[0]
            mapping |= dict.fromkeys(keys, target)
        return mapping

    def _preview(self) -> None:
        shown, self._step = self._variables[self.shown.currentIndex()], None
        try:
            if mapping := self._map():
                suffix = self.suffix.text().strip() if self.copies.isChecked() else ""
                step = Recode(variables=tuple(one.name for one in self._variables), map=mapping, suffix=suffix)
                shown, self._step = step.apply(self._session.data)[shown.name + suffix], step
                self.say("Missing answers stay missing. Undo takes this back.")
            else:
                self.say("Choose a preset, or type new codes. Answers that get the same code are merged.", ready=False)
        except CrosscutError as error:
            self.say(str(error), error=True)
        self.after.show_variable(shown)
