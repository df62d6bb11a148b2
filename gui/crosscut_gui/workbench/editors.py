"""One kind of control for each kind of setting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.rules import group_name
from crosscut.options import Options, Role

from ..widgets.basics import FieldButton, button, column, combo, label, row, tip
from ..widgets.rules import RuleDialog
from ..widgets.tables import Column, Table
from ..widgets.variables import VariableDialog, VariablesDialog


@dataclass(frozen=True)
class Context:
    data: Dataset
    values: Mapping[str, Any]  # all settings and view options, with defaults filled in


class Editor(QWidget):
    """Shows a value and announces the user's changes. It keeps no state: the project does."""

    edited = Signal(object)
    titled = True  # whether the form puts the setting's title beside it

    def __init__(self, model: type[Options], name: str) -> None:
        super().__init__()
        self.model, self.name, self.field = model, name, model.model_fields[name]
        self.title = str(self.field.title)
        self.extra: Any = self.field.json_schema_extra
        self.context: Context
        self.setToolTip(tip(self.field.description or ""))
        self.build()

    @property
    def value(self) -> Any:
        return self.context.values.get(self.name)

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def show_value(self, context: Context) -> None:
        self.context = context
        self.blockSignals(True)
        self.refresh()
        self.blockSignals(False)

    def hold(self, *controls: QWidget) -> None:
        for control in controls:
            control.setAccessibleName(self.title)
            control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            control.installEventFilter(self)
        self.setLayout(row(*((control, 1) for control in controls), spacing=4))
        self.setFocusProxy(controls[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling the form must not change the settings that pass under the pointer."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


class FlagEditor(Editor):
    titled = False

    def build(self) -> None:
        self.box = QCheckBox(self.title)
        self.box.clicked.connect(lambda: self.edited.emit(self.box.isChecked()))
        self.hold(self.box)

    def refresh(self) -> None:
        self.box.setChecked(bool(self.value))


class ValueEditor(Editor):
    """A choice of words, a number, or either."""

    def build(self) -> None:
        kinds = list(_alternatives(self.field.annotation))
        self._words = [kind for kind in kinds if kind not in (int, float)]
        self._number = next((kind for kind in kinds if kind in (int, float)), None)
        self.choices, self.spin = combo(self.title), _Number()
        for word in sorted(self._words, key=lambda word: word != self.field.default):
            self.choices.addItem(self.extra["choices"].get(word, str(word).capitalize()), word)
        if self._number:
            self.choices.addItem("Fixed", "number")
            limits = {
                name: getattr(mark, name) for mark in _marks(self.field) for name in ("ge", "le") if hasattr(mark, name)
            }
            self.spin.setDecimals(0 if self._number is int else 4)
            self.spin.setRange(limits.get("ge", 0), limits.get("le", 1e9))
            self.spin.setValue(max(1, self.spin.minimum()))
            if self._number is float:
                self.spin.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.choices.activated.connect(self._announce)
        self.spin.valueChanged.connect(self._announce_number)
        self.hold(*[self.choices] * bool(self._words), *[self.spin] * bool(self._number))

    def refresh(self) -> None:
        is_number = isinstance(self.value, int | float)
        words = [self.choices.itemData(place) for place in range(self.choices.count())]
        shown = "number" if is_number else self.value
        self.choices.setCurrentIndex(words.index(shown) if shown in words else -1)
        if is_number:
            self.spin.setValue(self.value)
        if self._words and self._number:
            self.spin.setVisible(is_number)

    def _announce(self) -> None:
        word = self.choices.currentData()
        self._announce_number() if word == "number" else self.edited.emit(word)

    def _announce_number(self) -> None:
        if self._number:
            self.edited.emit(self._number(self.spin.value()))


class _Number(QDoubleSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setMinimumWidth(64)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 9).replace(self.locale().groupSeparator(), "")


class VariableEditor(Editor):
    def build(self) -> None:
        self.button = FieldButton()
        self.button.clicked.connect(self._open)
        self.hold(self.button)

    @property
    def _inherited(self) -> str | None:
        return self.context.data.weight if self.name == "weight" else None

    @property
    def _shown(self) -> str:
        return (self._inherited if self.value is None else self.value) or ""

    def refresh(self) -> None:
        variable = self.context.data.variables.get(self._shown)
        self.button.setText(f"{variable.name}  {variable.label}" if variable else self._shown or "None")

    def _open(self) -> None:
        VariableDialog(self, self.title, self.context.data, self._shown, self._choose).open()

    def _choose(self, name: str) -> None:
        self.edited.emit(name or ("" if self._inherited else None))


class VariablesEditor(Editor):
    titled = False

    def build(self) -> None:
        self.heading = label(self.title, "heading")
        self.button = button("Choose…", self._open)
        self.button.setAccessibleName(f"Choose {self.title.lower()}")
        self.table = Table(self.title)
        self.table.horizontalHeader().hide()
        self.table.doubleClicked.connect(self._open)
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._remove, context=Qt.ShortcutContext.WidgetShortcut)
        self.setLayout(column(row(self.heading, None, self.button), self.table, spacing=4))
        self.setFocusProxy(self.button)
        self._listed: Any = None

    def refresh(self) -> None:
        names, data = list(self.value or ()), self.context.data
        if self._listed == (names, data):
            return
        self._listed = names, data

        def about(row: int) -> str:
            return data[names[row]].label if names[row] in data.variables else "(not in the data)"

        columns = [Column("Name", lambda row: str(names[row])), Column("Question", about, faint=lambda _: True)]
        self.table.show_columns(len(names), columns, stretch=1)
        self.table.setFixedHeight(min(len(names), 7) * self.table.verticalHeader().defaultSectionSize() + 4)
        self.table.setVisible(bool(names))
        self.heading.setText(f"{self.title} ({len(names)})" if names else self.title)

    def _open(self) -> None:
        VariablesDialog(self, self.title, self.context.data, self.value or (), self.edited.emit).open()

    def _remove(self) -> None:
        rows = self.table.chosen_rows()
        self.edited.emit([name for place, name in enumerate(self.value) if place not in rows])


class RuleEditor(Editor):
    def build(self) -> None:
        self.button = FieldButton()
        self.button.clicked.connect(self._open)
        self.hold(self.button)

    def refresh(self) -> None:
        unset = "Choose…" if self.field.is_required() else "Everyone"
        self.button.setText(group_name(str(self.value), self.context.data) if self.value else unset)

    def _open(self) -> None:
        rules = [
            self.context.values.get(name) for name in self.model.model_fields if self.model.role_of(name) is Role.RULE
        ]
        like, optional = next(filter(None, rules), ""), not self.field.is_required()
        RuleDialog(self, self.title, self.context.data, self.value or "", self._choose, like, optional).open()

    def _choose(self, rule: str) -> None:
        self.edited.emit(rule or None)


class AxisEditor(Editor):
    def build(self) -> None:
        self.choices = combo(self.title)
        self.choices.activated.connect(lambda place: self.edited.emit(place + 1))
        self.hold(self.choices)

    def refresh(self) -> None:
        self.choices.clear()
        self.choices.addItems([f"Axis {axis}" for axis in range(1, max(_dimensions(self.context), self.value) + 1)])
        self.choices.setCurrentIndex(self.value - 1)


class FlipEditor(Editor):
    """Flips the two axes that are on show."""

    def build(self) -> None:
        self.buttons = {"x": button("↔", lambda: self._flip("x")), "y": button("↕", lambda: self._flip("y"))}
        self.hold(*self.buttons.values())
        for flip, direction in zip(self.buttons.values(), ("left and right", "top and bottom"), strict=True):
            flip.setCheckable(True)
            flip.setAccessibleName(f"Flip {direction}")

    def refresh(self) -> None:
        for side, flip in self.buttons.items():
            flip.setChecked(self.context.values[side] in self.value)

    def _flip(self, side: str) -> None:
        self.edited.emit(sorted(set(self.value) ^ {self.context.values[side]}) or None)


_BY_ROLE: dict[Role | None, type[Editor]] = {
    Role.VARIABLE: VariableEditor,
    Role.VARIABLES: VariablesEditor,
    Role.RULE: RuleEditor,
    Role.AXIS: AxisEditor,
    Role.AXES: FlipEditor,
}


def editor_for(model: type[Options], name: str) -> Editor:
    plain = FlagEditor if model.model_fields[name].annotation is bool else ValueEditor
    return _BY_ROLE.get(model.role_of(name), plain)(model, name)


def _dimensions(context: Context) -> int:
    dimensions = context.values.get("dimensions")
    return min(dimensions, 100) if isinstance(dimensions, int) else 2


def _alternatives(annotation: Any) -> Iterator[Any]:
    """The words and number types that an annotation allows."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from arguments
    elif origin in (Union, UnionType, Annotated):
        for argument in arguments[:1] if origin is Annotated else arguments:
            yield from _alternatives(argument)
    else:
        yield None if annotation is type(None) else annotation


def _marks(field: Any) -> Iterator[Any]:
    """A field's constraints, and those on the members of its union."""
    yield from field.metadata
    for member in get_args(field.annotation):
        for inner in getattr(member, "__metadata__", ()):
            yield from getattr(inner, "metadata", ())
