import json
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut.data.frames import from_frame
from crosscut.engine import Engine
from crosscut.examples.trials import SETTINGS
from crosscut.project import load_recipe
from crosscut_analysis.isca import memberships_for
from crosscut_analysis.silhouette import silhouettes
from crosscut_analysis.work import Progress

BASE = {"majority": "g == 0", "minority": "g == 1", "variables": ["a", "b"], "outcome": "y", "draws": 30}
SHARES = ["membership1", "membership2", "membership3"]


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    traits = np.array([[0, 0], [3, 0], [0, 3]])[random.choice(3, 600, p=[0.5, 0.3, 0.2])] + random.normal(size=(600, 2))
    made = pd.DataFrame({"a": traits[:, 0], "b": 100 * traits[:, 1], "g": random.choice(3, 600, p=[0.6, 0.25, 0.15])})
    return made.assign(
        x=random.normal(50, 5, 600),
        t=random.choice(["p", "q", "r"], 600),
        w=random.lognormal(0, 0.5, 600),
        psu=np.arange(600) // 10,
        y=made.a + made.g + random.normal(size=600),
    )


def isca(data, **changes):
    return crosscut.analyze(data, "isca", **{**BASE, **changes})


def weighted_fit(design, outcome, weights):
    return np.linalg.lstsq(design * np.sqrt(weights)[:, None], outcome * np.sqrt(weights))[0]


def test_the_clusters_are_a_fixed_point_and_one_rule_serves_both_groups(frame):
    report, used = isca(frame, weight="w"), frame[frame.g < 2]
    majority = (used.g == 0).to_numpy()
    points, weights = used[["a", "b"]].to_numpy(), used.w.to_numpy()[majority]
    sd = np.sqrt(np.diag(np.cov(points[majority].T, aweights=weights, ddof=0)) * len(weights) / (len(weights) - 1))
    points = (points - np.average(points[majority], 0, weights)) / sd
    memberships = report.tables["memberships"][SHARES].to_numpy()

    pulls = memberships[majority] ** 1.5 * weights[:, None]
    distances = ((points[:, None] - pulls.T @ points[majority] / pulls.sum(0)[:, None]) ** 2).sum(2)
    np.testing.assert_allclose(memberships, distances**-2 / (distances**-2).sum(1, keepdims=True), atol=1e-6)
    assert report.summary["objective"] == pytest.approx((pulls * distances[majority]).sum() / weights.sum())
    assert np.all(np.diff(weights @ memberships[majority]) < 0)


def test_models_and_profiles_equal_a_loop_over_the_draws(frame):
    data = replace(from_frame(frame), weight="w", sampling_unit="psu")
    report = isca(data, predictors=["x", "t", "minority:x"], references={"t": "q"}, describe=["x"])
    used, tables = frame[frame.g < 2], report.tables
    design = np.column_stack([np.ones(len(used)), used.g, used.x, used.t == "p", used.t == "r", used.g * used.x])
    outcome, weights = used.y.to_numpy(), used.w.to_numpy()
    drawn = tables["assignments"].filter(like="draw").to_numpy().T

    fits, influences = {}, {}
    for cluster in (1, 2, 3):
        fits[cluster] = np.array([weighted_fit(design, outcome, weights * (draw == cluster)) for draw in drawn])
        soft = weights * tables["memberships"][f"membership{cluster}"].to_numpy()
        residuals = outcome - design @ weighted_fit(design, outcome, soft)
        each = design * (soft * residuals)[:, None] @ np.linalg.inv((design.T * soft) @ design)
        influences[cluster] = pd.DataFrame(each).groupby(used.psu.to_numpy()).sum().to_numpy()
        own = tables["estimates"].query("cluster == @cluster")
        assert own.term.tolist() == ["(Intercept)", "minority", "x", "t[p]", "t[r]", "minority:x"]
        assert own.estimate.tolist() == pytest.approx(fits[cluster].mean(0))
        variance = (influences[cluster] ** 2).sum(0) + fits[cluster].var(0, ddof=1) / 30
        assert own.std_error.tolist() == pytest.approx(np.sqrt(variance))

        means = [np.average(used.x, weights=weights * (draw == cluster) * used.g) for draw in drawn]
        profile = tables["profiles"].query("cluster == @cluster and group == 'minority' and variable == 'x'").iloc[0]
        assert [profile["mean"], profile.cluster_error] == pytest.approx([np.mean(means), np.std(means, ddof=1)])

    gap = tables["differences"].query("cluster_a == 1 and cluster_b == 3")
    variance = ((influences[1] - influences[3]) ** 2).sum(0) + (fits[1] - fits[3]).var(0, ddof=1) / 30
    assert gap.estimate.tolist() == pytest.approx((fits[1] - fits[3]).mean(0))
    assert gap.std_error.tolist() == pytest.approx(np.sqrt(variance))


