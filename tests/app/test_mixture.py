import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln, logsumexp

import crosscut
from crosscut_analysis.mixture import Mixture, adjusted_rand, normalised_mutual_information, respondent_counts
from crosscut_analysis.mixture.search import best_of_starts
from crosscut_analysis.work import Progress
from planted import latent_classes, regions


def mixture(frame, **settings):
    return crosscut.analyze(frame, "mixture", **{"variables": list(frame.filter(regex=r"^q\d")), **settings})


def shares_of(report):
    return report.tables["profiles"].pivot_table("share", "cluster", ["variable", "category"], sort=False)


def test_the_fit_is_a_fixed_point_of_weighted_em_with_gaps():
    frame = latent_classes(0, 600, 3).assign(w=np.random.default_rng(0).lognormal(0, 0.5, 600))
    frame["q1"] = frame.q1.mask(frame.index % 5 == 0)
    report = mixture(frame, clusters=3, weight="w")
    shares, weights = shares_of(report), frame.w.to_numpy() / frame.w.mean()
    counts = np.column_stack([frame[variable] == int(answer) for variable, answer in shares.columns]).astype(float)
    joint = counts @ np.log(shares.to_numpy()).T + np.log(report.summary["shares"])
    posterior = np.exp(joint - logsumexp(joint, axis=1, keepdims=True))

    assert report.summary["log_likelihood"] == pytest.approx(weights @ logsumexp(joint, axis=1))
    np.testing.assert_allclose(report.tables["memberships"].filter(like="membership"), posterior, atol=1e-9)
    expected = (posterior.T * weights) @ counts[:, :4]
    np.testing.assert_allclose(shares["q1"], expected / expected.sum(axis=1, keepdims=True), atol=1e-3)
    assert report.summary["parameters"] == 3 * 10 * 3 + 2
    entropy = -weights @ (posterior * np.log(posterior)).sum(axis=1)
    assert report.summary["icl"] == pytest.approx(
        -2 * report.summary["log_likelihood"] + 92 * np.log(600) + 2 * entropy
    )


def test_the_message_length_follows_its_formula():
    report = mixture(latent_classes(1, 800, 3))
    mixing, each = np.array(report.summary["shares"]), 30
    length = each / 2 * np.log(800 * mixing / 12).sum() + 1.5 * np.log(800 / 12) + 1.5 * (each + 1)
    lengths = report.tables["criteria"].set_index("clusters").message_length
    assert lengths.idxmin() == 3 and lengths[3] == pytest.approx(length - report.summary["log_likelihood"])
    supported = report.tables["memberships"].filter(like="membership").sum() - each / 2
    assert mixing == pytest.approx((supported / supported.sum()).to_numpy(), abs=1e-3)


def test_the_dirichlet_multinomial_is_at_its_maximum():
    frame = regions(0, units=40, people=50, concentration=30)
    report = mixture(frame, unit="region", clusters=2)
    shares = shares_of(report)
    counts = pd.concat([pd.crosstab(frame.region, frame[name]) for name in shares.columns.levels[0]], axis=1).to_numpy()

    def likelihood(concentration):
        parts = concentration * shares.to_numpy()[:, None]
        joint = (gammaln(counts + parts) - gammaln(parts)).sum(-1) + 8 * (
            gammaln(concentration) - gammaln(concentration + 50)
        )
        return logsumexp(joint.T + np.log(report.summary["shares"]), axis=1).sum()

    fitted = report.summary["concentration"]
    assert report.summary["log_likelihood"] == pytest.approx(likelihood(fitted))
    assert likelihood(fitted) > max(likelihood(fitted * 1.03), likelihood(fitted / 1.03))
    assert fitted == pytest.approx(30, rel=0.35)


@pytest.mark.parametrize("seed", range(3))
def test_the_default_finds_the_true_number(seed):
    assert mixture(latent_classes(seed, 1500, 2 + seed)).summary["clusters"] == 2 + seed
    for concentration in (None, 60):
        frame = regions(seed, units=90, concentration=concentration)
        assert mixture(frame, unit="region", max_clusters=4).summary["clusters"] == 2
    assert mixture(frame, unit="region", as_published=True).summary["clusters"] > 2


def test_a_large_sample_is_finished_on_everyone():
    report = mixture(latent_classes(0, 30_000, 3), max_clusters=4)
    assert report.summary["clusters"] == 3
    sizes = report.tables["memberships"].filter(like="membership").mean()
    assert sizes.tolist() == pytest.approx(report.summary["shares"], abs=1e-3)


