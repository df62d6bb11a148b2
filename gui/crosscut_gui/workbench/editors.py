"""Editors for plain settings: flags, words, numbers and axes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLayout, QSlider, QWidget

from crosscut.data.dataset import Dataset
from crosscut.options import Options
from crosscut.report import Report
from crosscut.words import code_text

from ..widgets.basics import button, column, combo, label, row, tip


@dataclass(frozen=True)
class Context:
    data: Dataset
    values: Mapping[str, Any]  # all settings and view options, with defaults filled in
    report: Report | None = None  # the result on show
    hints: Mapping[str, Any] = field(default_factory=dict)  # what an automatic setting has come to


class Editor(QWidget):
    """Shows a value and announces the user's changes. It keeps no state: the project does."""

    edited = Signal(object)
    edited_several = Signal(object)  # for an editor that sets other fields besides its own
    tried = Signal(object)  # a value to draw but not to keep, while a handle is held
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

    @property
    def values(self) -> list[Any]:
        """Of a setting that may hold one value or several."""
        return (
            list(self.value) if isinstance(self.value, list | tuple) else [self.value] if self.value is not None else []
        )

    @property
    def applies(self) -> bool:
        """Whether there is anything to choose."""
        return True

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def show_value(self, context: Context) -> None:
        self.context = context
        self.blockSignals(True)
        self.refresh()
        self.blockSignals(False)

    def hold(self, *controls: QWidget, above: QLayout | None = None) -> None:
        for control in controls:
            control.setAccessibleName(self.title)
            control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            control.installEventFilter(self)
        line = row(*((control, 1) for control in controls), spacing=4)
        self.setLayout(column(above, line, spacing=1) if above else line)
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
            limits = _limits(self.field)
            self.spin.setDecimals(0 if self._number is int else 4)
            self.spin.setRange(limits.get("ge", 0), limits.get("le", 1e9))
            self.spin.setValue(max(1, self.spin.minimum()))
            if self._number is float:
                self.spin.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.choices.activated.connect(self._announce)
        self.spin.valueChanged.connect(self._announce_number)
        self.hold(*[self.choices] * bool(self._words), *[self.spin] * bool(self._number))

    @property
    def applies(self) -> bool:
        return bool(self._number) or len(self._words) > 1

    def refresh(self) -> None:
        is_number = isinstance(self.value, int | float)
        words = [self.choices.itemData(place) for place in range(self.choices.count())]
        shown = "number" if is_number else self.value
        self.choices.setCurrentIndex(words.index(shown) if shown in words else -1)
        if is_number:
            self.spin.setValue(self.value)
        elif self.name in self.context.hints:
            self.spin.setValue(self.context.hints[self.name])
        if self._words and self._number:
            self.spin.setVisible(is_number)

    def _announce(self) -> None:
        word = self.choices.currentData()
        self._announce_number() if word == "number" else self.edited.emit(word)

    def _announce_number(self) -> None:
        if self._number:
            self.edited.emit(self._number(self.spin.value()))


class SeveralEditor(Editor):
    """Any number of a few words."""

    titled = False

    def build(self) -> None:
        words = _alternatives(get_args(self.field.annotation)[0])
        self.boxes = {word: QCheckBox(self.extra["choices"].get(word, word)) for word in words}
        for word, box in self.boxes.items():
            box.clicked.connect(lambda _=False, word=word: self._toggle(word))
        self.setLayout(column(label(self.title), *self.boxes.values(), spacing=3))

    def refresh(self) -> None:
        for word, box in self.boxes.items():
            box.setChecked(word in self.values)

    def _toggle(self, word: str) -> None:
        self.edited.emit([one for one in self.values if one != word] + [word] * (word not in self.values))


class JournalEditor(Editor):
    def build(self) -> None:
        self.choices = combo(self.title)
        self.choices.activated.connect(lambda: self.edited.emit(self.choices.currentData()))
        self.hold(self.choices)

    def refresh(self) -> None:
        self.choices.clear()
        for name in dict.fromkeys([*self.extra["choices"], self.value]):  # a recipe may name a journal of its own
            self.choices.addItem(self.extra["choices"].get(name, name), name)
        self.choices.setCurrentIndex(self.choices.findData(self.value))


class SliderEditor(Editor):
    titled = False

    def build(self) -> None:
        self._step = 1 if self.field.annotation is int else 0.05
        low, high = (round(_limits(self.field)[end] / self._step) for end in ("ge", "le"))
        self.slider, self._number = QSlider(Qt.Orientation.Horizontal), label(look="heading")
        self.slider.setRange(low, high)
        self.slider.setPageStep(max((high - low) // 10, 1))
        self._number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._number.setFixedSize(60, self.fontMetrics().height())  # or each new number would lay the tab out again
        self.slider.valueChanged.connect(self._announce)
        self.slider.sliderReleased.connect(self._announce)
        self.hold(self.slider, above=row(label(self.title), None, self._number))

    def refresh(self) -> None:
        if not self.slider.isSliderDown() and isinstance(self.value, int | float):
            self.slider.setValue(round(self.value / self._step))
            self._number.setText(code_text(self.value))

    def _announce(self) -> None:
        value = round(self.slider.value() * self._step, 2)
        self._number.setText(code_text(value))
        (self.tried if self.slider.isSliderDown() else self.edited).emit(value)


class _Number(QDoubleSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setMinimumWidth(64)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 9).replace(self.locale().groupSeparator(), "")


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


def _limits(about: Any) -> dict[str, float]:
    return {name: getattr(mark, name) for mark in _marks(about) for name in ("ge", "le") if hasattr(mark, name)}


def _marks(about: Any) -> Iterator[Any]:
    """A field's constraints, and those on the members of its union."""
    yield from about.metadata
    for member in get_args(about.annotation):
        for inner in getattr(member, "__metadata__", ()):
            yield from getattr(inner, "metadata", ())
