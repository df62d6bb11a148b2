import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

import crosscut
from crosscut.data.frames import from_frame
from crosscut.data.kinds import with_kind
from crosscut.data.readers import limits, read_survey, zipped
from crosscut.data.source import Source
from crosscut.data.variable import Variable
from crosscut_analysis.work import Progress


def cells(data):
    return {name: [one.level(cell) for cell in one.cells] for name, one in data.variables.items()}


def read(path, **choices):
    """The data, after checking that the reported choices read them again."""
    reading = read_survey(Source(file=str(path), **choices), Progress())
    assert cells(read_survey(Source(file=str(path), **reading.choices), Progress()).data) == cells(reading.data)
    return reading.data


@pytest.fixture
def csv(tmp_path):
    def written(text, **choices):
        (tmp_path / "survey.csv").write_text(text, "utf-8")
        return read(tmp_path / "survey.csv", **choices)

    return written


@pytest.mark.parametrize(
    "spelt", ["2024-02-13", "13/02/2024", "2/13/24", "13.02.2024", "13-Feb-24", "February 13, 2024", "13FEB2024"]
)
def test_dates_in_usual_spellings(csv, spelt):
    day = csv(f"id;day\n1;{spelt}\n2;\n")["day"]
    assert (day.kind, day.texts().tolist()) == ("date", ["2024-02-13", None])


def test_times_keep_their_hour(csv):
    data = csv("a;b\n2/13/2024 12:05 AM;2024-02-13T15:00:00+02:00\n")
    assert cells(data) == {"a": ["2024-02-13T00:05:00"], "b": ["2024-02-13T13:00:00"]}


@pytest.mark.parametrize(
    ("cell", "meanings"),
    [("01/02/2024", ["2024-02-01", "2024-01-02"]), ("1.234", [1.234, 1234]), ("1,234", [1234, 1.234])],
)
def test_an_ambiguous_cell_is_asked_about(csv, cell, meanings):
    with pytest.raises(crosscut.CrosscutError, match=f"“{cell}” in x") as caught:
        csv(f"id;x\n1;{cell}\n")
    assert [cells(csv(f"id;x\n1;{cell}\n", **cure.settings))["x"][0] for cure in caught.value.cures] == meanings


def test_other_cells_settle_a_doubt(csv):
    data = csv("a;b;c;d\n1.234;0,5;01/02/2024;02/13/2024\n")
    assert cells(data) == {"a": [1234], "b": [0.5], "c": ["2024-01-02"], "d": ["2024-02-13"]}


def test_a_list_of_ticked_answers_is_no_decimal(csv):
    assert cells(csv('id,q\n1,"1,3"\n2,2\n'))["q"] == ["1,3", "2"]


def test_qualtrics_questions_become_labels(csv):
    data = csv('Q1,Q2\nAge?,Town?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n30,Hull\n')
    assert (cells(data), data["Q1"].label) == ({"Q1": [30], "Q2": ["Hull"]}, "Age?")


def test_surveymonkey_parts_join_their_question(csv):
    data = csv("Respondent ID,Which pets?,,Age\n,Cat,Dog,Response\n7,Cat,,30\n8,,Dog,40\n")
    labels = {name: one.label for name, one in data.variables.items()}
    assert labels == {"Respondent ID": "", "q1_1": "Which pets? – Cat", "q1_2": "Which pets? – Dog", "Age": ""}
    assert cells(data)["Age"] == [30, 40]


def test_text_scales_are_put_in_order(csv):
    text = "a,b\nStrongly agree,Agree\nNeutral,Disagree\nstrongly disagree,Don't know\n"
    data = csv(text)
    assert cells(data) == {"a": [5, 3, 1], "b": [4, 2, 99]}
    assert (data["b"].kind, data["b"].missing, data["b"].labels[4]) == ("ordinal", {99}, "Agree")
    assert csv(text, text_scales=False)["a"].holds_text


@pytest.mark.parametrize(("text", "cause"), [('a,b\n1,"x\n2,y\n', "Row 2 cannot"), ("a,b\n1,2\n3,4,5\n", "Row 3 has")])
def test_broken_rows_are_named(csv, text, cause):
    with pytest.raises(crosscut.CrosscutError, match=cause):
        csv(text)


def test_chunks_join_up(csv, monkeypatch):
    monkeypatch.setattr("crosscut.data.readers.table._CELLS_AT_ONCE", 1)
    numbers = np.random.default_rng(0).integers(0, 900, 1000).tolist()
    assert cells(csv("x\n" + "\n".join(map(str, numbers))))["x"] == numbers


def test_stata_tags_long_texts_and_dates(tmp_path):
    frame = pd.DataFrame({"x": [1, "a", np.nan, 2], "day": [date(2020, 3, 1)] * 4})
    about = {"missing_user_values": {"x": ["a"]}, "variable_value_labels": {"x": {1: "Sí", "a": "Refusé"}}}
    pyreadstat.write_dta(frame, tmp_path / "a.dta", **about)
    data = read(tmp_path / "a.dta")
    assert cells(data) == {"x": [1, ".a", "", 2], "day": ["2020-03-01"] * 4}
    assert data["x"].labels == {1: "Sí", ".a": "Refusé"}
    texts = {"essay": ["é日本"], "plain": ["é日本"]}
    pd.DataFrame(texts).to_stata(tmp_path / "b.dta", version=118, convert_strl=["essay"], write_index=False)
    assert cells(crosscut.read(tmp_path / "b.dta")) == texts


