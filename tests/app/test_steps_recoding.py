from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut import CrosscutError
from crosscut.data.dataset import Dataset
from crosscut.data.rules import selected, with_names
from crosscut.data.rules.conditions import TESTS, Condition, condition_of, parts_of, rule_of
from crosscut.data.source import Source
from crosscut.data.steps import Append, Rename, parse_step
from crosscut.data.steps.append import conflicts
from crosscut.data.variable import Variable
from crosscut.engine import Engine
from crosscut.project import Analysis, History, Project
from crosscut.project.renaming import with_steps_at
from crosscut_analysis.work import Progress


def apply(data, kind, **values):
    return parse_step({"kind": kind, **values}).apply(data)


def coded(name, numbers, labels=(), missing=(), kind="nominal"):
    labels = {float(code): text for code, text in dict(labels).items()}
    return Variable.of_numbers(
        name, np.array(numbers, float), labels=labels, missing=frozenset(map(float, missing)), kind=kind
    )


def said(variable):
    return [variable.label_of(variable.level(cell)) for cell in variable.cells]


def test_each_variable_is_reversed_on_its_own_scale(example):
    turned = apply(example, "reverse", variables=["unions", "left_right"])
    np.testing.assert_array_equal(turned["unions"].numbers(), 6 - example["unions"].numbers())
    np.testing.assert_array_equal(turned["left_right"].numbers(), 10 - example["left_right"].numbers())
    assert said(turned["unions"]) == said(example["unions"])
    assert turned["left_right"].labels[10] == "Left"


@pytest.mark.parametrize("step", [{"kind": "reverse"}, {"kind": "median"}, {"kind": "bin", "cuts": [2]}])
def test_a_dont_know_is_not_used_as_a_number(step):
    with pytest.raises(CrosscutError, match="look like non-answers"):
        apply(Dataset.of([coded("x", [1, 2, 3, 98], {98: "Don't know"})]), variables=["x"], **step)


def test_bins_have_true_labels_and_keep_clear_of_missing_codes():
    data = Dataset.of([coded("age", [18, 29, 30, 44, 45, 2, np.nan], {2: "Refused"}, [2], "numeric")])
    binned = apply(data, "bin", variables=["age"], cuts=[45, 30])["age"]
    assert said(binned) == ["Under 30", "Under 30", "30–44", "30–44", "45 or more", "Refused", "(blank)"]
    np.testing.assert_array_equal(binned.numbers(), [1, 1, 2, 2, 3, np.nan, np.nan])


@pytest.mark.parametrize("seed", range(10))
def test_quantiles_use_the_weight(seed):
    random = np.random.default_rng(seed)
    x, w = random.normal(size=200), random.uniform(0.2, 3, 200)
    data = replace(Dataset.of([coded("x", x, kind="numeric"), coded("w", w)]), weight="w")
    for step, bands in (({"kind": "median"}, 2), ({"kind": "bin", "quantiles": 5}, 5)):
        cuts = np.quantile(x, np.arange(1, bands) / bands, weights=w, method="inverted_cdf")
        split = apply(data, variables=["x"], **step)
        np.testing.assert_array_equal(split["x"].numbers(), pd.cut(x, [-9, *cuts, 9], labels=False) + 1)
        assert "weighted by w" in split.notices[-1]


def test_rare_answers_are_pooled_and_a_scale_keeps_its_order():
    numbers, labels = [1] + [2] * 10 + [3] * 8 + [4], dict(enumerate("abcd", 1))
    data = Dataset.of([coded("n", numbers, labels), coded("o", numbers, labels, kind="ordinal")])
    pooled = apply(data, "rare", variables=["n", "o"], percent=10)
    assert said(pooled["n"])[0] == said(pooled["n"])[-1] == "Other (2 rare answers)"
    assert said(pooled["o"]) == ["a / b"] * 11 + ["c / d"] * 9


def test_dummies_and_reordering(example):
    frame, made = example.to_pandas(), apply(example, "dummies", variables=["unions"])
    np.testing.assert_array_equal(
        made["unions_2"].numbers(), (frame.unions == 2).astype(float).mask(frame.unions.isna())
    )
    moved = apply(example, "reorder", variables=["unions"], order=["Neither", 5])["unions"]
    assert said(moved) == said(example["unions"]) and moved.labels[1] == "Neither"


