"""A rule as a list of conditions joined by and/or, which is how the window builds one."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import CrosscutError
from ...words import listed
from ..dataset import Dataset
from ..variable import Code
from .choices import Choice, choice_of, spelt
from .syntax import Call, Name, parse, quoted_name, tokens

TESTS = {
    "in": "is",
    "not in": "is not",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is more than",
    "<": "is less than",
    "missing": "is missing",
    "not missing": "is answered",
}


@dataclass(frozen=True)
class Condition:
    variable: str
    test: str  # a key of TESTS
    codes: tuple[Code, ...] = ()

    @property
    def rule(self) -> str:
        """Empty until the condition is complete."""
        name = quoted_name(self.variable)
        if self.test.endswith("missing"):
            return f"{self.test}({name})"
        if not self.codes:
            return ""
        if self.test == "in":
            return Choice(self.variable, self.codes).rule
        codes = ", ".join(map(spelt, self.codes))
        return f"{name} not in [{codes}]" if self.test == "not in" else f"{name} {self.test} {codes}"

    def in_words(self, data: Dataset) -> str:
        labels = map(data[self.variable].label_of, self.codes)
        answers = listed((f"“{text}”" if any(map(str.isalpha, text)) else text for text in labels), 4, "or")
        return f"{self.variable} {TESTS[self.test]} {answers}".strip()


def condition_of(rule: str, data: Dataset) -> Condition | None:
    """None where the rule is anything but one condition on a variable of the data."""
    if choice := choice_of(rule, data):
        return Condition(choice.variable, "in", choice.codes)
    try:
        tree = parse(rule)
    except CrosscutError:
        return None
    found = None
    match tree:
        case Call("missing", (Name(name),)):
            found = Condition(name, "missing")
        case Call("not", (Call("missing", (Name(name),)),)):
            found = Condition(name, "not missing")
        case Call("not", (Call("in", (Name(name), *members)),)) | Call("!=", (Name(name), *members)):
            codes = tuple(member for member in members if isinstance(member, float | str))
            found = Condition(name, "not in", codes) if len(codes) == len(members) else None
        case Call(">=" | "<=" | ">" | "<" as test, (Name(name), float() | str() as code)):
            found = Condition(name, test, (code,))
    return found if found and found.variable in data.variables else None


def parts_of(rule: str) -> list[tuple[str, str]]:
    """The rule cut at each and/or outside brackets: (the word before, the part)."""
    parts, word, start, depth = [], "", 0, 0
    for token in tokens(rule):
        if token.kind == "sign":
            depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        if token.kind == "end" or (token.kind == "sign" and token.text in ("and", "or") and not depth):
            parts.append((word, rule[start : token.start].strip()))
            word, start = token.text, token.end
    return parts


def rule_of(parts: Sequence[tuple[str, str]]) -> str:
    """The parts joined again, without the empty ones."""
    return " ".join([piece for word, part in parts if part for piece in (word, part)][1:])
