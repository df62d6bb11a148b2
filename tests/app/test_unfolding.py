import json

import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut_analysis.unfolding.curves import ggum, normalised, partial_credit, probabilities
from crosscut_analysis.unfolding.patterns import davison_share
from crosscut_analysis.unfolding.simulation import Design, simulate
from planted import assert_equal_but_for_signs
from scales import MONOTONE, SINGLE_PEAKED, scale


def analyze(frame, method, **settings):
    return crosscut.analyze(frame, method, **{"variables": list(frame), **settings})


def reference(shared, name):
    return json.loads((shared / "reference" / f"{name}.json").read_text("utf-8"))


def test_probabilities_match_the_reference(shared):
    known = reference(shared, "ggum_probabilities")
    taus = [tau + [0] * (max(known["C"]) - len(tau)) for tau in known["tau"]]
    parameters = np.column_stack([known["alpha"], known["delta"], taus])
    ours = probabilities(ggum, parameters, np.array(known["C"]), np.array(known["theta"]))
    for own, expected in zip(ours, known["probabilities"], strict=True):
        np.testing.assert_allclose(own[: len(expected[0])].T, expected, atol=1e-11)


@pytest.mark.parametrize("name", ["andrich", "sim", "sim_mixed"])
def test_fits_match_the_reference(shared, name):
    known = reference(shared, f"ggum_fit_{name}")
    report = analyze(pd.read_csv(shared / "reference" / known["input"]), "ggum")
    items, rows = report.tables["variables"], report.tables["rows"]
    assert known["log_likelihood"] - 0.01 <= report.summary["log_likelihood"] < known["log_likelihood"] + 2
    assert report.summary["parameters"] == known["n_parameters"]
    assert sorted(set(range(1, len(known["eap"]) + 1)) - set(rows.row)) == known["dropped_rows_1based"]
    if name == "sim":
        assert_equal_but_for_signs(items.delta, known["delta"], 0.05)
        assert_equal_but_for_signs(rows.theta, [one for one in known["eap"] if one is not None], 0.05)
        np.testing.assert_allclose(items.se_alpha, known["se_alpha"], rtol=0.03)


@pytest.mark.parametrize("curves", [ggum, partial_credit])
def test_gradients_are_those_of_the_log_probabilities(curves):
    parameters, highest, theta = (
        np.random.default_rng(0).uniform(0.3, 1, (2, 5)),
        np.array([3, 2]),
        np.linspace(-2, 2, 5),
    )
    slopes = normalised(curves, parameters, highest, theta)[1]
    for place, nudge in enumerate(1e-6 * np.eye(5)):
        high, low = (normalised(curves, parameters + sign * nudge, highest, theta)[0] for sign in (1, -1))
        np.testing.assert_allclose((high - low)[:, :3] / 2e-6, slopes[:, :3, :, place], atol=1e-6)


def test_the_fit_finds_the_truth_however_agreement_is_coded():
    frame, theta, delta = scale("ggum", 1)
    left = frame.columns[delta.argmin()]
    report = analyze(frame, "ggum", left=left)
    rows = report.tables["rows"]
    assert np.corrcoef(report.tables["variables"].delta, delta)[0, 1] > 0.98
    assert np.corrcoef(rows.theta, theta[rows.row - 1])[0, 1] > 0.9
    assert any("code 1 is taken as the strongest disagreement" in notice for notice in report.notices)
    words = ["Agree strongly", "Agree", "Disagree", "Disagree strongly"]
    turned = (4 - frame).apply(lambda codes: pd.Categorical.from_codes(codes, words, ordered=True))
    assert analyze(turned, "ggum").summary["log_likelihood"] == pytest.approx(report.summary["log_likelihood"])


def test_a_weight_counts_as_repeating_the_person():
    frame = scale("ggum", 2, 300, 6)[0]
    weighted = analyze(frame.assign(w=[2] * 100 + [1] * 200), "ggum", variables=list(frame), weight="w")
    repeated = analyze(pd.concat([frame, frame[:100]]), "ggum")
    one, other = (report.summary["log_likelihood"] / report.summary["n"] for report in (weighted, repeated))
    assert one == pytest.approx(other, abs=1e-4)


@pytest.mark.parametrize("model", [*SINGLE_PEAKED, *MONOTONE])
def test_the_verdict(model):
    verdict = analyze(scale(model, 0)[0], "single-peaked").summary["verdict"]
    assert verdict == ("monotone" if model in MONOTONE else "single-peaked")


def test_unrelated_answers_get_no_verdict():
    noise = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (400, 6)), columns=list("abcdef"))
    assert analyze(noise, "single-peaked").summary["verdict"] == "unclear"


@pytest.mark.parametrize("loadings", [[[1, 0.2]] * 5 + [[0.2, 1]] * 5, [[1, 0.5], [-1, 0.5]] * 5])
def test_two_monotone_traits_do_not_pass_for_a_peak(loadings):
    random = np.random.default_rng(0)
    opinions = random.normal(size=(500, 2)) @ np.transpose(loadings) + random.normal(0, 0.7, (500, 10))
    report = analyze(pd.DataFrame(np.digitize(opinions, [-1, 0, 1])).add_prefix("q"), "single-peaked")
    assert report.summary["verdict"] != "single-peaked" and "two traits" in report.headline


def test_andrichs_items_are_never_called_monotone(shared):
    report = analyze(pd.read_csv(shared / "reference" / "andrich.csv"), "single-peaked")
    assert report.summary["verdict"] in ("single-peaked", "unclear")


def test_error_free_quadratic_data_have_all_of_davisons_signs():
    assert davison_share(np.corrcoef(simulate(Design("quadratic", 200, 8), 0).answers.T)) == 1


def test_the_simulators_curves_are_the_models():
    positions = np.linspace(-4, 4, 9)
    expected = probabilities(ggum, np.array([[1.3, 0, -2, -1.6, -1.2, -0.8, -0.4]]), np.array([5]), positions)
    np.testing.assert_allclose(Design("ggum", 1, 1, discrimination=1.3).chances(positions[None]), expected)


def test_the_recovery_table():
    expected = {
        "quadratic": [[0.996, 0.996, 1, 0.763], [0.999, 0.996, 1, 0.997], [1, 0.947, 1, 0.969]],
        "gaussian": [[0.958, 0.997, 0.999, 0.965], [0.918, 0.995, 0.998, 0.912], [0.918, 0.863, 0.770, 0.873]],
        "ggum": [[0.971, 0.995, 0.998, 0.973], [0.942, 0.992, 0.996, 0.911], [0.943, 0.912, 0.838, 0.904]],
    }
    for model, rows in expected.items():
        found = crosscut.analyze(None, "recovery", model=model).tables["recovery"].set_index("method")
        found = found.loc[["ca", "doubled-ca", "pca"], ["person_r", "item_r", "item_rho", "joint_r"]]
        np.testing.assert_allclose(found, rows, atol=0.01)


def test_ratings_that_are_not_whole_are_refused():
    with pytest.raises(crosscut.CrosscutError, match="whole ratings"):
        analyze(scale("ggum", 0, 50, 4)[0] / 3, "ggum")
