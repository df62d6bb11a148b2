"""A form made from an Options class."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from crosscut.options import Options

from .. import theme
from ..widgets.basics import button, column, framed, label
from .editors import Context, Editor, editor_for


class Form(QWidget):
    edited = Signal(str, object)  # the setting's title, and the change

    def __init__(self, model: type[Options], names: Sequence[str] | None = None, more: str = "More options") -> None:
        super().__init__()
        self.model = model
        self.editors: dict[str, Editor] = {}
        usual, rare = _rows(), _rows()
        for name in model.model_fields if names is None else names:
            editor = self.editors[name] = editor_for(model, name)
            editor.edited.connect(partial(self._announce, editor))
            rows = rare if editor.extra["rare"] else usual
            if editor.titled:
                title = label(editor.title)
                title.setToolTip(editor.toolTip())
                rows.addRow(title, editor)
            else:
                rows.addRow(editor)
        self._rare = framed(rare)
        self.more = button(more, lambda: self._unfold(self._rare.isHidden()), "link")
        self.setLayout(column(usual, self.more, self._rare, spacing=4))
        self.more.setVisible(rare.count() > 0)
        self._unfold(False)
        self._fresh = True

    def show_values(self, context: Context) -> None:
        for name, editor in self.editors.items():
            editor.show_value(context)
            if self._fresh and editor.extra["rare"] and context.values.get(name) != editor.field.default:
                self._unfold(True)  # a setting that is in force must not be out of sight
        self._fresh = False

    def _unfold(self, open: bool) -> None:
        self._rare.setVisible(open)
        self.more.setIcon(theme.icon("down" if open else "right"))

    def _announce(self, editor: Editor, value: Any) -> None:
        self.edited.emit(editor.title, {editor.name: None if value == editor.field.default else value})


def with_defaults(model: type[Options], values: Mapping[str, Any]) -> dict[str, Any]:
    return {**{name: field.default for name, field in model.model_fields.items() if not field.is_required()}, **values}


def _rows() -> QFormLayout:
    rows = QFormLayout()
    rows.setContentsMargins(0, 0, 0, 0)
    rows.setVerticalSpacing(7)
    rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return rows
