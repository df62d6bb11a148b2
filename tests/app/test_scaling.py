"""Scaling on generated data, against the methods written out in full."""

import numpy as np
import pandas as pd
import pytest

import crosscut
from crosscut_analysis.scaling.factor_model import diagnostics
from planted import assert_equal_but_for_signs, item_names, planted_survey

ITEMS, DIMS = item_names(6), ["dim1", "dim2"]


@pytest.fixture(scope="module")
def frame():
    return planted_survey(2, 200, 100, items=6)


def scale(frame, method, **settings):
    return crosscut.analyze(frame, method, **{"variables": ITEMS, **settings})


def dense_ca(table):
    shares = table / table.sum()
    rows, columns = shares.sum(1), shares.sum(0)
    left, values, right = np.linalg.svd(
        (shares - np.outer(rows, columns)) / np.sqrt(np.outer(rows, columns)), full_matrices=False
    )
    return values, (left / np.sqrt(rows)[:, None])[:, :2], (right.T / np.sqrt(columns)[:, None])[:, :2]


def two_factors(people, items, seed=0):
    random = np.random.default_rng(seed)
    truth, angles = random.normal(size=(people, 2)), np.linspace(0, np.pi / 2, items)
    latent = truth @ (1.2 * np.array([np.cos(angles), np.sin(angles)])) + random.normal(size=(people, items))
    frame = pd.DataFrame(np.digitize(latent, [-1.5, -0.5, 0.5, 1.5]) + 1.0, columns=item_names(items))
    return frame.mask(random.random(frame.shape) < 0.05), truth


def canonical_correlations(first, second):
    return np.linalg.svd(np.linalg.qr(first - first.mean(0))[0].T @ np.linalg.qr(second - second.mean(0))[0])[1]


def test_mca_is_ca_of_the_weighted_indicator_table(frame):
    report = scale(frame, "mca", weight="w")
    values, rows, columns = dense_ca(pd.get_dummies(frame[ITEMS].astype(str)).to_numpy(float) * frame[["w"]].to_numpy())
    assert report.summary["eigenvalues"] == pytest.approx(values[:24] ** 2)
    assert_equal_but_for_signs(report.tables["rows"][DIMS], rows * values[:2], 1e-9)
    assert_equal_but_for_signs(report.tables["categories"][DIMS], columns * values[:2], 1e-9)


def test_specific_mca_is_cmca_without_a_contrast_and_a_class_of_everyone(frame):
    specific = scale(frame[:200], "mca", rare=0.08)
    contrast = scale(frame, "cmca", target="side == 1", background="side == 2", alpha=0, rare=0.08)
    assert_equal_but_for_signs(specific.tables["rows"][DIMS], contrast.tables["rows"][DIMS][:200], 1e-9)
    assert scale(frame[:200], "mca", rare=0.08, within="side == 1").summary == specific.summary


@pytest.mark.parametrize(
    ("normalization", "powers"), [("row-principal", (1, 0)), ("symmetric", (0.5, 0.5)), ("principal", (1, 1))]
)
def test_ca_of_ratings_starts_at_zero(frame, normalization, powers):
    report = scale(frame, "ca", weight="w", doubled=True, normalization=normalization)
    values, rows, columns = dense_ca(np.hstack([frame[ITEMS] - 1, 5 - frame[ITEMS]]) * frame[["w"]].to_numpy())
    assert_equal_but_for_signs(report.tables["rows"][DIMS], rows * values[:2] ** powers[0], 1e-9)
    assert_equal_but_for_signs(report.tables["variables"][DIMS], columns * values[:2] ** powers[1], 1e-9)
    assert any("code 1 is taken as the strongest disagreement" in notice for notice in report.notices)


def test_ca_of_a_cross_table(example):
    report, frame = crosscut.analyze(example, "ca", variables=["party", "unions"]), example.to_pandas()
    values, rows, columns = dense_ca(pd.crosstab(frame.party, frame.unions).to_numpy(float))
    assert_equal_but_for_signs(report.tables["categories"][DIMS], np.vstack([rows * values[:2], columns]), 1e-9)


def test_pca_and_varimax(frame):
    plain, turned = (scale(frame, "pca", rotation=rotation) for rotation in ("none", "varimax"))
    assert plain.summary["eigenvalues"] == pytest.approx(np.linalg.eigvalsh(frame[ITEMS].corr())[::-1])
    loadings = turned.tables["variables"][DIMS].to_numpy()
    np.testing.assert_allclose(np.corrcoef(frame[ITEMS].T, turned.tables["rows"][DIMS].T)[:6, 6:], loadings, atol=1e-9)
    plane = loadings @ [1, 1j] / np.linalg.norm(loadings, axis=1)
    criteria = [
        np.var(one.real**2) + np.var(one.imag**2) for one in plane * np.exp(1j * np.linspace(0, 1.5, 200))[:, None]
    ]
    assert np.argmax(criteria) == 0