def test_draws_follow_the_memberships(frame):
    tables = isca(frame, draws=4000).tables
    shares = (tables["assignments"].filter(like="draw") == 2).mean(axis=1)
    np.testing.assert_allclose(shares, tables["memberships"].membership2, atol=0.035)


def test_a_row_on_two_centres_is_shared_equally():
    np.testing.assert_allclose(memberships_for(np.array([[0.0], [0.0], [2.0]]), 2).ravel(), [0.5, 0.5, 0], atol=1e-12)


def test_silhouettes_by_hand():
    widths = silhouettes(np.array([[0.0], [1], [5], [7], [20]]), np.array([0, 0, 1, 1, 2]), np.ones(5))
    assert widths == pytest.approx([5 / 6, 4 / 5, 2.5 / 4.5, 4.5 / 6.5, 0])


def test_validity_points_to_the_true_number(example):
    indices = crosscut.analyze(example, "isca", **SETTINGS["isca"]).tables["validity"].set_index("clusters")
    assert indices.fuzzy_silhouette.idxmax() == indices.xie_beni.idxmin() == 3


def test_several_minorities_get_a_gap_each(frame):
    pooled = isca(frame, minority=["g == 1", "g == 2"], predictors=["a"]).tables["estimates"].query("cluster == 0")
    assert pooled.term.tolist() == ["(Intercept)", "minority[g: 1]", "minority[g: 2]", "a"]
    assert pooled.estimate.tolist() == pytest.approx([0, 1, 2, 1], abs=0.25)


def test_median_split_and_dummies(frame):
    centres = np.array(
        isca(frame, variables=["b", "t"], scaling="median", fuzzifier=1.01, clusters=6).summary["centres"]
    )
    assert sorted(centres[:, 0].round(3)) == [0, 0, 0, 1, 1, 1]
    assert (centres[:, 1:] ** 2).sum(axis=1) == pytest.approx([0.5] * 6)


def test_a_collinear_predictor_is_left_out_and_named(frame):
    report = isca(frame.assign(twice=2 * frame.x + 1), predictors=["x", "twice"])
    assert report.tables["estimates"].equals(isca(frame, predictors=["x"]).tables["estimates"])
    assert any(notice.startswith("Left out of the model: twice") for notice in report.notices)


def test_a_cluster_without_the_minority_gets_no_test(frame):
    report = isca(frame, minority="g == 1 and b < 60 and a < 1", fuzzifier=1.2)
    gaps = report.tables["estimates"].query("term == 'minority'").set_index("cluster")
    assert gaps.p_value.isna().tolist() == [False, False, True, True]
    assert gaps.failed_draws[3] > 20
    for words in ("Too few members", "fewer than 5 people", "could not be estimated"):
        assert any(words in notice for notice in report.notices)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"variables": ["a", "y"]}, "also shapes the clusters"),
        ({"draws": 2, "clusters": 4}, "only 2 draws"),
        ({"variables": ["x", "w", "psu", "t"], "fuzzifier": 5}, "same centre"),
        ({"majority": "g == 0 and a < 1", "minority": "g == 1 and a > 3"}, "no real counterparts"),
        ({"as_published": True}, "Manhattan"),
    ],
)
def test_warnings(frame, change, words):
    report = isca(frame, **change)
    assert any(words in notice and notice.warning for notice in report.notices)
    assert report.tables["estimates"].query("term == '(Intercept)'").estimate.notna().all()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"predictors": ["x:y"]}, "both the outcome and a predictor"),
        ({"predictors": ["x:tt"]}, "no variable “tt”"),
        ({"outcome": "t"}, "Text cannot be used as numbers"),
        ({"variables": ["t"], "clusters": 4}, "only 3 different"),
        ({"minority": ["g == 1", "g >= 1"]}, "overlap"),
        ({"predictors": ["t"], "references": {"t": "z"}}, "not an answer"),
        ({"missing": "passive"}, "should be 'drop'"),
    ],
)
def test_refusals(frame, change, words):
    with pytest.raises(crosscut.CrosscutError, match=words):
        isca(frame, **change)


