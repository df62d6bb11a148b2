import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.linalg

import crosscut
from crosscut.engine import Engine
from crosscut.project import load_recipe
from crosscut_analysis.work import Progress
from planted import assert_equal_but_for_signs, auc, item_names, planted_survey

ITEMS = item_names(8)
GROUPS = {"variables": ITEMS, "target": "side == 1", "background": "side == 2"}
DIMS = ["dim1", "dim2"]


@pytest.fixture(scope="module")
def survey():
    frame = planted_survey(1, 300, 200, items=8)
    frame[ITEMS] = frame[ITEMS].mask(np.random.default_rng(0).random((500, 8)) < 0.04)
    return frame


def dense_cmca(frame, alpha, published=False, weighted=False, passive_missing=False):
    """The method written out on the whole indicator table."""
    dummies = pd.get_dummies(frame[ITEMS].fillna(99).astype(int).astype(str))
    table = dummies.to_numpy(float) / len(ITEMS)
    weights = frame.w.to_numpy() if weighted else np.ones(len(frame))
    sides = [(frame.side == side).to_numpy() for side in (1, 2)]
    masses = [np.average(table[rows], 0, weights[rows]) for rows in sides]
    allowed = ~(dummies.columns.str.endswith("99") & passive_missing)
    floor = 1e-12 if published else 0.02 / len(ITEMS)
    scales = [((mass >= floor) & allowed) / np.sqrt(np.maximum(mass, 1e-12)) for mass in masses]
    scales = scales if published else scales[:1] * 2
    target, background = (
        np.cov((table[rows] * scale).T, aweights=weights[rows], ddof=0)
        for rows, scale in zip(sides, scales, strict=True)
    )
    basis = np.eye(len(target)) if published else scipy.linalg.orth(target + background, rcond=1e-10)
    factor = sides[0].sum() / sides[1].sum() if published else 1
    values, vectors = scipy.linalg.eigh(basis.T @ (target - alpha * factor * background) @ basis)
    values, axes = values[:-3:-1], basis @ vectors[:, :-3:-1]
    rows = ((table - (0 if published else masses[0])) * np.where(sides[0][:, None], *scales)) @ axes
    spread = np.sqrt(np.abs(values) if published else np.diag(axes.T @ target @ axes))
    chose = dummies.to_numpy(float)[sides[0]] * weights[sides[0], None]
    return values, rows, axes * spread, chose.T @ rows[sides[0]] / chose.sum(0)[:, None] / spread


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("missing", ["category", "passive", "drop"])
def test_cmca_equals_the_dense_computation(survey, published, weighted, missing):
    settings = {"as_published": published, "weight": "w" * weighted, "missing": missing}
    report = crosscut.analyze(survey, "cmca", **GROUPS, alpha=1.3, **settings)

    used = survey.dropna() if missing == "drop" else survey
    values, rows, loadings, categories = dense_cmca(used, 1.3, published, weighted, missing == "passive")
    assert report.summary["eigenvalues"] == pytest.approx(values)
    assert report.tables["rows"].row.tolist() == (used.index + 1).tolist()
    assert_equal_but_for_signs(report.tables["rows"][DIMS], rows, 1e-9)
    assert_equal_but_for_signs(report.tables["categories"][["loading1", "loading2"]], loadings, 1e-9)
    assert_equal_but_for_signs(report.tables["categories"][DIMS], categories, 1e-9)


def test_cpca_equals_the_dense_computation(survey):
    report = crosscut.analyze(survey, "cpca", **GROUPS, alpha=2, weight="w")

    used = survey.dropna()
    target, background = (used[used.side == side] for side in (1, 2))
    first, second = (np.cov(group[ITEMS].T, aweights=group.w, ddof=0) for group in (target, background))
    sd = np.sqrt(np.diag(first))
    values, vectors = scipy.linalg.eigh((first - 2 * second) / np.outer(sd, sd))
    rows = (used[ITEMS] - np.average(target[ITEMS], 0, target.w)) / sd @ vectors[:, :-3:-1]
    assert report.summary["eigenvalues"] == pytest.approx(values[:-3:-1])
    assert_equal_but_for_signs(report.tables["rows"][DIMS], rows, 1e-9)
    assert any(f"{500 - len(used)} of 500" in notice for notice in report.notices)


