"""The commonest rule, "these answers to that question", which the window edits by ticking and names by its labels."""

from dataclasses import dataclass

from ...errors import CrosscutError
from ...words import code_text, listed, shortened
from ..dataset import Dataset
from ..variable import Code
from .evaluate import codes_meant
from .syntax import Call, Name, parse, quoted_name

_SAYS_NOTHING_ALONE = {"yes", "no", "true", "false", "other", "none", "marked", "not marked"}


@dataclass(frozen=True)
class Choice:
    variable: str
    codes: tuple[Code, ...]

    @property
    def rule(self) -> str:
        codes = [spelt(code) for code in self.codes]
        name = quoted_name(self.variable)
        return f"{name} == {codes[0]}" if len(codes) == 1 else f"{name} in [{', '.join(codes)}]"


def choice_of(rule: str, data: Dataset) -> Choice | None:
    """The rule as a choice of answers; None where it is anything else, or wrong."""
    try:
        match parse(rule):
            case Call("==" | "in", (Name(name), *members)):
                literals = [member for member in members if isinstance(member, float | str)]
                if len(literals) == len(members):
                    return Choice(name, tuple(code for one in literals for code in codes_meant(data[name], one)))
    except CrosscutError:
        pass
    return None


def group_name(rule: str, data: Dataset) -> str:
    """What to call the people whom a rule selects."""
    choice = choice_of(rule, data)
    if choice is None:
        return shortened(rule, 60)
    variable = data[choice.variable]
    labels = [variable.label_of(code) for code in choice.codes]
    name = listed(labels, most=3, joiner="or")
    if any(label.lower() in _SAYS_NOTHING_ALONE or not any(map(str.isalpha, label)) for label in labels):
        return f"{shortened(variable.title, 40)}: {name}"
    return name


def spelt(code: Code) -> str:
    """A code as a rule must write it."""
    if isinstance(code, str):
        return "'" + code.replace("'", "''") + "'"
    return code_text(code) if code.is_integer() else repr(code)
