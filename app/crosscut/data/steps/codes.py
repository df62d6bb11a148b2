"""Codes as a step spells them: one code, a closed range such as "4..6", or an answer's label."""

import re

from ...errors import CrosscutError
from ...words import code_text
from ..rules.evaluate import codes_meant
from ..variable import MOST_CATEGORIES, Code, Variable

_NUMBER = r"\s*([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)\s*"
_SPAN = re.compile(rf"{_NUMBER}(?:\.\.{_NUMBER})?")


def span_of(key: Code) -> tuple[float, float] | None:
    """The ends of a number or a range; None for any other text."""
    found = _SPAN.fullmatch(str(key))
    if not found:
        return None
    low, high = float(found[1]), float(found[2] or found[1])
    if low > high:
        raise CrosscutError(f"The range “{key}” runs backwards. Write it as “{code_text(high)}..{code_text(low)}”.")
    return low, high


def typed_code(text: str) -> Code:
    """The number that somebody typed, or else the text."""
    return float(text) if re.fullmatch(_NUMBER, text) else text


def codes_in(key: Code, variable: Variable) -> list[Code]:
    """The variable's codes, given or only labelled, that a key stands for."""
    if not variable.holds_text and (span := span_of(key)):
        low, high = span
        given = variable.values[(low <= variable.values) & (variable.values <= high)].tolist()
        return sorted({*given, *(code for code in variable.labels if isinstance(code, float) and low <= code <= high)})
    try:
        return codes_meant(variable, key)
    except CrosscutError:
        return []  # a batch may well name an answer that one of its variables lacks


def require_few_answers(variable: Variable, most: int = 5 * MOST_CATEGORIES) -> None:
    if len(variable.answers) > most:
        raise CrosscutError(
            f"{variable.name} has {len(variable.answers):,} different answers, and this takes at most {most:,}. "
            "Bin it first, or use Compute."
        )


def require_each_key_somewhere(keys: list[Code], variables: list[Variable]) -> None:
    """Text that matches no answer of any variable is a misspelling. A number may just be unused."""
    some_numbers = any(not variable.holds_text for variable in variables)
    for key in keys:
        if not (some_numbers and span_of(key)) and not any(codes_in(key, variable) for variable in variables):
            codes_meant(variables[0], key)
