"""Scaling against the R packages' values."""

import json

import numpy as np
import pandas as pd
import pytest

import crosscut
from planted import assert_equal_but_for_signs


@pytest.fixture
def load(shared):
    def load(name):
        reference = json.loads((shared / "reference" / f"{name}.json").read_text())
        return reference, pd.read_csv(
            shared / "reference" / reference["input"], keep_default_na=False, na_values=["", "NA"]
        )

    return load


def matches(table, prefix, expected, tolerance=1e-6):
    expected = np.array(expected, float)
    actual = table[[f"{prefix}{axis + 1}" for axis in range(expected.shape[1])]][: len(expected)]
    assert_equal_but_for_signs(actual, expected, tolerance * max(1, np.nanmax(np.abs(expected))))


def by_category(table, names):
    return table.set_index(table.variable + "=" + table.category).loc[names]


MCA = ["mca_wg93", "mca_wg93_weighted", "mca_tea_supplementary", "mca_tea_weighted", "specific_mca_taste"]


@pytest.mark.parametrize("name", [*MCA, "specific_mca_taste_weighted", "csa_taste", "csa_taste_weighted"])
def test_mca(load, name):
    reference, frame = load(name)
    settings = {
        "variables": reference["active"],
        "weight": "weight" * reference["weighted"],
        "passive": reference.get("passive", []),
    }
    extra = [
        one for key in ("supplementary", "supplementary_numeric") for one in reference.get(key, {}).get("variables", [])
    ]
    if "class" in reference:
        settings["within"] = "{variable} == '{value}'".format(**reference["class"])
    if "supplementary_rows" in reference:
        settings["supplementary_rows"] = "place > 280"
    report = crosscut.analyze(frame.assign(place=frame.index + 1), "mca", dimensions=4, supplementary=extra, **settings)
    tables, summary = report.tables, report.summary

    assert summary["eigenvalues"] == pytest.approx([one for one in reference["eigenvalues"] if one > 1e-9], abs=1e-6)
    categories = by_category(tables["categories"], reference["categories"])
    total = (
        frame.weight.sum() if reference["source"]["package"] == "FactoMineR" and reference["weighted"] else len(frame)
    )
    to_ours = np.sqrt((len(frame) - 1) / (total - 1))  # FactoMineR takes the weights' sum as the sample size
    for prefix, key in (("dim", "coord"), ("contribution", "contrib"), ("cos2_", "cos2")):
        matches(categories, prefix, reference[f"category_{key}"])
        if f"row_{key}" in reference:
            matches(tables["rows"], prefix, reference[f"row_{key}"])
    matches(categories, "test", np.array(reference["category_vtest"]) * to_ours)
    matches(tables["variables"], "eta2_", reference["eta2"])
    rates = reference.get("modified_rates") or reference["derived"]["benzecri_percent"]
    assert 100 * np.array(summary["benzecri_rates"][: len(rates)]) == pytest.approx(rates, abs=0.006)
    if "derived" in reference:
        assert 100 * np.array(summary["greenacre_rates"][: len(rates)]) == pytest.approx(
            reference["derived"]["greenacre_percent"], abs=1e-5
        )
    if own := reference.get("supplementary"):
        placed = by_category(tables["supplementary"], own["categories"])
        for prefix, values in (
            ("dim", own["coord"]),
            ("cos2_", own["cos2"]),
            ("test", np.array(own["vtest"]) * to_ours),
        ):
            matches(placed, prefix, values)
        matches(tables["supplementary_variables"], "eta2_", own["eta2"])
    if own := reference.get("supplementary_numeric"):
        matches(tables["supplementary_variables"][-1:], "dim", own["correlation"])
    if own := reference.get("supplementary_rows"):
        matches(tables["rows"][280:], "dim", own["coord"])
        matches(tables["rows"][280:], "cos2_", own["cos2"])


def test_subset_and_adjusted_mca(load):
    reference, frame = load("subset_mca_wg93")
    report = crosscut.analyze(frame, "mca", variables=list("ABCD"), passive=["3"], dimensions=4)
    assert report.summary["eigenvalues"] == pytest.approx(reference["eigenvalues"], abs=1e-6)
    matches(by_category(report.tables["categories"], reference["categories"]), "dim", reference["category_coord"])
    matches(report.tables["rows"], "dim", reference["row_coord"])
    reference, _ = load("mca_wg93_adjusted")
    report = crosscut.analyze(frame, "mca", variables=list("ABCD"), dimensions=4)
    assert report.summary["greenacre_rates"][:6] == pytest.approx(reference["share"], abs=1e-6)
    matches(report.tables["categories"], "adjusted", reference["category_principal"])


@pytest.mark.parametrize("name", ["ca_andrich", "ca_author", "ca_eurpar2", "ca_ggum_sim"])
def test_ca(load, name):
    reference, frame = load(name)
    for form in {"undoubled", "doubled"} & set(reference):
        for normalization in ("row_principal", "column_principal", "symmetric"):
            settings = {"doubled": form == "doubled", "normalization": normalization, "dimensions": 3}
            report = crosscut.analyze(frame, "ca", variables=reference["columns"], **settings)
            values = [one**2 for one in reference[form]["singular_values"] if one > 1e-6]
            assert report.summary["eigenvalues"] == pytest.approx(values, abs=1e-6)
            matches(report.tables["rows"], "dim", reference[form][normalization]["rows"])
            matches(report.tables["variables"], "dim", reference[form][normalization]["columns"])


