import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import crosscut
from crosscut.cli import main
from crosscut.data.dataset import Dataset
from crosscut.data.variable import Variable
from crosscut.data.writers import DATA_FORMATS, write_survey
from crosscut_analysis.work import Progress

WORDS = ["Sí", "Não sei", "日本語", "=1+1", "<b>50% & more_</b>", 'say "so", twice', "$10,000 to $20,000"]


def random_survey(seed, rows=60):
    random, variables = np.random.default_rng(seed), []
    for number in range(12):
        answers = random.choice([-2.0, 0, 1, 2, 3, 5, 10, 250, 70_000], random.integers(2, 6), replace=False).tolist()
        codes = random.choice([-9.0, 4, 7, 77, 88, 99], random.integers(6), replace=False).tolist()
        tags = random.choice([".a", ".d", ".z"], random.integers(3), replace=False).tolist() if number % 3 == 0 else []
        levels = [*answers, *codes, *tags, ""]
        labels = {
            code: f"{random.choice(WORDS)} {code}"
            for code in levels[:-1]
            if random.random() < 0.7 or code not in answers
        }
        about = {"label": str(random.choice(WORDS)), "labels": labels, "missing": frozenset(codes), "kind": "nominal"}
        variables.append(Variable.of_levels(f"v{number}", np.arange(rows) % len(levels), levels, False, **about))
    cells = random.integers(len(WORDS), size=rows)
    variables.append(Variable.of_levels("words", cells, WORDS, True, kind="nominal"))
    variables.append(Variable.of_numbers("fraction", random.normal(size=rows)))
    variables.append(Variable.of_levels("day", cells % 3, ["1969-07-20", "2024-02-29", ""], True, kind="date"))
    return Dataset.of(variables)


def reasons(variable):
    return [None if variable.is_answer[cell] else variable.label_of(variable.level(cell)) for cell in variable.cells]


@pytest.mark.parametrize("form", DATA_FORMATS)
@pytest.mark.parametrize("seed", range(3))
def test_write_then_read(tmp_path, form, seed):
    data = random_survey(seed)
    write_survey(data, tmp_path / f"out.{form}", Progress())
    back = crosscut.read(tmp_path / f"out.{form}")

    expected = data.to_pandas()
    if form == "csv":
        expected["words"] = expected.words.replace("=1+1", "'=1+1")
    pd.testing.assert_frame_equal(back.to_pandas(), expected, rtol=1e-14)
    for variable in data.variables.values() if form in ("sav", "dta") else ():
        other = back[variable.name]
        assert other.label == variable.label
        assert list(map(other.label_of, variable.answers)) == list(map(variable.label_of, variable.answers))
        assert reasons(other) == reasons(variable)


def test_spss_keeps_the_missing_codes_themselves(example, tmp_path):
    assert write_survey(example, tmp_path / "out.sav", Progress()) == []
    frame, about = pyreadstat.read_sav(tmp_path / "out.sav", user_missing=True)
    assert {77, 88} <= set(frame.party) and [span["lo"] for span in about.missing_ranges["party"]] == [77, 88]


@pytest.mark.parametrize("form", ["sav", "dta"])
def test_names_that_the_format_forbids_are_changed_and_reported(tmp_path, form):
    names = ["How old are you?", "How old are you!", "1st", "with", "age", "AGE", "é" * 70]
    data = Dataset.of(Variable.of_numbers(name, np.array([number, 1.5])) for number, name in enumerate(names))
    [notice] = write_survey(data, tmp_path / f"out.{form}", Progress())
    back = list(crosscut.read(tmp_path / f"out.{form}").variables.values())
    assert [(one.title, one.numbers()[0]) for one in back] == [(name, number) for number, name in enumerate(names)]
    assert notice.startswith("Renamed")


def test_a_workbook_holds_no_formula(tmp_path):
    data = Dataset.of([Variable.of_levels("=name", np.arange(2), ["=1+1", "{=SUM(1)}"], True, label="=2+2")])
    write_survey(data, tmp_path / "out.xlsx", Progress())
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheets = b"".join(book.read(name) for name in book.namelist() if "worksheets" in name)
    assert b"=1+1" in sheets and b"<f" not in sheets


def test_convert_writes_recoded_data_and_spares_the_source(example_recipe, example_file, tmp_path, capsys):
    assert main(["convert", str(example_recipe), str(tmp_path / "out.dta")]) == 0
    assert pd.read_stata(tmp_path / "out.dta", convert_categoricals=False).left_right.max() == 5
    assert main(["convert", str(example_recipe), str(example_file)]) == 2
    assert "never overwritten" in capsys.readouterr().err


def test_real_surveys_survive_conversion(shared, tmp_path):
    for name, out in (("ESS9GB.dta", "ess.sav"), ("greenland1989/DATASÆT.sav", "greenland.dta")):
        source = shared / "data" / "surveys" / name
        crosscut.convert(source, tmp_path / out)
        pd.testing.assert_frame_equal(crosscut.read(tmp_path / out).to_pandas(), crosscut.read(source).to_pandas())


def test_stata_takes_a_column_that_begins_with_many_missing_answers(tmp_path):
    frame = pd.DataFrame({"x": [9.0] * 150 + [1.0, 2.0, None]})
    pyreadstat.write_sav(frame, tmp_path / "in.sav", missing_ranges={"x": [9]})
    crosscut.convert(tmp_path / "in.sav", tmp_path / "out.dta")
    back = crosscut.read(tmp_path / "out.dta")["x"]
    assert dict(zip(back.levels, back.counts, strict=True)) == {1: 1, 2: 1, "": 1, ".a": 150}
