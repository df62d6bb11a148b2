"""“Is it real?”, the scan, sensitivity, confidence regions and subgroups."""

import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut.data.frames import from_frame
from crosscut.engine import Engine
from crosscut.examples.trials import SETTINGS
from crosscut.methods.subgroups import describe_subgroup, suggested_split
from crosscut.project import Analysis
from crosscut_analysis.contrastive import checks
from crosscut_analysis.contrastive.checks import holm
from crosscut_analysis.resampling import aligned, bootstrapper, shuffler
from crosscut_analysis.work import Cancelled, Progress
from planted import item_names, planted_survey

SIDES = {"target": "side == 1", "background": "side == 2", "variables": item_names(12)}
CHECKED = {**SIDES, "permutations": 99, "bootstrap": 60}


@pytest.fixture(scope="module")
def planted():
    return planted_survey(1, items=12, gap=3)


@pytest.fixture(scope="module")
def alike():
    return planted_survey(2, 600, 0, items=12, gap=0).assign(side=np.arange(600) % 2 + 1)


def test_a_planted_subgroup_is_called_real_and_groups_that_are_alike_are_not(planted, alike):
    real, chance = (crosscut.analyze(frame, "cmca", **CHECKED) for frame in (planted, alike))
    assert real.summary["permutation_p"] == 0.01 and real.notices[0].startswith("This is more than chance")
    assert chance.summary["permutation_p"] > 0.05 and "could be chance" in chance.notices[0]
    assert real.summary["congruence"][0] > chance.summary["congruence"][0]
    intervals = real.tables["intervals"]
    assert set(intervals[intervals.among_top1 > 0.7].variable) <= set(item_names(4))
    assert (intervals.ci_low1 <= intervals.ci_high1).all() and (intervals.ci_low1 > 0).any()


@pytest.mark.parametrize("as_published", [False, True])
@pytest.mark.parametrize("people", [400, 4000])
def test_the_statistic_is_the_top_eigenvalue_at_alpha_1(people, as_published):
    frame = planted_survey(1, people, 40, items=12)
    report = crosscut.analyze(frame, "cmca", **SIDES, alpha=1, permutations=5, weight="w", as_published=as_published)
    assert report.figures["check"].panels[0].marks[1].x[0] == pytest.approx(report.summary["eigenvalues"][0], rel=1e-4)


@pytest.mark.parametrize("as_published", [False, True])
@pytest.mark.parametrize("alpha", [0, 8, 1000])
@pytest.mark.parametrize("background", [25, 300])
def test_resamples_in_batches_equal_those_fitted_one_by_one(monkeypatch, background, alpha, as_published):
    frame = planted_survey(1, 400, background, items=12)
    settings = {**SIDES, "bootstrap": 60, "alpha": alpha, "weight": "w", "as_published": as_published}
    batched = crosscut.analyze(frame, "cmca", **settings)
    monkeypatch.setattr(checks, "can_batch", lambda *_, **__: False)
    single = crosscut.analyze(frame, "cmca", **settings)
    ends = [report.tables["intervals"].filter(like="ci_") for report in (batched, single)]
    np.testing.assert_allclose(*ends, atol=1e-5 + 2e-6 * alpha)  # α magnifies the rounding of single precision


@pytest.mark.parametrize("method", ["cmca", "cpca"])
def test_threads_do_not_change_the_checks(planted, method):
    one, many = (
        Engine().analyze(from_frame(planted), Analysis("a", method, CHECKED), Progress(threads)) for threads in (1, 3)
    )
    assert one.summary == many.summary and one.tables["intervals"].equals(many.tables["intervals"])


@pytest.mark.parametrize("activity", ["Shuffling the groups", "Resampling"])
def test_the_checks_can_be_cancelled(planted, activity):
    class Impatient(Progress):
        def report(self, doing, fraction=None):
            super().report(doing, fraction)
            if doing == activity and fraction:
                self.cancel()

    with pytest.raises(Cancelled):
        Engine().analyze(from_frame(planted), Analysis("a", "cmca", CHECKED), Impatient())


def test_a_few_who_make_an_axis_can_be_left_out(alike):
    frame = alike.astype(float)
    frame.loc[[0, 2, 4], item_names(6)] = np.nan
    report = crosscut.analyze(frame, "cmca", **SIDES, rare=0, alpha=1, permutations=9)
    [cure] = [cure for notice in report.notices for cure in notice.cures if cure.label == "Refit without them"]
    assert set(cure.settings["without"]) <= {1, 3, 5}
    assert any("Nobody in the background gave 6 answers" in notice for notice in report.notices)
    again = crosscut.analyze(frame, "cmca", **SIDES, **cure.settings)
    assert again.summary["n_target"] == 300 - len(cure.settings["without"])