def test_weights_in_basic_space_act_as_copies():
    frame = two_factors(150, 6)[0].assign(w=[1, 3, 2] * 50)
    weighted, copied = (
        scale(frame, "basic-space", weight="w"),
        scale(frame.loc[frame.index.repeat(frame.w)], "basic-space"),
    )
    assert weighted.summary["sse"] * 2 == pytest.approx(copied.summary["sse"], rel=1e-6)


@pytest.mark.parametrize(
    ("method", "settings"), [("basic-space", {}), ("ooc", {}), ("bmfa", {"chains": 2, "draws": 150, "burn_in": 80})]
)
def test_ideal_points_recover_the_truth(method, settings):
    frame, truth = two_factors(400, 20)
    report = scale(frame, method, variables=item_names(20), **settings)
    assert (canonical_correlations(report.tables["rows"][DIMS].to_numpy(), truth) > [0.9, 0.75]).all()
    if method == "bmfa":
        assert np.hypot(*report.tables["variables"][DIMS].to_numpy().T).mean() == pytest.approx(1.2, abs=0.12)


def test_aldrich_mckelvey_undoes_each_persons_use_of_the_scale():
    random, positions = np.random.default_rng(0), np.array([-3, -1, 1, 3]) / np.sqrt(20)
    own, stretch, shift = random.normal(size=(3, 50, 1))
    seen = shift + (3 + stretch) * np.hstack([np.tile(positions, (50, 1)), own])
    report = scale(
        pd.DataFrame(seen, columns=item_names(5)), "aldrich-mckelvey", variables=ITEMS[:4], self_placement="q5"
    )
    assert report.tables["variables"].dim1.tolist() == pytest.approx(positions)
    assert report.tables["rows"].dim1.tolist() == pytest.approx(own[:, 0])


def test_diagnostics_of_an_autoregression():
    noise = np.random.default_rng(0).normal(size=(4, 5000, 1))
    for step in range(1, 5000):
        noise[:, step] += 0.8 * noise[:, step - 1]
    [size], [r_hat] = diagnostics(noise)
    assert size == pytest.approx(20_000 / 9, rel=0.15) and r_hat < 1.01
    assert diagnostics(noise + np.arange(4)[:, None, None])[1] > 1.1


def test_ellipses_are_what_they_are_called(frame):
    for kind, square in (("concentration", 4), ("confidence", 5.991 / 300)):
        report = scale(frame, "pca", view={"groups": kind, "flip": [1]})
        outline = report.figures["map"].panels[0].marks[1]
        assert outline.x**2 / report.summary["eigenvalues"][0] + outline.y**2 / report.summary["eigenvalues"][
            1
        ] == pytest.approx(square)


@pytest.mark.parametrize(
    ("method", "settings", "words", "cured"),
    [
        ("mca", {}, "make up", True),
        ("mca", {"missing": "drop", "where": "q1 < 5"}, "Nobody among these rows gave q1: 5", False),
        ("pca", {"dimensions": 9}, "span only 6", True),
        ("bmfa", {"burn_in": 10, "draws": 20, "dimensions": 4}, "not converged", False),
    ],
)
def test_notices_and_their_cures(frame, method, settings, words, cured):
    gappy = frame.assign(**{name: frame[name].mask(frame.index < 4) for name in ITEMS[1:]})
    [notice] = [notice for notice in scale(gappy, method, **settings).notices if words in notice]
    if cured:
        assert not any(words in one for one in scale(gappy, method, **{**settings, **notice.cures[0].settings}).notices)


@pytest.mark.parametrize("method", ["mca", "pca", "ca", "basic-space", "ooc"])
def test_one_dimension_is_drawn(frame, method, tmp_path):
    report = scale(frame, method, dimensions=1, view={"colour_by": "side"})
    report.figures["map"].save(tmp_path / "map.svg")
    assert "Density" in (tmp_path / "map.svg").read_text("utf-8") and "dim2" not in report.tables["rows"]


def test_compared_methods_are_aligned():
    report = scale(
        two_factors(300, 12)[0], "scaling-comparison", variables=item_names(12), methods=["pca", "basic-space"]
    )
    rows = report.tables["rows"]
    assert min(rows[f"pca_{dim}"].corr(rows[f"basic-space_{dim}"]) for dim in DIMS) == pytest.approx(
        min(report.summary["lowest_correlations"])
    )
    assert min(report.summary["lowest_correlations"]) > 0.95


def test_an_axis_of_who_was_asked_is_pointed_out(example):
    frame = example.to_pandas()[["unions", "climate", "marriage", "obedience"]]
    frame.loc[::2, ["unions", "climate"]] = np.nan
    [cure] = crosscut.analyze(frame, "mca", variables=list(frame)).notices[0].cures
    assert not any(
        notice.warning for notice in crosscut.analyze(frame, "mca", variables=list(frame), **cure.settings).notices
    )