def test_every_row_is_accounted_for(frame):
    gappy = frame.assign(a=frame.a.mask(frame.index < 20), y=frame.y.mask(frame.index < 50))
    account, inside = isca(gappy).tables["sample"].set_index("status").rows, frame.g < 2
    assert account[~account.index.str.startswith("Of those")].sum() == 600
    assert account["Left out: no answer to a"] == inside[:20].sum()
    assert account["Of those used, not in the model: no answer to y"] == inside[20:50].sum()


def test_the_guide(shared):
    reference = json.loads((shared / "reference" / "isca_example.json").read_text())
    reports = crosscut.run(shared / "recipes" / "isca_guide.toml")
    for name, key, tolerance in (
        ("default", "cmeans_euclidean_standardised", 1e-4),
        ("published", "cmeans_manhattan_raw", 0.01),
    ):
        expected, report = reference[key], reports[name]
        assert report.summary["objective"] <= expected["objective_per_respondent"] + 1e-8
        first = report.tables["memberships"].query("group == 'majority'")[SHARES][:5]
        np.testing.assert_allclose(first, expected["first_majority_memberships"], atol=tolerance)
    euclidean = reference["cmeans_euclidean_standardised"]
    np.testing.assert_allclose(reports["default"].summary["centres"], euclidean["centres"], atol=1e-4)

    published, package = reports["published"], reference["package"]
    ours = {0: 0, 1: 2, 2: 1, 3: 3}  # matched by mean income
    estimates = published.tables["estimates"].set_index(["cluster", "term"])
    for line in package["estimates"]:
        own, spread = estimates.loc[ours[line["cluster"]], line["term"]], line["between_draw_sd_or_pooled_se"]
        if line["cluster"]:
            assert own.estimate == pytest.approx(line["estimate"], abs=4 * spread * np.sqrt(2 / 500))
            assert own.between_draw_sd == pytest.approx(spread, rel=0.18)
            assert own.mean_p_value == pytest.approx(line["mean_p_value"], abs=0.06)
        else:
            expected = [line["estimate"], spread, line["mean_p_value"]]
            assert [own.estimate, own.std_error, own.p_value] == pytest.approx(expected, abs=1e-4)
    fits = list(package["adjusted_r2"][0].values())
    assert published.summary["adjusted_r2"] == pytest.approx([fits[3], fits[1], fits[0], fits[2]], abs=0.003)

    # The package's single start stopped at a neighbouring local optimum, as one start of ours does with this seed.
    project = load_recipe(shared / "recipes" / "isca_guide.toml")
    neighbour = project.analysis("published").with_settings({"starts": 1, "seed": 0})
    neighbour = Engine().run(replace(project, analyses=(neighbour,)), Progress())["published"]
    assert [centre[3] for centre in neighbour.summary["centres"]] == [1210, 2019, 232]
    table = {line["variable"]: line for line in package["cluster_table"]}
    for report, margin in ((neighbour, 4 * np.sqrt(2 / 500)), (published, 0.5)):
        profiles = report.tables["profiles"].query("group == 'majority'").set_index(["cluster", "variable"])
        for variable, cluster in product(["female", "age", "education", "income", "count"], "123"):
            own = profiles.loc[ours[int(cluster)], variable.replace("count", "(count)")]
            error = table[f"cluster_error_{variable}"][cluster]
            assert own["mean"] == pytest.approx(table[f"grand_mean_{variable}"][cluster], abs=margin * error)
            assert own.cluster_error == pytest.approx(error, rel=0.18)
            sd = table.get(f"grand_sd_{variable}", {}).get(cluster, np.nan)
            assert own.sd == pytest.approx(sd, rel=0.02, nan_ok=True)