def test_appending_keeps_every_answer_and_goes_on_counting():
    here = Dataset.of(
        [coded("p", [1, 7, 9, 1], {1: "Labour", 7: "Liberals", 9: "Don't know"}, [9]), coded("a", [1] * 4)]
    )
    there = Dataset.of([coded("P", [1, 7, 9], {1: " LABOUR.", 7: "Greens", 9: "Dont know"}), coded("b", [5] * 3)])
    here = here.rows(np.arange(3))
    assert [(one.variable, one.code) for one in conflicts(here, there)] == [("p", 7)]
    with pytest.raises(CrosscutError, match=r"“Liberals” here and “Greens” there.*settle_all"):
        Append(file="b.sav").joined(here, there)
    step = Append(file="b.sav", settle_all="apart")
    both = step.joined(here, there)
    assert said(both["p"]) == ["Labour", "Liberals", "Don't know", "Labour", "Greens", "Don't know"]
    assert both["p"].valid == 4 and both["a"].valid == both["b"].valid == 3
    assert both.row_numbers.tolist() == [1, 2, 3, 5, 6, 7]
    again = step.joined(both, there)
    assert again["round"].numbers().tolist() == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert again["p"].numbers()[7] == again["p"].numbers()[4]
    assert said(Append(file="b.sav", settle={"p": {"7": "second"}}).joined(here, there)["p"])[1] == "Greens"


@pytest.mark.parametrize(("one", "other"), [("<5", ">5"), ("1.5", "15"), ("1-15", "11-5"), ("-1", "1")])
def test_signs_that_change_the_meaning_are_a_conflict(one, other):
    assert conflicts(*(Dataset.of([coded("x", [3], {3: text})]) for text in (one, other)))


def test_real_rounds(shared):
    cases, surveys = shared / "import-cases", shared / "data" / "surveys"
    with pytest.raises(CrosscutError, match="party 7 is “Liberals” here and “Greens” there"):
        crosscut.read(cases / "round_a.sav", steps=[{"kind": "append", "file": str(cases / "round_b.sav")}])
    nine, seven = crosscut.read(surveys / "ESS9GB.sav"), crosscut.read(surveys / "ESS7GB.sav")
    both = Append(file="ESS7GB.sav", settle_all="apart").joined(nine, seven)
    for name in set(nine.variables) & set(seven.variables):
        assert both[name].valid == nine[name].valid + seven[name].valid, name
    np.testing.assert_array_equal(both["lrscale"].numbers()[len(nine) :], seven["lrscale"].numbers())


@pytest.mark.parametrize("test", TESTS)
def test_a_condition_is_read_back_from_its_rule(example, test):
    condition = Condition("unions", test, () if "missing" in test else (2.0,))
    assert condition_of(condition.rule, example) == condition
    rule = f"{condition.rule} or (age > 30 and age < 40) and party in [1, 2]"
    assert len(parts_of(rule)) == 3 and rule_of(parts_of(rule)) == rule
    assert np.nansum(selected(rule, example)) > 0


def test_renaming_leaves_text_and_functions_alone():
    assert with_names("mean(mean, b) > 1 or c == 'mean'", {"mean": "my m"}) == "mean(`my m`, b) > 1 or c == 'mean'"


def test_everything_follows_a_rename_and_its_removal(example_file):
    settings = {"variables": ["unions", "climate", "refugees"], "target": "party == 1", "background": "party == 2"}
    project = Project(
        Source(file=str(example_file), weight="weight"),
        (parse_step({"kind": "median", "variables": ["climate"]}),),
        (Analysis("one", "cmca", {**settings, "alpha": 1}, {"colour_by": "party"}),),
        {"mine": ("unions",)},
    )
    renamed = with_steps_at(project, 1, [Rename(names={"party": "the vote", "unions": "u", "weight": "w"})])
    assert renamed.source.weight == "w" and renamed.sets == {"mine": ("u",)}
    one, other = (Engine().run(each, Progress())["one"].summary["eigenvalues"] for each in (project, renamed))
    assert one == other
    back = with_steps_at(renamed, 1, ())
    assert (back.source, back.analyses, back.sets) == (project.source, project.analyses, project.sets)


@pytest.mark.parametrize("seed", range(10))
def test_undo_restores_the_project_and_its_data(example_file, seed):
    random, engine = np.random.default_rng(seed), Engine()
    history = History(Project(Source(file=str(example_file), weight="weight"), sets={"mine": ("unions", "age")}))

    def state(engine):
        try:
            data = engine.dataset(history.project, Progress())
        except CrosscutError as error:
            return repr(history.project), str(error)
        return repr(history.project), [
            (one.name, dict(one.labels), one.numbers().tobytes())
            for one in data.variables.values()
            if not one.holds_text
        ]

    states = [state(engine)]
    for turn in range(12):
        project, name = history.project, str(random.choice(["unions", "age", "climate", "left_right"]))
        place, roll = len(project.steps), random.random()
        kind = str(random.choice(["reverse", "median", "rare", "drop"]))
        steps = [Rename(names={name: f"v{turn}"}) if roll > 0.8 else parse_step({"kind": kind, "variables": [name]})]
        if roll < 0.4 and place:
            place = int(random.integers(place))
            step = project.steps[place]
            steps = [step.model_copy(update={"enabled": not step.enabled})] if roll < 0.2 else []
        history.record("Edit", with_steps_at(project, place, steps))
        states.append(state(engine))
    for expected in states[-2::-1]:
        history.undo()
        assert state(engine) == expected
    for expected in states[1:]:
        history.redo()
        assert state(engine) == expected