def test_published_cpca_contrasts_correlations(survey):
    report = crosscut.analyze(survey, "cpca", **GROUPS, alpha=0.5, as_published=True)
    first, second = (group[ITEMS].corr() for _, group in survey.dropna().groupby("side"))
    assert report.summary["eigenvalues"] == pytest.approx(np.linalg.eigvalsh(first - 0.5 * second)[:-3:-1])


def test_passive_answers_in_cpca_sit_at_their_groups_mean(survey):
    filled = survey.fillna(survey.groupby("side").transform("mean"))
    passive = crosscut.analyze(survey, "cpca", **GROUPS, alpha=1, missing="passive")
    pd.testing.assert_frame_equal(
        passive.tables["rows"], crosscut.analyze(filled, "cpca", **GROUPS, alpha=1).tables["rows"]
    )


@pytest.mark.parametrize(
    ("study", "recipe", "analysis"),
    [
        ("ess_con_ukip", "ess_brexit", "con_ukip"),
        ("ess_lab_ukip", "ess_brexit", "lab_ukip"),
        ("utas_ldp_dpj", "utas_ldp", "ldp_dpj"),
    ],
)
def test_reference_values(shared, study, recipe, analysis):
    project, engine = load_recipe(shared / "recipes" / f"{recipe}.toml"), Engine()
    data = engine.dataset(project, Progress())
    for case in json.loads((shared / "reference" / "contrastive.json").read_text())[study]:
        report = engine.analyze(data, project.analysis(analysis).with_settings(case["settings"]), Progress())

        tolerance = 1e-3 if case["settings"]["alpha"] == "auto" else 1e-6
        for name in ("n_target", "n_background", "passive_categories", "alpha", "eigenvalues"):
            assert report.summary[name] == pytest.approx(case[name], abs=tolerance), (case["settings"], name)
        rows = report.tables["rows"].set_index("row").loc[list(map(int, case["rows"]))]
        assert_equal_but_for_signs(rows[DIMS], list(case["rows"].values()), tolerance)
        for dim, names in case["top_variables"].items():
            assert report.tables["variables"].nlargest(5, dim).variable.tolist() == names
        frame = data.to_pandas()
        named = ["policy54", "policy56"] if recipe == "utas_ldp" else ["imwbcnt", "imueclt", "atcherp"]
        target = report.tables["rows"].query("group == 'target'")
        members = (frame[named].iloc[target.row - 1] == 5).any(axis=1)
        assert [auc(target[dim], members) for dim in DIMS] == pytest.approx(case["subgroup_auc"], abs=1e-3)


def test_the_default_finds_a_planted_subgroup():
    areas = []
    for seed in range(100, 110):
        frame = planted_survey(seed)
        rows = crosscut.analyze(frame, "cmca", **{**GROUPS, "variables": item_names()}).tables["rows"][:400]
        areas.append(max(auc(rows[dim], frame.planted[:400]) for dim in DIMS))
    assert np.median(areas) >= 0.95


def test_held_out_variances_come_from_unseen_rows():
    """With alike groups the fitted axes show a large contrast, and new rows none."""
    frame = planted_survey(3, 120, 2, gap=0)[:120].assign(side=[1, 2] * 60)
    report = crosscut.analyze(frame, "cmca", **{**GROUPS, "variables": item_names()})
    assert sum(report.summary["target_variance"]) > 3 * sum(report.summary["background_variance"])
    assert report.summary["held_out_ratio"] < 1.5


def test_held_out_passes_over_maps_that_have_collapsed(example_recipe):
    report = next(iter(crosscut.run(example_recipe).values()))
    curve = report.tables["held_out"]
    assert curve["flat"][curve.ratio.idxmax()]
    assert report.summary["held_out_ratio"] == curve.ratio[~curve["flat"]].max()
    assert min(report.summary["target_variance"]) > 0.02


def test_notices(survey):
    small = crosscut.analyze(survey[:330], "cmca", **GROUPS, alpha="auto", rare=0.05)
    assert [
        start
        for start in ("The background is small: 30", "α only ran up")
        if any(one.startswith(start) for one in small.notices)
    ] == [
        "The background is small: 30",
        "α only ran up",
    ]
    assert any(f"{small.summary['passive_categories']} categories are passive" in one for one in small.notices)
    assert not crosscut.analyze(survey, "cmca", **GROUPS, alpha=1000, rare=0).notices


