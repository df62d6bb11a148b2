import random

import numpy as np
import pandas as pd
import pytest

from crosscut import CrosscutError
from crosscut.data.frames import from_frame
from crosscut.data.rules import Choice, choice_of, evaluate, group_name

NAN = np.nan
DATA = from_frame(
    pd.DataFrame({"a": [1, 2, NAN, 4], "b": [0, NAN, NAN, 1], "t": ["x", "it's", None, "x"], "odd name": [5, 6, 7, 8]})
)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a + 2 * 3 - 1", [6, 7, NAN, 9]),
        ("10 - a - 1", [8, 7, NAN, 5]),
        ("8 / a / 2 * 3", [12, 6, NAN, 3]),
        ("-a ** 2", [-1, -4, NAN, -16]),
        ("2 ** 3 ** 2 + 1 ** a", [513, 513, NAN, 513]),
        ("a / b", [NAN, NAN, NAN, 4]),
        ("a == 2 or b == 1", [0, 1, NAN, 1]),
        ("a == 1 and b == 1", [0, 0, NAN, 0]),
        ("a == 2 AND b = 1", [0, NAN, NAN, 0]),
        ("not b == 1", [1, NAN, NAN, 0]),
        ("a != 1", [0, 1, NAN, 1]),
        ("1 < a <= 2", [0, 1, NAN, 0]),
        ("2 > a", [1, 0, NAN, 0]),
        ("a in [1, 4]", [1, 0, NAN, 1]),
        ("a not in (-1, 2)", [1, 0, NAN, 1]),
        ("a + 1 in [2, b + 4]", [1, NAN, NAN, 1]),
        ("missing(a) or missing(t)", [0, 0, 1, 0]),
        ("t == 'it''s'", [0, 1, NAN, 0]),
        ('"x" != t', [0, 1, NAN, 0]),
        ("mean(a, b)", [0.5, 2, NAN, 2.5]),
        ("sum(a, b)", [1, 2, NAN, 5]),
        ("round(`odd name` / 2)", [3, 3, 4, 4]),
        (" or ".join(f"a == {code}" for code in range(2, 900)), [0, 1, NAN, 1]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values(formula, expected):
    np.testing.assert_array_equal(evaluate(formula, DATA), expected)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("a ==", "at its end"),
        ("a b", "operator .*character 3"),
        ("t == 'X'", "Did you mean “x”"),
        ("t + 1", "holds text"),
        ("a == 1 or 2", "neither true nor false"),
        ("__import__('os')", "no function"),
        ("(" * 500 + "a" + ")" * 500, "nested"),
        ("a" + " + a - a" * 500, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_errors(formula, words):
    with pytest.raises(CrosscutError, match=words):
        evaluate(formula, DATA)


def test_any_text_gives_a_value_or_a_clear_error():
    words = "a b t 1 2.5 1e999 'x' and or not in missing( mean( log( ** == >="
    pieces = [*words.split(), *"'\"`()[],+-*/<é²\\\0."]
    source, values = random.Random(0), 0
    for _ in range(20_000):
        formula = source.choice(["", " "]).join(source.choices(pieces, k=source.randint(0, 6)))
        try:
            assert evaluate(formula, DATA).shape == (4,)
            values += 1
        except CrosscutError as error:
            assert str(error).endswith((".", "?"))
    assert values > 300


def test_a_declared_missing_code_is_unknown_and_labels_can_be_named(example):
    assert np.nansum(evaluate("party == 88", example)) == 0
    np.testing.assert_array_equal(evaluate("party == 'Greens'", example), evaluate("party == 5", example))
    assert group_name("party in [4, 5]", example) == "Liberals or Greens"
    assert group_name("voted == 1", example) == "Voted in the last election: Yes"


@pytest.mark.parametrize("choice", [Choice("t", ("it's", "x")), Choice("odd name", (5.0,)), Choice("a", (-0.1 - 0.2,))])
def test_a_choice_survives_being_written_as_a_rule(choice):
    assert choice_of(choice.rule, DATA) == choice
