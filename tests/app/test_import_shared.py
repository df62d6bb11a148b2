"""Real surveys, and the small files that importers get wrong."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import crosscut
from crosscut.data.readers import SUFFIXES, labelled
from crosscut.data.source import Source
from crosscut.words import code_text


def opened(file):
    try:
        return crosscut.read(file)
    except crosscut.CrosscutError as error:
        return error


@pytest.fixture(scope="module")
def files(shared):
    found = [*(shared / "import-cases").iterdir(), *(shared / "data").rglob("*")]
    found = [file.resolve() for file in found if file.suffix.lower() in SUFFIXES]
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(found, pool.map(opened, found), strict=True))


def test_every_data_file_opens(files):
    surveys = {file: data for file, data in files.items() if file.parent.name != "import-cases"}
    assert len(surveys) >= 80
    assert [str(data) for data in surveys.values() if isinstance(data, Exception)] == []


def test_the_import_cases_hold(files, shared):
    for name, expected in json.loads((shared / "import-cases/expected.json").read_text("utf-8")).items():
        data = files[(shared / "import-cases" / name).resolve()]
        assert isinstance(data, Exception) == expected.get("error", False), (name, data)
        if "rows" not in expected:
            continue
        assert len(data) == expected["rows"], name
        assert len(data.variables) == expected.get("columns", len(data.variables)), name
        for column, facts in expected.get("variables", {}).items():
            variable = data[column]
            assert variable.valid == facts.get("valid", variable.valid), (name, column)
            if "mean" in facts:
                assert variable.numbers()[variable.answered()].mean() == pytest.approx(facts["mean"]), (name, column)
            counts = dict(zip(map(code_text, variable.levels), variable.counts.tolist(), strict=True))
            labels = {code_text(code): label for code, label in variable.labels.items()}
            assert facts.get("counts", {}).items() <= counts.items(), (name, column)
            assert facts.get("labels", {}).items() <= labels.items(), (name, column)


def test_a_sas_catalogue_beside_the_data_labels_codes_and_tags(files, shared):
    haven = (shared / "data/formats/haven").resolve()
    assert files[haven / "hadley.sas7bdat"]["gender"].labels == {"f": "Female", "m": "Male"}
    tagged = files[haven / "tagged-na.sas7bdat"]["x"]
    assert (tagged.gaps, tagged.labels) == (("", ".a", ".h", ".z"), {".a": "Apple", ".z": "Zebra"})


def test_every_package_gives_the_same_dates(files, shared):
    for suffix in ("sav", "zsav", "por", "dta", "sas7bdat", "xpt", "csv"):
        data = files[(shared / f"data/formats/pyreadstat/basic/sample.{suffix}").resolve()]
        day, moment = list(data.variables.values())[2:4]
        assert (day.kind, day.texts()[0], moment.texts()[0]) == ("date", "2018-05-06", "2018-05-06T10:10:10"), suffix


def test_our_decoding_gives_the_cells_that_pyreadstat_does(shared, monkeypatch):
    paths = [path for path in (shared / "data").rglob("*") if path.suffix in (".sav", ".dta")]
    ours = [labelled._read(path, Source(file=str(path)), None).data for path in paths]
    monkeypatch.setattr(labelled, "numeric_columns", lambda *_: None)
    for path, data in zip(paths, ours, strict=True):
        for name, theirs in labelled._read(path, Source(file=str(path)), None).data.variables.items():
            assert data[name].levels == theirs.levels and np.array_equal(data[name].cells, theirs.cells), (path, name)
