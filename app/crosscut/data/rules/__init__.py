"""Rules and formulas, such as `party == 1 and age >= 65`. They are parsed, never executed as Python."""

from .choices import Choice, choice_of, group_name
from .evaluate import evaluate, is_test, selected
from .syntax import names_in, quoted_name, with_names

__all__ = [
    "Choice",
    "choice_of",
    "evaluate",
    "group_name",
    "is_test",
    "names_in",
    "quoted_name",
    "selected",
    "with_names",
]
