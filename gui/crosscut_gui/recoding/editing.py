"""Which dialog makes or edits which step."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from crosscut.data.steps import Append, Compute, Filter, Step
from crosscut.data.steps.codes import require_few_answers
from crosscut.errors import CrosscutError

from ..session import Session
from ..widgets.basics import message
from ..widgets.rules import RuleDialog
from ..widgets.variables import VariablesDialog
from .append_dialog import AppendDialog
from .compute_dialog import ComputeDialog
from .label_dialogs import KindDialog, MissingDialog, RealDialog, RelabelDialog, RenameDialog
from .recode_dialog import RecodeDialog, ReorderDialog
from .scale_dialogs import BinDialog, DropDialog, DummiesDialog, MedianDialog, RareDialog, ReverseDialog
from .step_dialog import Draft, StepDialog

_LISTING = (RecodeDialog, ReorderDialog, MissingDialog, RealDialog)  # they have a row for each answer
_OTHERS = (ReverseDialog, BinDialog, MedianDialog, RareDialog, DummiesDialog, RelabelDialog, RenameDialog, DropDialog)
_DIALOGS: dict[type[Step], type[StepDialog]] = {one.makes: one for one in (*_LISTING, *_OTHERS, KindDialog)}
EDITABLE = {*_DIALOGS, Append, Compute, Filter}


def open_dialog(parent: QWidget, session: Session, kind: type[Step], draft: Draft) -> None:
    if kind is Filter:
        rule = draft.step.where if draft.step else ""
        RuleDialog(
            parent, "Keep only these rows", draft.data, rule, lambda to: draft.enter(session, Filter(where=to))
        ).open()
    elif kind is Compute:
        ComputeDialog(parent, draft).open()
    elif kind is Append:
        AppendDialog(parent, draft).open()
    elif not draft.names:

        def chosen(names: list[str]) -> None:
            if names:
                open_dialog(parent, session, kind, replace(draft, names=tuple(names)))

        VariablesDialog(parent, "Choose the step's variables", draft.data, (), chosen).open()
    else:
        try:
            for variable in draft.variables if _DIALOGS[kind] in _LISTING else ():
                require_few_answers(variable)
        except CrosscutError as error:
            message(parent, "Too many answers", str(error))
        else:
            _DIALOGS[kind](parent, draft).open()
