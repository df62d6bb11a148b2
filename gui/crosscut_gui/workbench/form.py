"""A form made from an Options class."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, get_origin

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from crosscut.options import Options, Role

from .. import theme
from ..widgets.basics import button, column, framed, label
from .editors import (
    AxisEditor,
    Context,
    Editor,
    FlagEditor,
    FlipEditor,
    JournalEditor,
    SeveralEditor,
    SliderEditor,
    ValueEditor,
)
from .model_editors import NamesEditor, ReferencesEditor, TermsEditor
from .pickers import CategoriesEditor, RuleEditor, RulesEditor, VariableEditor, VariablesEditor
from .text_editors import NumbersEditor, TextEditor

_EDITORS: dict[Role | None, type[Editor]] = {
    Role.VARIABLE: VariableEditor,
    Role.VARIABLES: VariablesEditor,
    Role.RULE: RuleEditor,
    Role.RULES: RulesEditor,
    Role.TERMS: TermsEditor,
    Role.REFERENCES: ReferencesEditor,
    Role.CATEGORIES: CategoriesEditor,
    Role.NAMES: NamesEditor,
    Role.AXIS: AxisEditor,
    Role.AXES: FlipEditor,
    Role.SLIDER: SliderEditor,
    Role.NUMBERS: NumbersEditor,
    Role.TEXT: TextEditor,
    Role.JOURNAL: JournalEditor,
}


class Form(QWidget):
    edited = Signal(str, object)  # the setting's title, and the change
    tried = Signal(object)  # a change to draw but not to keep

    def __init__(self, model: type[Options], names: Sequence[str] | None = None, more: str = "More options") -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._usual, self._rare = _rows(), _rows()
        self._in_force: set[str] = set()
        for name in model.model_fields if names is None else names:
            if model.role_of(name) is not Role.HIDDEN:
                kind = model.model_fields[name].annotation
                plain = FlagEditor if kind is bool else SeveralEditor if get_origin(kind) is tuple else ValueEditor
                self._add(_EDITORS.get(model.role_of(name), plain)(model, name))
        self._folded = framed(self._rare)
        self.more = button(more, lambda: self._unfold(self._folded.isHidden()), "link")
        self.setLayout(column(self._usual, self.more, self._folded, spacing=4))
        self.more.setVisible(self._rare.count() > 0)
        self._unfold(False)

    def show_values(self, context: Context) -> None:
        for editor in self.editors.values():
            editor.show_value(context)
            needed = all(context.values.get(name) in values for name, values in editor.extra["when"].items())
            self._rows_of(editor).setRowVisible(editor, needed and editor.applies)
        in_force = {name for name, one in self.editors.items() if one.extra["rare"] and one.value != one.field.default}
        if in_force - self._in_force:
            self._unfold(True)  # a setting that comes into force must not be out of sight
        self._in_force = in_force

    def _add(self, editor: Editor) -> None:
        self.editors[editor.name] = editor
        editor.edited.connect(partial(self._announce, editor))
        editor.edited_several.connect(partial(self.edited.emit, editor.title))
        editor.tried.connect(lambda value: self.tried.emit({editor.name: value}))
        rows = self._rows_of(editor)
        if editor.extra["section"]:
            heading = label(editor.extra["section"], "section")
            heading.setContentsMargins(0, 6 * bool(rows.count()), 0, 0)
            rows.addRow(heading)
        if editor.titled:
            title = label(editor.title)
            title.setToolTip(editor.toolTip())
            rows.addRow(title, editor)
        else:
            rows.addRow(editor)

    def _rows_of(self, editor: Editor) -> QFormLayout:
        return self._rare if editor.extra["rare"] else self._usual

    def _unfold(self, open: bool) -> None:
        self._folded.setVisible(open)
        self.more.setIcon(theme.icon("down" if open else "right"))

    def _announce(self, editor: Editor, value: Any) -> None:
        self.edited.emit(editor.title, {editor.name: None if value == editor.field.default else value})


def with_defaults(model: type[Options], values: Mapping[str, Any]) -> dict[str, Any]:
    """What a form shows. A value that a recipe got wrong shows as the default, and the stage says what is wrong."""
    defaults = {name: field.default for name, field in model.model_fields.items() if not field.is_required()}
    return defaults | model.acceptable(values)


def _rows() -> QFormLayout:
    rows = QFormLayout()
    rows.setContentsMargins(0, 0, 0, 0)
    rows.setVerticalSpacing(5)
    rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return rows