@pytest.mark.parametrize(("suffix", "write"), [("por", pyreadstat.write_por), ("xpt", pyreadstat.write_xport)])
def test_portable_formats_in_a_zip(tmp_path, suffix, write):
    write(pd.DataFrame({"X": [1.0, np.nan, 2.5]}), tmp_path / "inner", column_labels=["Trust"])
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("readme.txt", "About the survey")
        archive.write(tmp_path / "inner", f"wave/data.{suffix}")
    data = read(tmp_path / "all.zip")
    assert (cells(data), data["X"].label) == ({"X": [1, "", 2.5]}, "Trust")


def test_the_largest_sheet_is_read_unless_another_is_named(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        book.add_worksheet("Notes").write_column(0, 0, ["note", "hello"])
        sheet = book.add_worksheet("Answers")
        sheet.write_column(1, 1, ["x", 1.234, 2])
        sheet.write_column(1, 2, ["day", 45292, 45293], book.add_format({"num_format": "dd/mm/yyyy"}))
    assert cells(read(tmp_path / "book.xlsx")) == {"x": [1.234, 2], "day": ["2024-01-01", "2024-01-02"]}
    assert cells(crosscut.read(tmp_path / "book.xlsx", sheet=1)) == {"note": ["hello"]}


@pytest.mark.parametrize("suffix", ["sav", "dta", "por", "sas7bdat", "xpt", "xlsx", "zip"])
def test_a_damaged_file_is_refused(tmp_path, suffix):
    (tmp_path / f"bad.{suffix}").write_bytes(np.random.default_rng(0).bytes(3000))
    with pytest.raises(crosscut.CrosscutError, match=f"bad.{suffix}"):
        crosscut.read(tmp_path / f"bad.{suffix}")


def test_limits(csv, tmp_path, monkeypatch):
    with pytest.raises(crosscut.CrosscutError, match="50,000 variables"):
        csv("x," * 50_001 + "\n1\n", header_row=1)
    monkeypatch.setattr(limits, "MOST_ROWS", 2)
    with pytest.raises(crosscut.CrosscutError, match="2 rows"):
        csv("x\n1\n2\n3\n")
    monkeypatch.setattr(zipped, "MOST_UNPACKED", 5)
    with zipfile.ZipFile(tmp_path / "big.zip", "w") as archive:
        archive.writestr("a.csv", "x\n1\n2\n")
    with pytest.raises(crosscut.CrosscutError, match="unpacks to"):
        crosscut.read(tmp_path / "big.zip")


def test_chosen_variables_keep_the_weight(csv):
    assert list(csv("a,b,w\n1,2,3\n", variables=["b"], weight="w").variables) == ["b", "w"]


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        ("Very suitable|Suitable|Somewhat suitable|Not suitable at all|Don't know|Refused", "ordinal"),
        ("Agree|Disagree|Don't know", "nominal"),
        ("A good idea|A bad idea|Depends", "nominal"),
        ("Urban|Rural|Camp", "nominal"),
    ],
)
def test_kinds(labels, kind):
    named = {float(code): text for code, text in enumerate(labels.split("|"), 1)}
    assert with_kind(Variable.of_numbers("x", np.array(list(named)), labels=named)).kind == kind


def test_a_frames_dates_are_iso_text():
    assert cells(from_frame(pd.DataFrame({"day": pd.to_datetime(["2024-01-02", None])}))) == {"day": ["2024-01-02", ""]}


def test_a_stata_file_that_is_cut_among_its_labels_is_refused(tmp_path):
    pyreadstat.write_dta(pd.DataFrame({"x": [1, 2]}), tmp_path / "a.dta", variable_value_labels={"x": {1: "Yes"}})
    (tmp_path / "a.dta").write_bytes((tmp_path / "a.dta").read_bytes()[:-45])
    with pytest.raises(crosscut.CrosscutError, match="cut short"):
        crosscut.read(tmp_path / "a.dta")


def test_totals_letter_case_and_wide_digits_read_as_in_a_clean_file(csv):
    data = csv("party,age\nLabour,30\nLABOUR,４１\nLabour,52\nGreen,23\nTotal,146\n")
    assert cells(data) == {"party": ["Labour"] * 3 + ["Green"], "age": [30, 41, 52, 23]}
    assert "row 6, which holds totals" in data.notices[0] and "letter case" in data.notices[1]


@pytest.mark.parametrize("compressed", [False, True])
def test_spss_numbers_between_texts_are_decoded_exactly(tmp_path, compressed):
    random = np.random.default_rng(0)
    odd = [np.nan, 0, -100, -99, 151, 152, 0.5, 1e300, np.frombuffer(bytes([253] * 7 + [1]))[0]]
    frame = pd.DataFrame({f"x{number}": random.choice(odd[: number + 2], 200) for number in range(8)})
    frame.insert(2, "essay", random.choice(["a", "é" * 200, "b" * 9], 200))
    pyreadstat.write_sav(frame, tmp_path / "a.sav", row_compress=compressed, note="A note", column_labels={"x1": "Odd"})
    pd.testing.assert_frame_equal(crosscut.read(tmp_path / "a.sav").to_pandas(), frame, check_exact=True)
