"""The base of everything that a recipe spells out: import choices, steps, settings and view options."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .errors import explained


class Role(Enum):
    """What a field's text stands for. The window picks its editor by this, and the engine finds the variables used."""

    VARIABLE = auto()
    VARIABLES = auto()
    RULE = auto()
    FILE = auto()  # a path, which a recipe holds relative to itself and a project file takes along
    RULES = auto()  # one rule, or several
    TERMS = auto()  # a model's predictors, where "a:b" is an interaction
    REFERENCES = auto()
    CATEGORIES = auto()  # answers to the chosen variables
    NAMES = auto()
    HIDDEN = auto()  # kept by the window, not set by the user
    AXIS = auto()
    AXES = auto()
    SLIDER = auto()  # a number whose every change is quick enough to draw
    NUMBERS = auto()
    TEXT = auto()
    JOURNAL = auto()


VariableName = Annotated[str | None, Role.VARIABLE]
VariableNames = Annotated[tuple[str, ...], Role.VARIABLES]
FileName = Annotated[str, Role.FILE]
RuleText = Annotated[str, Role.RULE]


def option(
    title: str,
    description: str,
    default: Any = ...,
    *,
    rare: bool = False,
    section: str = "",
    shows: str = "",
    choices: Mapping[Any, str] | None = None,
    when: Mapping[str, Sequence[Any]] | None = None,
    **limits: Any,
) -> Any:
    """A field with its name and tooltip in the window.

    There a `rare` one is folded away, `section` is a heading above it, a change brings up the figure `shows`,
    `choices` puts its values into words, and `when` hides it unless other settings have one of these values.
    """
    extra: dict[str, Any] = {"rare": rare, "section": section, "shows": shows, "choices": choices or {}}
    extra["when"] = when or {}
    return Field(default, title=title, description=description, json_schema_extra=extra, **limits)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise explained(error, cls) from None

    @classmethod
    def acceptable(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """The part of another method's values that this one can take."""
        try:
            cls.model_validate(values)
        except ValidationError as error:
            refused = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
            return {name: value for name, value in values.items() if name not in refused}
        return dict(values)

    @classmethod
    def role_of(cls, name: str) -> Role | None:
        return next((mark for mark in cls.model_fields[name].metadata if isinstance(mark, Role)), None)

    def with_files(self, change: Callable[[Path], Path | str]) -> Self:
        """A copy with every file name changed."""
        files = {name: str(change(Path(value))) for name, value in self if value and self.role_of(name) is Role.FILE}
        inner = {name: value.with_files(change) for name, value in self if isinstance(value, Options)}
        return self.model_copy(update=files | inner)

    def spelt_out(self) -> dict[str, Any]:
        """What a recipe has to say: every value that is not the default."""
        return self.model_dump(mode="json", exclude_defaults=True)