@pytest.mark.parametrize("settings", [{}, {"clusters": 5}, {"unit": "region", "max_clusters": 3}])
def test_the_order_of_the_rows_does_not_matter(settings):
    frame = regions(0, units=30, people=30).assign(w=np.random.default_rng(0).random(900))
    shuffled = frame.sample(frac=1, random_state=1)
    first, second = (mixture(one, weight="w", **settings) for one in (frame, shuffled))
    pd.testing.assert_frame_equal(first.tables["profiles"], second.tables["profiles"], atol=1e-6)


def test_a_table_of_counts_equals_its_respondents():
    frame = regions(2, units=30, people=99)
    table = pd.concat(
        [pd.crosstab(frame.region, frame[f"q{item}"]).add_prefix(f"q{item}_") for item in range(1, 9)], axis=1
    )
    given, pooled = mixture(table, counts=True, clusters=2), mixture(frame, unit="region", clusters=2)
    assert given.summary["log_likelihood"] == pytest.approx(pooled.summary["log_likelihood"])


def test_weights_are_rescaled_inside_each_unit():
    frame = regions(0, units=20, people=30)
    weighted = mixture(frame.assign(w=frame.region + 1), unit="region", weight="w", clusters=2)
    assert weighted.summary["log_likelihood"] == pytest.approx(
        mixture(frame, unit="region", clusters=2).summary["log_likelihood"]
    )


def test_a_failed_start_costs_the_others_nothing():
    class Unlucky(Mixture):
        def random_starts(self, starts, components, random):
            roots = super().random_starts(starts, components, random)
            roots[: starts // 4] = np.nan
            return roots

    counts = respondent_counts(
        list(latent_classes(0, 400, 2).filter(like="q").to_numpy().T - 1), [4] * 10, np.ones(400)
    )
    fits = [best_of_starts(kind(counts), 2, 4, 0, Progress()) for kind in (Mixture, Unlucky)]
    assert fits[1].log_likelihood == pytest.approx(fits[0].log_likelihood) and fits[1].agreeing == 3


def test_notices():
    assert any("largest number" in one for one in mixture(latent_classes(0, 900, 4), max_clusters=2).notices)
    notices = " ".join(mixture(regions(0, units=6, people=10), unit="region").notices)
    assert "only 6 units" in notices and "fewer than 20 respondents" in notices


def test_agreement_indices():
    # The counts of the slides' own transition table.
    assert adjusted_rand(np.array([[89.0, 25], [4, 122]])) == pytest.approx(0.573, abs=1e-3)
    assert normalised_mutual_information(np.array([[5.0, 5], [5, 5]])) == pytest.approx(0)
    assert normalised_mutual_information(np.array([[2.0, 0, 0], [0, 1, 1], [0, 0, 0]])) == pytest.approx(0.8)


def test_a_comparison_finds_the_regions_that_moved():
    before, after = np.arange(40) < 16, np.arange(40) < 26  # the larger cluster becomes the smaller
    rounds = pd.concat(
        [regions(5, types=types, wave=wave).assign(wave=wave) for wave, types in enumerate((before, after))]
    )
    settings = {
        "variables": list(rounds.filter(like="q")),
        "first": "wave == 0",
        "second": "wave == 1",
        "max_clusters": 3,
    }
    report = crosscut.analyze(rounds, "mixture-comparison", unit="region", **settings)
    moved = report.tables["moves"].query("moved")
    assert sorted(moved.unit) == list(range(16, 26)) and (moved.probability_moved > 0.9).all()
    assert report.tables["transitions"].iloc[:, 1:].to_numpy().tolist() == [[14, 10], [0, 16]]
    assert report.tables["stability"].set_index("rule").adjusted_rand["bic"] == report.summary["adjusted_rand"]
    with pytest.raises(crosscut.CrosscutError, match="no units in common"):
        crosscut.analyze(rounds, "mixture-comparison", **settings)


@pytest.mark.parametrize("name", ["carcinoma", "gss82", "election"])
def test_polca(shared, name):
    frame = pd.read_csv(shared / "reference" / f"{name}.csv").iloc[:, :12]
    for case in json.loads((shared / "reference" / "latent_classes.json").read_text())[name]:
        summary = mixture(frame, variables=list(frame), clusters=case["clusters"], starts=50).summary
        assert summary["log_likelihood"] >= case["log_likelihood"] - 0.01
        assert (summary["n"], summary["parameters"]) == (case["rows"], case["parameters"])
        assert summary["bic"] == pytest.approx(case["bic"], abs=0.03)


def test_the_regions_recipe(shared):
    reports = crosscut.run(shared / "recipes" / "regions.toml")
    assert len(reports["governorates"].tables["memberships"]) == 142
    assert any("zero weight (wt): 1 row" in notice for notice in reports["respondents"].notices)
