import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut.data.frames import from_frame
from crosscut.data.steps import parse_step
from crosscut.data.suspects import suspected
from crosscut.data.variable import Variable


@pytest.mark.parametrize(
    ("values", "labels", "expected"),
    [
        ([*range(11), 77, 88, 99], {}, [77, 88, 99]),
        ([1, 2, 3, 4, 98], {98: "Don't know (do not read)"}, [98]),
        ([1, 2, 3, 7], {7: "Refusal"}, [7]),
        ([1, 2, 3, 4, 5, 7, 8, 9], {}, [7, 8, 9]),
        ([-9, -1, 1, 2, 3], {}, [-9, -1]),
        ([*range(18, 100), 999], {}, [999]),
        (range(1, 10), {}, []),
        (range(18, 100), {}, []),
        (range(-5, 6), {}, []),
        ([-1, 0, 1], {}, []),
        ([1, 2, 3, 99], {99: "Other party"}, []),
        ([1, 2], {1: "Namibia", 2: "Refugee"}, []),
        ([1, 2, 3], {1: "Refuse workers", 2: "Missing persons", 3: "Missing data"}, [3]),
        (range(11), {0: "Does not apply at all", 10: "Applies completely"}, []),
        ([1, 2, 6], {6: "Does not apply"}, [6]),
    ],
)
def test_which_codes_are_suspected(values, labels, expected):
    labels = {float(code): label for code, label in labels.items()}
    assert suspected(Variable.of_numbers("x", np.array(values, float), labels=labels)) == expected


def test_an_analysis_waits_until_the_code_is_settled(example):
    frame = example.to_pandas()
    data = from_frame(pd.DataFrame({**frame[["party", "unions", "climate"]], "income": frame.income.fillna(99)}))
    settings = {"variables": ["unions", "climate", "income"], "target": "party == 1", "background": "party == 2"}
    with pytest.raises(crosscut.CrosscutError, match="income has 99") as refusal:
        crosscut.analyze(data, "cpca", **settings)
    missing, real = (
        crosscut.analyze(parse_step(cure.steps[0]).apply(data), "cpca", **settings) for cure in refusal.value.cures
    )
    assert missing.summary == crosscut.analyze(example, "cpca", **settings).summary
    assert real.summary["n_target"] > missing.summary["n_target"]
    assert crosscut.analyze(data, "cmca", **settings).summary["n_target"] > real.summary["n_target"]
