"""Working out a rule for every row. Truth is 1, 0 or NaN, which stands for unknown, as in SPSS."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from crosscut_analysis.types import Floats

from ...errors import CrosscutError, did_you_mean, unknown
from ...words import code_text, listed, shortened
from ..dataset import Dataset
from ..variable import Code, Variable
from .syntax import Call, Name, Node, parse

_COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "**": np.power}
_OF_ONE: dict[str, Callable[[Floats], Floats]] = {
    "abs": np.abs,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "round": lambda numbers: np.trunc(numbers + np.copysign(0.5, numbers)),
}
# Like SPSS's, these use whichever of their arguments were answered.
_OF_MANY: dict[str, Callable[[list[Floats]], Floats]] = {
    "min": lambda columns: reduce(np.fmin, columns),
    "max": lambda columns: reduce(np.fmax, columns),
    "sum": lambda columns: np.where(np.isnan(columns).all(axis=0), np.nan, np.nansum(columns, axis=0)),
    "mean": lambda columns: np.nansum(columns, axis=0) / (~np.isnan(columns)).sum(axis=0),
}
_TESTS = (*_COMPARE, "in", "and", "or", "not", "missing")


def evaluate(formula: str, data: Dataset) -> Floats:
    """One number a row: NaN where an answer is missing or the sum cannot be done, such as a division by 0."""
    with np.errstate(all="ignore"):
        return _numbers(parse(formula), data)


def selected(rule: str, data: Dataset) -> Floats:
    """The truth of a rule for each row."""
    with np.errstate(all="ignore"):
        return _truth(parse(rule), data)


def is_test(formula: str) -> bool:
    tree = parse(formula)
    return isinstance(tree, Call) and tree.function in _TESTS


def codes_meant(variable: Variable, literal: Code) -> list[Code]:
    """The codes that a number or a quoted answer stands for. Text may be a code or its label."""
    if not isinstance(literal, str):
        literal = code_text(literal) if variable.holds_text else literal
        if not variable.holds_text:
            return [literal]
    if variable.holds_text and literal in variable.levels:
        return [literal]
    if labelled := [code for code, label in variable.labels.items() if label == literal]:
        return labelled
    known = [variable.label_of(code) for code in variable.scale[:1000]]
    cure = did_you_mean(str(literal), known, f"Its answers are {listed(known)}.")
    raise CrosscutError(f"“{shortened(str(literal), 60)}” is not an answer to {variable.name}. {cure}")


def _numbers(node: Node, data: Dataset) -> Floats:
    if isinstance(node, str):
        raise CrosscutError(
            f"The text “{shortened(node, 60)}” can only be compared with a variable, as in x == 'text'."
        )
    if isinstance(node, Name):
        variable = data[node.name]
        if variable.holds_text:
            raise CrosscutError(f"{node.name} holds text. Compare it with a quoted answer, or recode it to numbers.")
        return variable.numbers()
    numbers = np.full(len(data), node) if isinstance(node, float) else _call(node.function, node.arguments, data)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _truth(node: Node, data: Dataset) -> Floats:
    numbers = _numbers(node, data)
    if np.any(numbers * (1 - numbers) != 0, where=~np.isnan(numbers)):
        what = node.name if isinstance(node, Name) else "A number"
        raise CrosscutError(f"{what} is neither true nor false. Compare it with something: x == 1, or x in [1, 2].")
    return numbers


def _call(function: str, arguments: tuple[Node, ...], data: Dataset) -> Floats:
    first = arguments[0]
    if function in _COMPARE:
        return _compare(function, first, arguments[1], data)
    if function == "in":
        literals = [node for node in arguments[1:] if isinstance(node, float | str)]
        if isinstance(first, Name) and len(literals) == len(arguments) - 1:
            return _among(data[first.name], literals)
        return _call("or", tuple(Call("==", (first, member)) for member in arguments[1:]), data)
    if function == "or":
        return reduce(_either, (_truth(argument, data) for argument in arguments))
    if function == "and":
        return 1 - reduce(_either, (1 - _truth(argument, data) for argument in arguments))
    if function in _ARITHMETIC:
        combine = _ARITHMETIC[function]
        # The added 0·a·b keeps a missing answer missing in 1 ** x and x ** 0.
        return reduce(lambda a, b: combine(a, b) + 0 * a * b, (_numbers(argument, data) for argument in arguments))
    if function in _OF_MANY:
        return _OF_MANY[function]([_numbers(argument, data) for argument in arguments])
    if function not in (*_OF_ONE, "not", "missing"):
        raise unknown("function", function, ["missing", *_OF_ONE, *_OF_MANY])
    if len(arguments) > 1:
        raise CrosscutError(f"{function}(…) takes one variable. Use it once for each.")
    if function == "missing":
        absent = ~data[first.name].answered() if isinstance(first, Name) else np.isnan(_numbers(first, data))
        return absent.astype(float)
    return 1 - _truth(first, data) if function == "not" else _OF_ONE[function](_numbers(first, data))


def _either(a: Floats, b: Floats) -> Floats:
    return np.where((a == 1) | (b == 1), 1.0, a + b)


def _among(variable: Variable, literals: list[Code]) -> Floats:
    codes = {code for literal in literals for code in codes_meant(variable, literal)}
    return _by_level(variable, [level in codes for level in variable.levels])


def _by_level(variable: Variable, truths: list[bool]) -> Floats:
    return np.where(variable.is_answer, truths, np.nan)[variable.cells]


def _compare(sign: str, left: Node, right: Node, data: Dataset) -> Floats:
    compare: Callable[[Any, Any], Any] = _COMPARE[sign]
    if isinstance(right, Name) and isinstance(left, float | str):
        left, right, compare = right, left, lambda a, b: _COMPARE[sign](b, a)
    if isinstance(left, Name):
        variable = data[left.name]
        if isinstance(right, str) or (isinstance(right, float) and variable.holds_text):
            if variable.kind == "date" and isinstance(right, str):
                # A day matches every time of that day.
                return _by_level(variable, [compare(str(level)[: len(right)], right) for level in variable.levels])
            if sign in ("==", "!="):
                return np.abs(_among(variable, [right]) - (sign == "!="))
            if variable.holds_text:
                raise CrosscutError(f"{left.name} holds text, which has no order. Use ==, != or in [...].")
            right = codes_meant(variable, right)[0]
        elif isinstance(right, Name) and variable.holds_text and (other := data[right.name]).holds_text:
            known = variable.answered() & other.answered()
            truths = np.full(len(data), np.nan)
            truths[known] = compare(variable.texts()[known], other.texts()[known])
            return truths
    a, b = _numbers(left, data), _numbers(right, data)
    return np.where(np.isnan(a) | np.isnan(b), np.nan, compare(a, b))