def test_resampling_keeps_sampling_units_whole():
    random, units = np.random.default_rng(0), np.repeat(np.arange(12), [2, 3, 4] * 4)
    weights = bootstrapper(np.ones(36), [np.arange(36)], units)(random)
    assert pd.Series(weights).groupby(units).nunique().max() == 1 and weights.std() > 0
    whole = shuffler(units < 5, units)(random)
    assert pd.Series(whole).groupby(units).nunique().max() == 1 and len(set(units[whole])) == 5
    mixed = random.random(36) < 0.4
    patterns = [
        sorted(zip(np.bincount(units), np.bincount(units, one), strict=True))
        for one in (mixed, shuffler(mixed, units)(random))
    ]
    assert patterns[0] == patterns[1]


def test_copies_of_one_person_count_once_when_they_share_a_unit(alike, tmp_path):
    pd.concat([alike[:120].assign(person=range(120))] * 5).to_csv(tmp_path / "copies.csv", index=False)
    naive, aware = (
        crosscut.analyze(crosscut.read(tmp_path / "copies.csv", **design), "cmca", **SIDES, permutations=99).summary
        for design in ({}, {"sampling_unit": "person"})
    )
    assert naive["permutation_p"] == 0.01 and aware["permutation_p"] > 0.05
    assert aware["held_out_ratio"] < naive["held_out_ratio"]


def test_holms_correction():
    np.testing.assert_allclose(holm(np.array([0.04, 0.01, 0.03, 0.5])), [0.09, 0.04, 0.09, 0.5])


def test_the_scan_finds_the_divided_group_and_agrees_with_the_pair(planted):
    frame = planted.assign(arm=np.where(planted.side == 1, 1, 2 + planted.index % 2))
    report = crosscut.analyze(frame, "contrast-scan", groups="arm", variables=SIDES["variables"])
    pairs = report.tables["pairs"].set_index(["target", "background"])
    assert (pairs.p_corrected["1"] <= 0.05).all() and (pairs.p_corrected[[("2", "3"), ("3", "2")]] > 0.05).all()
    opening = dict(report.figures["pairs"].panels[0].marks[0].choose(1))
    del opening["name"]
    assert crosscut.analyze(frame, **opening).summary["held_out_ratio"] == pytest.approx(pairs.held_out_ratio["1", "2"])


@pytest.mark.parametrize(
    ("method", "measure", "variants"),
    [
        ("cmca", "axis1", ["Unweighted", "Missing as passive", "Complete cases only", *["α"] * 4]),
        ("isca", "adjusted_rand", ["Unweighted", "2 clusters", "4 clusters"]),
    ],
)
def test_sensitivity(example, method, measure, variants):
    report = crosscut.analyze(example, method, **SETTINGS[method], weight="weight", view={"sensitivity": True})
    found = report.tables["sensitivity"]
    assert [name.partition(" =")[0] for name in found.variant] == variants
    assert 0.8 < found[measure][0] < 1 and found[measure].min() < found[measure][0]


@pytest.mark.parametrize("method", ["mca", "pca", "ca"])
def test_bootstrap_errors_are_near_the_spread_over_fresh_samples(method):
    people, part = planted_survey(3, 24_000, 0, items=8, gap=0), "categories" if method == "mca" else "variables"
    tables = [
        crosscut.analyze(people[start::40], method, variables=item_names(8), bootstrap=100 * (not start)).tables[part]
        for start in range(40)
    ]
    places = [table[["dim1", "dim2"]].to_numpy() for table in tables if len(table) == len(tables[0])]
    spread = np.std([aligned(one, places[0]) for one in places], axis=0)
    assert np.median(tables[0][["se1", "se2"]].to_numpy() / spread) == pytest.approx(1, abs=0.25)


def test_a_cross_table_gets_regions_for_both_variables(example):
    table = crosscut.analyze(example, "ca", variables=["party", "unions"], bootstrap=30).tables["categories"]
    assert (table.se1 > 0).all() and set(table.variable) == {"party", "unions"}


def test_the_suggested_split_is_the_planted_one_and_its_rule_names_the_planted_items(planted):
    people = crosscut.analyze(planted, "cmca", **SIDES).people()
    rows = suggested_split(people)
    assert planted.planted[rows - 1].mean() > 0.9
    subgroup = describe_subgroup(people, rows, Progress())
    assert set(subgroup.rule.split()) & set(item_names(12)) <= set(item_names(4)) and subgroup.recall > 0.8


def test_a_selection_made_by_a_rule_gives_that_rule_back(planted):
    people = crosscut.analyze(planted, "cmca", **SIDES).people()
    subgroup = describe_subgroup(people, planted.query("q7 == 5 or q9 == 1").index + 1, Progress())
    assert sorted(subgroup.in_words.split("\nor ")) == ["q7 is 5", "q9 is 1"]
    assert (subgroup.recall, subgroup.precision) == pytest.approx((1, 1))
