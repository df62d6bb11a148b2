"""What Crosscut says when input is wrong or a result needs care."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError


@dataclass(frozen=True)
class Cure:
    """A change that mends a problem, which the window offers as a button: new settings, steps or view."""

    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[Mapping[str, Any], ...] = ()
    view: Mapping[str, Any] = field(default_factory=dict)


class CrosscutError(Exception):
    """Bad input. The message names the cause and the cure."""

    def __init__(self, message: str, *cures: Cure) -> None:
        super().__init__(message)
        self.cures = cures

    def at(self, place: str) -> "CrosscutError":
        return CrosscutError(f"{place}: {self}", *self.cures)


class Notice(str):
    """A sentence about data or a result. A warning is one that could change the conclusion."""

    cures: tuple[Cure, ...]
    warning: bool

    def __new__(cls, text: str, *cures: Cure, warning: bool = False) -> Self:
        notice = super().__new__(cls, text)
        notice.cures, notice.warning = cures, warning
        return notice


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    by_lower_case = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold(), by_lower_case, n=1)
    return f"Did you mean “{by_lower_case[close[0]]}”?" if close else otherwise


def unknown(what: str, word: object, known: Iterable[str]) -> CrosscutError:
    """The error for a word that should have been one of a few."""
    known = list(known)
    return CrosscutError(
        f"There is no {what} “{word}”. {did_you_mean(str(word), known, 'Choose from: ' + ', '.join(known) + '.')}"
    )


def explained(error: "ValidationError", model: "type[BaseModel]") -> CrosscutError:
    """Pydantic's complaint in a researcher's words."""
    # A misspelt name is the cause of the missing one, so it goes first.
    problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    first = problems[0]
    name = str(first["loc"][0]) if first["loc"] else ""
    reset = Cure(f"Reset “{name}”", {name: None}, view={name: None})
    if len(first["loc"]) > 2 and first["type"] in ("extra_forbidden", "missing"):  # inside a list of tables
        verb = "is needed" if first["type"] == "missing" else "is not known"
        return CrosscutError(f"In “{name}”, the setting “{first['loc'][-1]}” {verb}.")
    if first["type"] == "extra_forbidden":
        return CrosscutError(str(unknown("setting", name, model.model_fields)), reset)
    if first["type"] == "missing":
        return CrosscutError(f"The setting “{name}” is needed. {model.model_fields[name].description or ''}".strip())
    if first["type"] == "value_error":
        return CrosscutError(first["msg"].removeprefix("Value error, "))
    allowed = dict.fromkeys(
        problem["msg"].replace("Input should", "it should") for problem in problems if problem["loc"][:1] == (name,)
    )
    return CrosscutError(f"The setting “{name}” cannot be {first['input']!r}: {', or '.join(allowed)}.", reset)
