"""What a method declares. Forms, recipes and the API all derive from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from crosscut_analysis.work import Progress

from ..cache import Cache
from ..data.dataset import Dataset
from ..data.rules import names_in
from ..data.terms import MINORITY, factors
from ..errors import CrosscutError
from ..options import Options, Role, option
from ..report import Report

Settings = TypeVar("Settings", bound=Options)
View = TypeVar("View", bound=Options)
Result = TypeVar("Result")
Variants = Mapping[str, Mapping[str, Any]]  # changes to settings, by what they are called


@dataclass(frozen=True)
class Run:
    """What a fit and its report have to work with."""

    data: Dataset
    progress: Progress
    cache: Cache

    def stage(self, work: Callable[["Run", Settings], Result], part: type[Settings], settings: Settings) -> Result:
        """Do one stage of a fit, or recall it.

        The stage sees only the settings that `part`, a base class of the method's, declares. So it is done again
        exactly when one of those changes, or a variable that they name.
        """
        narrowed: Any = part.model_construct(**{name: getattr(settings, name) for name in part.model_fields})
        named = [*variables_named(narrowed, self.data), self.data.weight, self.data.sampling_unit]
        key = (work, narrowed.model_dump_json(), *(self.data[name] if name else None for name in named))
        return self.cache.get(key, lambda: work(self, narrowed))


class ResultView(Options):
    """The view options of every method that takes data."""

    sensitivity: Annotated[bool, Role.HIDDEN] = option(
        "Sensitivity",
        "Rerun with other weights, missing-answer rules and main settings, and compare.",
        False,
        shows="sensitivity",
    )


@dataclass(frozen=True)
class Method(Generic[Settings, View, Result]):
    name: str
    title: str
    tab: str
    purpose: str  # when to use it, in one line
    settings: type[Settings]  # a change refits
    view: type[View]  # a change only redraws
    fit: Callable[[Run, Settings], Result]
    report: Callable[[Result, View, Run], Report]
    nearby: Callable[[Mapping[str, Any]], Variants] = lambda summary: {}  # other values of its main setting

    @property
    def needs_data(self) -> bool:
        return "variables" in self.settings.model_fields


AnyMethod = Method[Any, Any, Any]


def variables_named(options: Options, data: Dataset) -> list[str]:
    """Every variable that the options mention. One that the data lack is an error that says where it stands."""
    found: list[str] = []
    for setting, value in options:
        try:
            found += (data[name].name for name in _names(options.role_of(setting), value, data))
        except CrosscutError as error:
            raise error.at(str(type(options).model_fields[setting].title)) from None
    return found


def _names(role: Role | None, value: Any, data: Dataset) -> Sequence[str]:
    items = [value] if isinstance(value, str) and value else value or ()
    if role in (Role.VARIABLE, Role.VARIABLES):
        return items
    if role in (Role.RULE, Role.RULES):
        return [name for rule in items for name in names_in(rule)]
    if role is Role.TERMS:
        return [name for term in items for name in factors(term, data) if name != MINORITY or name in data.variables]
    return ()
