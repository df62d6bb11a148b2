"""Codes that look like non-answers, but that the file does not declare missing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import CrosscutError, Cure
from ..words import code_text, listed, plain_code
from .variable import Code, Variable

_NON_ANSWER = re.compile(
    r"\W*(i\s+)?((do\s*n[o'’]?t|does\s*n[o'’]?t)\s+(know|apply|understand|remember)|refus(al|ed|e to|e$)"
    r"|declined?( to|$)"
    r"|no (answer|response|reply)|not (applicable|asked|answered|available|stated|ascertained)|inapplicable"
    r"|prefer not|can[’']?t choose|missing(?! (?!data|val|ans)[a-z])"
    r"|skipped|(dk|na|n/a|iap|dk/na)$"
    r"|wei(ß|ss) nicht|keine angabe|ne sait pas|no sabe|no contesta|ved ikke|uoplyst)",
    re.IGNORECASE,
)
# 97, 999, 77, 8888 and the like, or a small negative number.
_CONVENTIONAL = re.compile(r"-?9+[5-9]|(66+|77+|88+)|-[1-9]|-(66+|77+|88+)")


def suspected(variable: Variable) -> list[Code]:
    """The answers to ask the user about. 7 is a real answer on many scales, so each variable is judged on its own."""
    if variable.kind in ("text", "date"):
        return []
    given = variable.answers
    named = given.tolist() if variable.holds_text else [code for code in variable.labels if code in given]
    worded = {code for code in named if _NON_ANSWER.match(variable.label_of(code))}
    if any("applies" in label.lower() for label in variable.labels.values()):  # "Does not apply" is then a scale's end
        worded = {code for code in worded if "apply" not in variable.label_of(code).lower()}
    return sorted((worded | _apart(variable, worded)) - variable.real)


def _apart(variable: Variable, worded: set[Code]) -> set[Code]:
    """Unlabelled conventional codes that stand well clear of all other answers."""
    if variable.holds_text:
        return set()
    ends = {*variable.answers[:12].tolist(), *variable.answers[-12:].tolist()} - worded
    unlabelled = {code for code in ends if variable.label_of(code) == code_text(code)}
    odd = {code for code in unlabelled if code.is_integer() and _CONVENTIONAL.fullmatch(code_text(code))}
    if not (rest := ends - odd):
        return set()
    low, high = min(rest), max(rest)
    # 8 and 9 beside a scale that stops at 5 or below are conventional too.
    digits = {code for code in unlabelled if code in (7, 8, 9)}
    if digits & {8, 9} and len(rest - digits) > 1 and max(rest - digits) <= 5:
        return digits | {code for code in odd if code > 9 or code < 0 <= low}
    negative = {code for code in odd if code < 0 <= low}
    # A scale may run from −5 to 5, and a number down through 0.
    runs_through = min(ends) == -high or (0 in ends and {-1, -2, -3, -4} <= negative)
    below = set() if runs_through else negative
    return below | {code for code in odd if code > 1.5 * high > 0 or code < 3 * low - 5 < -5}


def declaring_steps(kind: str, codes: Iterable[tuple[str, Sequence[Code]]]) -> tuple[dict[str, Any], ...]:
    """`missing` or `real` steps for (variable, codes) pairs. Variables share a step only if they share all codes."""
    alike = defaultdict(list)
    for name, own in codes:
        if own:
            alike[tuple(own)].append(name)
    return tuple(
        {"kind": kind, "variables": names, "codes": list(map(plain_code, own))} for own, names in alike.items()
    )


def require_settled(variables: Sequence[Variable]) -> None:
    """Refuse to use as a number what may be a "Don't know"."""
    if doubts := [(variable, codes) for variable in variables if (codes := suspected(variable))]:
        examples = (f"{variable.name} has {listed(map(variable.coded_label, codes))}" for variable, codes in doubts[:3])
        more = f"; and so do {len(doubts) - 3} more" if len(doubts) > 3 else ""
        pairs = [(variable.name, codes) for variable, codes in doubts]
        raise CrosscutError(
            f"Some codes look like non-answers, and would be used as numbers: {'; '.join(examples)}{more}. "
            "Declare them missing with a “missing” step, or confirm them with a “real” step.",
            Cure("Treat them as missing", steps=declaring_steps("missing", pairs)),
            Cure("They are real answers", steps=declaring_steps("real", pairs)),
        )