def test_rows_without_a_weight_are_counted(survey):
    report = crosscut.analyze(survey.assign(w=[0, np.nan, *survey.w[2:]]), "cmca", **GROUPS, weight="w", alpha=1)
    assert report.summary["n_target"] == 298
    assert any("zero weight (w): 2 rows" in notice for notice in report.notices)
    assert report.tables["sample"].rows.sum() == 500


def test_flips_and_axes_reach_figure_and_table_alike(survey):
    plain = crosscut.analyze(survey, "cmca", **GROUPS, alpha=1, dimensions=3)
    turned = crosscut.analyze(survey, "cmca", **GROUPS, alpha=1, dimensions=3, view={"x": 3, "y": 1, "flip": [3]})
    target = turned.tables["rows"][:300]
    assert target.dim3.tolist() == pytest.approx((-plain.tables["rows"].dim3[:300]).tolist())
    points = turned.figures["map"].panels[0].marks[0]
    assert (points.x.tolist(), points.y.tolist()) == (target.dim3.tolist(), target.dim1.tolist())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"target": "side == 9"}, "leaves the target empty. Choose from .* 1 or 2"),
        ({"background": "side >= 1"}, "overlap: 300 respondents"),
        ({"variables": [*ITEMS, "same"]}, "same is constant .* Remove it"),
        ({"variables": ["q1", "Q2"]}, "no variable “Q2”. Did you mean “q2”"),
        ({"variables": ["q1", "q2", "q1"]}, "q1 is listed twice"),
        ({"variables": ["q1", "w"]}, "w has 500 different answers"),
        ({"target": "sied == 1"}, "Target: .* Did you mean “side”"),
        ({"alhpa": 1}, "no setting “alhpa”. Did you mean “alpha”"),
        ({"alpha": -1}, "“alpha” cannot be -1.* greater than or equal to 0"),
        ({"missing": "impute"}, "'category', 'passive' or 'drop'"),
        ({"weight": "negative"}, "negative .* first in row 1 "),
        ({"where": "q1 == 1 and q2 == 1 and q3 == 1"}, "too few|at least 10|empty|constant"),
        ({"variables": ["q1", "q2"], "dimensions": 20}, "span only"),
        ({"as_published": True, "rare": 0.1}, "no passive rare answers"),
        ({"view": {"y": 3}}, "Axis 3 cannot be shown"),
    ],
)
def test_bad_input_names_cause_and_cure(survey, change, words):
    with pytest.raises(crosscut.CrosscutError, match=words):
        crosscut.analyze(survey.assign(same=1, negative=-survey.w), "cmca", **{**GROUPS, **change})


def test_cpca_refuses_unordered_answers(example):
    with pytest.raises(crosscut.CrosscutError, match=r"nominal.*region") as refusal:
        crosscut.analyze(example, "cpca", variables=["age", "region"], target="party == 1", background="party == 2")
    assert refusal.value.cures[0].steps == ({"kind": "kind", "variables": ["region"], "to": "ordinal"},)


def test_a_fit_is_reused_until_something_it_reads_changes(example_recipe, monkeypatch):
    from crosscut.data.steps import Compute, Recode
    from crosscut_analysis.contrastive import Groups

    counted, contrast = [], Groups.contrast
    monkeypatch.setattr(Groups, "contrast", lambda *arguments: counted.append(1) or contrast(*arguments))
    project, engine = load_recipe(example_recipe), Engine()
    first = project.analyses[0].with_settings({"alpha": 1})
    project = replace(project, analyses=(first,))
    for unchanged in (
        project,
        project.with_analysis(first.with_settings({"alpha": 5}).with_view({"colour_by": "age"})),
        project.with_steps(Compute(name="old", expression="age > 60")),
    ):
        engine.run(unchanged, Progress())
    assert len(counted) == 1
    engine.run(project.with_steps(Recode(variables=("party",), map={"3": 2})), Progress())
    engine.run(project.with_steps(Compute(name="weight", expression="age")), Progress())
    assert len(counted) == 3