@pytest.mark.parametrize("name", ["pca_ggum_sim", "pca_issues1980", "pca_issues1980_weighted"])
def test_pca(load, name):
    reference, frame = load(name)
    settings = {
        "variables": reference["variables"],
        "weight": "weight" * reference["weighted"],
        "dimensions": len(reference["loadings"][0]),
    }
    for rotation, loadings, rows, tolerance in (
        ("none", "loadings", "row_coord", 1e-6),
        ("varimax", "varimax_loadings", "varimax_scores", 1e-5),
    ):
        report = crosscut.analyze(frame, "pca", rotation=rotation, **settings)
        assert report.summary["eigenvalues"] == pytest.approx(reference["eigenvalues"], abs=1e-6)
        matches(report.tables["variables"], "dim", reference[loadings], tolerance)
        matches(report.tables["rows"], "dim", reference[rows], tolerance)


@pytest.mark.parametrize("name", ["blackbox_issues1980", "blackbox_issues1980_complete"])
def test_basic_space(load, name):
    reference, frame = load(name)
    for dimensions, (sse, solution) in enumerate(zip(reference["sse"], reference["solutions"], strict=True), 1):
        report = crosscut.analyze(
            frame, "basic-space", variables=reference["variables"], dimensions=dimensions, min_answers=8
        )
        assert report.summary["n"] == reference["n_rows"]
        # On complete data ours is the exact optimum, which the package's five sweeps fall just short of.
        assert sse * 0.998 < report.summary["sse"] < sse * 1.0003
        if dimensions < 3:
            matches(report.tables["variables"], "dim", solution["weights"], 0.025)
            assert report.tables["variables"].r2.tolist() == pytest.approx(solution["r2"], abs=0.01)


def test_aldrich_mckelvey(load):
    reference, frame = load("aldmck_lc1980")
    settings = {"variables": reference["stimuli"], "self_placement": frame.columns[0], "left": "Carter"}
    report = crosscut.analyze(frame, "aldrich-mckelvey", **settings)
    assert (report.summary["n"], report.summary["reversed"]) == (reference["n"], reference["n_negative"])
    assert report.summary["fit"] == pytest.approx(reference["fit"], abs=1e-6)
    assert report.tables["variables"].dim1.tolist() == pytest.approx(reference["positions"], abs=1e-6)
    rows = report.tables["rows"]  # the package reports an ideal point of exactly 0 as missing
    for column, key in (("dim1", "ideal_point"), ("slope", "weight"), ("intercept", "intercept")):
        assert rows[column].tolist() == pytest.approx([reference[key][row - 1] or 0 for row in rows.row], abs=1e-6)


def test_optimal_classification(load, shared):
    reference, frame = load("ooc_anes2004")
    assert crosscut.analyze(frame, "ooc", variables=reference["variables"]).summary["apre"] >= 0.50
    one = crosscut.analyze(frame, "ooc", variables=reference["variables"], dimensions=1)
    assert one.summary["apre"] >= reference["one_dimension"]["fit"]["apre_splits"] - 0.01
    reference, frame = load("ooc_bench")
    report = crosscut.analyze(frame, "ooc", variables=list(frame))
    assert report.summary["apre"] >= reference["fit"]["apre_splits"]
    both = report.tables["rows"][["dim1", "dim2"]], pd.read_csv(shared / "reference" / "bench_2000x26_truth.csv")
    first, second = (np.linalg.qr(one - one.mean())[0] for one in both)
    assert np.all(np.linalg.svd(first.T @ second)[1] >= np.array(reference["canonical_correlations_with_truth"]) - 0.01)


@pytest.mark.parametrize(
    ("name", "anchors", "sign", "draws"),
    [("bmfa_perisk", ["courts"], -1, 4000), ("bmfa_personality", ["C2", "E2"], 1, 2000)],
)
def test_factor_model(load, name, anchors, sign, draws):
    reference, frame = load(name)
    settings = {
        "variables": reference["variables"],
        "dimensions": len(anchors),
        "anchors": anchors,
        "chains": 2,
        "burn_in": 300,
    }
    report = crosscut.analyze(frame, "bmfa", draws=draws, **settings)
    ours = report.tables["parameters"].set_index(["variable", "kind", "index"])
    assert len(ours) == len(reference["parameters"])
    for line in reference["parameters"]:
        own = ours.loc[line["variable"], line["kind"].replace("psi", "variance"), line["index"] or 0]
        error = np.hypot(line["mcse"], own.sd / np.sqrt(own.effective_size))
        assert own["mean"] * (sign if line["kind"] == "loading" else 1) == pytest.approx(line["mean"], abs=4 * error), (
            line
        )
        assert own.sd == pytest.approx(line["sd"], rel=0.2)
    matches(report.tables["rows"], "dim", reference["score_mean"], 0.04)
