"""What every method in the registry must do. The example supplies the settings."""

from dataclasses import replace

import pandas as pd
import pytest

import crosscut
from crosscut.data.source import Source
from crosscut.engine import Engine
from crosscut.examples.trials import SETTINGS
from crosscut.export.figures import drawn
from crosscut.export.journals import journal_named
from crosscut.export.presenting import presented
from crosscut.methods import METHODS
from crosscut.project import Analysis, Project, load_recipe, save_recipe
from crosscut.report.sheet import Block, Sheet
from crosscut_analysis.work import Cancelled, Progress
from paper import assert_tidy

NOT_RANDOM = {"mca", "pca", "ca", "basic-space", "aldrich-mckelvey", "scaling-comparison", "ggum", "single-peaked"}
UNWEIGHTED = {"ooc", "bmfa"}
pytestmark = pytest.mark.parametrize("method", METHODS)


def run(data, method, progress=None, **changes):
    return Engine().analyze(data, Analysis("one", method, {**SETTINGS[method], **changes}), progress or Progress())


def same_tables(first, second):
    one, other = (
        [table.drop(columns="seconds", errors="ignore") for table in report.tables.values()]
        for report in (first, second)
    )
    return all(map(pd.DataFrame.equals, one, other))


def test_a_saved_recipe_gives_the_same_numbers(method, example, example_file, tmp_path):
    project = Project(Source(file=str(example_file)), analyses=(Analysis("one", method, SETTINGS[method]),))
    save_recipe(project, tmp_path / "study.toml")
    assert load_recipe(tmp_path / "study.toml") == project
    assert same_tables(crosscut.run(tmp_path / "study.toml")["one"], run(example, method))


def test_the_seed_decides_and_threads_do_not(method, example):
    one, many = (run(example, method, Progress(threads)) for threads in (1, 3))
    assert same_tables(one, many)
    assert same_tables(one, run(example, method, seed=5)) == (method in NOT_RANDOM)


def test_the_declared_weight_counts(method, example):
    if not METHODS[method].needs_data:
        assert same_tables(run(example, method), crosscut.analyze(None, method, **SETTINGS[method]))
        return
    if method in UNWEIGHTED:
        with pytest.raises(crosscut.CrosscutError, match="cannot use the weight"):
            run(replace(example, weight="weight"), method)
        return
    weighted = run(example, method, weight="weight")
    assert not same_tables(weighted, run(example, method))
    assert same_tables(weighted, run(replace(example, weight="weight"), method))


def test_it_can_be_cancelled_midway(method, example):
    class Impatient(Progress):
        def report(self, activity, fraction=None):
            if fraction or method in {*NOT_RANDOM, "simulation"}:  # closed forms have no middle
                self.cancel()
            super().report(activity, fraction)

    with pytest.raises(Cancelled):
        run(example, method, Impatient())


def test_every_part_can_be_written(method, example):
    report = run(example, method)
    assert all(isinstance(table, pd.DataFrame) and len(table) for table in report.tables.values())
    for name in report.tables:
        assert len(presented(report, name).rows[0]) >= len(report.tables[name].columns) - 1
    for name, figure in report.figures.items():
        assert report.text.caption(name).endswith(report.text.note)
        with drawn(Sheet([Block(figure)], width_mm=89), journal_named("plos")) as page:
            assert_tidy(page)
    assert "seed 0" in report.text.methods and report.text.bibtex.count("@") == len(report.text.references) > 0


def test_every_setting_explains_itself(method):
    fields = {**METHODS[method].settings.model_fields, **METHODS[method].view.model_fields}
    assert [name for name, field in fields.items() if not (field.title and field.description)] == []
