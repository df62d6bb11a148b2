import numpy as np
import pandas as pd
import pytest

from crosscut import CrosscutError
from crosscut.data.frames import from_frame
from crosscut.data.steps import parse_step
from crosscut.data.variable import Variable

ELEVEN_TO_FIVE = {"0..1": 1, "2..3": 2, "4..6": 3, "7..8": 4, "9..10": 5}


def apply(data, kind, **values):
    return parse_step({"kind": kind, **values}).apply(data)


def test_pooling_keeps_missing_answers_and_writes_true_labels(example):
    pooled = apply(example, "recode", variables=["left_right"], map={**ELEVEN_TO_FIVE, "77..88": 3})["left_right"]
    expected = pd.cut(example["left_right"].numbers(), [-1, 1, 3, 6, 8, 10], labels=False) + 1
    np.testing.assert_array_equal(pooled.numbers(), expected)
    assert pooled.labels == {
        1: "0–1 Left",
        2: "2–3",
        3: "4–6",
        4: "7–8",
        5: "9–10 Right",
        77: "Refused",
        88: "Don't know",
    }


def test_labels_follow_their_answers(example):
    recoded = apply(example, "recode", variables=["unions"], map={"1": 5, "5": 1, "Agree": 3}, suffix="_r")
    labels = recoded["unions_r"].labels
    assert [labels.get(code) for code in range(1, 6)] == [
        "Agree strongly",
        "Disagree",
        "Neither / Agree",
        None,
        "Disagree strongly",
    ]
    assert recoded["unions"] is example["unions"]


def test_text_becomes_labelled_numbers():
    data = apply(
        from_frame(pd.DataFrame({"t": ["low", "high", None]})), "recode", variables=["t"], map={"low": 1, "high": 2}
    )
    np.testing.assert_array_equal(data["t"].numbers(), [1, 2, np.nan])
    assert data["t"].labels == {1: "low", 2: "high"}


@pytest.mark.parametrize(
    ("kind", "values", "words"),
    [
        ("recode", {"map": {"1..3": 1, "3..5": 2}}, "Code 3 of unions is given two"),
        ("recode", {"map": {"1": 77}}, "77 is a missing code"),
        ("recode", {"map": {"5..1": 1}}, "runs backwards"),
        ("recode", {"map": {"Agre": 1}}, "Did you mean “Agree”"),
        ("recode", {"mapping": {}}, "Did you mean “map”"),
        ("missing", {"codes": ["Nether"]}, "Did you mean “Neither”"),
        ("kind", {"to": "ordered"}, "'ordinal'"),
        ("recod", {}, "Did you mean “recode”"),
    ],
)
def test_bad_steps(example, kind, values, words):
    with pytest.raises(CrosscutError, match=words):
        apply(example, kind, variables=["unions"], **values)


def test_declared_codes_become_missing(example):
    declared = apply(example, "missing", variables=["age"], codes=[18, "90..99"])["age"].numbers()
    ages = example["age"].numbers()
    np.testing.assert_array_equal(np.isnan(declared), (ages == 18) | (ages >= 90))


def test_a_filter_keeps_row_numbers_and_says_what_it_dropped(example):
    frame, kept = example.to_pandas(), apply(example, "filter", where="income > 5")
    assert kept.row_numbers.tolist() == (frame.index[frame.income > 5] + 1).tolist()
    assert f"{frame.income.isna().sum()} did not give an answer" in kept.notices[-1]


@pytest.mark.parametrize("seed", range(20))
def test_a_variable_gives_back_its_numbers(seed):
    random = np.random.default_rng(seed)
    pool = random.choice([np.nan, -3, 0, 1, 2, 0.5, 255, 59_999, 1e12, 1 + 1e-12], random.integers(1, 5))
    numbers = random.choice(pool, 50)
    np.testing.assert_array_equal(Variable.of_numbers("x", numbers).numbers(), numbers)
    for kind in (np.int8, np.uint8, np.int64, np.float32):
        whole = random.integers(np.iinfo(np.int8).min * (kind != np.uint8), 128, 300).astype(kind)
        np.testing.assert_array_equal(Variable.of_numbers("x", whole).numbers(), whole)
