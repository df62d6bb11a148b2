"""The written files themselves are measured."""

import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import docx
import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from PIL import Image
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

import crosscut
from crosscut.examples.trials import SETTINGS
from crosscut.export.figures import drawn, save_sheet
from crosscut.export.journals import journal_named
from crosscut.export.tables import for_clipboard
from crosscut.project.composition import Composition
from crosscut.report.sheet import Block, Sheet
from paper import assert_tidy

AWKWARD = ["=1+1", "$10,000 to $20,000", "<b>50% & more_</b>", "#1 {a}^b~\\c"]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def report(example):
    return crosscut.analyze(example, "cmca", **SETTINGS["cmca"])


def labelled(example, answers):
    frame = example.to_pandas().assign(odd=np.resize(answers, len(example)))
    settings = {**SETTINGS["cmca"], "variables": ["unions", "odd"], "alpha": 1}
    return crosscut.analyze(frame, "cmca", **settings, view={"colour_by": "odd"})


@pytest.fixture(scope="module")
def awkward(example):
    return labelled(example, AWKWARD)


def size_mm(path):
    if path.suffix == ".pdf":
        return np.array(PdfReader(path).pages[0].mediabox[2:], float) / 72 * 25.4
    if path.suffix == ".svg":
        root = ElementTree.parse(path).getroot()
        return np.array([root.get(side).removesuffix("pt") for side in ("width", "height")], float) / 72 * 25.4
    if path.suffix == ".eps":
        return (
            np.array(re.search(r"HiResBoundingBox: (.*)", path.read_text("latin-1"))[1].split()[2:], float) / 72 * 25.4
        )
    with Image.open(path) as image:
        return np.divide(image.size, np.array(image.info["dpi"], float)) * 25.4


@pytest.mark.parametrize("form", ["pdf", "svg", "eps", "png", "tiff"])
def test_each_format_has_the_exact_size(report, tmp_path, form):
    sheet = Sheet([Block(report.figures["map"])], width_mm=88.3, height_mm=101.7)
    assert save_sheet(sheet, tmp_path / f"map.{form}", journal_named(""), 300) == []
    assert size_mm(tmp_path / f"map.{form}") == pytest.approx([88.3, 101.7], abs=0.1)


@pytest.mark.parametrize(
    ("journal", "width", "dpi"), [("plos", 140, 600), ("elsevier", 140, 1000), ("cambridge", 140, 600)]
)
def test_a_tiff_is_what_the_journal_asks(report, tmp_path, journal, width, dpi):
    report.figures["map"].save(tmp_path / "map.tif", journal=journal)
    with Image.open(tmp_path / "map.tif") as image:
        assert (image.mode, image.info["compression"], image.info["dpi"]) == ("RGB", "tiff_lzw", (dpi, dpi))
    assert size_mm(tmp_path / "map.tif")[0] == pytest.approx(width, abs=0.1)


@pytest.mark.parametrize(("journal", "least", "most"), [("nature", 5, 7), ("elsevier", 7, 7), ("cambridge", 6.5, 10)])
def test_a_pdf_has_real_embedded_text_of_the_journals_size(report, tmp_path, journal, least, most):
    report.figures["loadings"].save(tmp_path / "a.pdf", journal=journal)
    page, sizes = PdfReader(tmp_path / "a.pdf").pages[0], set()
    assert "Most influential" in page.extract_text(
        visitor_text=lambda text, *rest: text.strip() and sizes.add(rest[-1])
    )
    assert least <= min(sizes) <= max(sizes) <= most
    for font in (one.get_object() for one in page["/Resources"]["/Font"].values()):
        assert font["/Subtype"] == "/Type0" and "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_a_file_that_breaks_a_journals_rules_is_reported(report, tmp_path):
    problems = save_sheet(
        Sheet([Block(report.figures["map"])], width_mm=200), tmp_path / "a.png", journal_named("plos"), 100
    )
    assert [word in problem for word, problem in zip(("not PNG", "100 dpi", "mm wide"), problems, strict=True)] == [
        True
    ] * 3
    assert journal_named("plos", {"plos": {"widest_mm": 200}}).width_near(200) == 200


@pytest.mark.parametrize(("x", "y", "flip"), [(1, 2, []), (3, 1, [3]), (2, 3, [2])])
def test_the_plotted_points_are_the_tables(example, tmp_path, x, y, flip):
    view = {"x": x, "y": y, "flip": flip, "landmarks": 0}
    report = crosscut.analyze(example, "cmca", **SETTINGS["cmca"], dimensions=3, view=view)
    report.figures["map"].save(tmp_path / "map.svg")
    groups = (
        [(use.get("x"), use.get("y")) for use in group.findall(f"{SVG}use")]
        for group in ElementTree.parse(tmp_path / "map.svg").iter(f"{SVG}g")
    )
    plotted = np.array([place for group in groups if len(group) > 100 for place in group], float) * [1, -1]
    rows = report.tables["rows"].sort_values("group", ascending=False, kind="stable")[[f"dim{x}", f"dim{y}"]].to_numpy()
    scale = plotted.std(axis=0) / rows.std(axis=0)
    assert scale[0] == pytest.approx(scale[1], rel=1e-4)
    np.testing.assert_allclose((plotted - plotted.mean(axis=0)) / scale, rows - rows.mean(axis=0), atol=1e-5)


def test_a_large_cloud_is_a_picture_inside_a_vector_figure(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 3)), columns=list("abc"))
    crosscut.analyze(frame, "pca", variables=list("abc")).figures["map"].save(tmp_path / "map.pdf", dpi=150)
    page = PdfReader(tmp_path / "map.pdf").pages[0]
    assert len(page.images) == 1 and "Axis 1" in page.extract_text()


@pytest.mark.parametrize("name", ["map", "categories", "loadings"])
def test_labels_neither_overlap_nor_leave_the_panel(report, name):
    with drawn(Sheet([Block(report.figures[name])], width_mm=89), journal_named("plos")) as page:
        assert len(page.labels) >= 4
        assert_tidy(page)


def test_a_composed_figure_takes_edits_and_shares_its_legend(report):
    key, label = report.figures["map"].legend[0], report.figures["map"].panels[0].marks[-1].texts[0]
    edits = {"x_title": "Openness", "x_limits": [-1, 3], "labels": {label: [-60, 12]}}
    keys = {key.stem: {"colour": "#123456", "shape": "square", "text": "Tories"}}
    panel = {"analysis": "a", "figure": "map", "legend": keys}
    sheet = Composition.parse({"name": "f", "panels": [{**panel, **edits}, panel]}).sheet({"a": report})
    with drawn(sheet, journal_named("nature")) as page:
        assert_tidy(page)
        texts = [text.get_text() for text in page.paper.texts]
        assert [texts.count(one) for one in ("a", "b", "Tories", "Openness")] == [1, 1, 1, 1]
        assert page.paper.axes[0].get_xlim() == pytest.approx((-1, 3))
        assert page.paper.axes[1].lines[2].get_color() == "#123456"
        [moved] = [one for one in page.labels if (one.block, one.name) == (0, label)]
    assert np.add(moved.box[:2], np.divide(moved.box[2:], 2)) - moved.anchor == pytest.approx([-60, -12])


def test_other_scripts_come_out_or_the_font_is_named(example, tmp_path, monkeypatch):
    labelled(example, ["Συμφωνώ", "موافق"]).figures["map"].save(tmp_path / "a.pdf")
    assert "Συμφωνώ" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(UserWarning, match="Noto Sans CJK"):
        labelled(example, ["賛成", "反対"]).figures["map"].save(tmp_path / "a.pdf")


def test_answers_stay_text(awkward, tmp_path):
    awkward.figures["map"].save(tmp_path / "map.pdf")
    for form in ("csv", "xlsx", "docx"):
        awkward.save_table("categories", tmp_path / f"a.{form}")
    assert all(answer in PdfReader(tmp_path / "map.pdf").pages[0].extract_text() for answer in AWKWARD)
    assert {"'=1+1", *AWKWARD[1:]} <= set(pd.read_csv(tmp_path / "a.csv").category)
    assert set(AWKWARD) <= {
        row[1]
        for row in CalamineWorkbook.from_path(tmp_path / "a.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    }
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")
    [table] = docx.Document(tmp_path / "a.docx").tables
    assert set(AWKWARD) <= {cell.text for cell in table.columns[1].cells} and table.cell(0, 3).text == "Axis 1"
    markup, text = for_clipboard(awkward, "categories")
    assert "&lt;b&gt;50% &amp; more_" in markup and "\t'=1+1\t" in text


def test_latex_escapes_every_sign(awkward, tmp_path):
    awkward.save_table("categories", tmp_path / "a.tex")
    text = (tmp_path / "a.tex").read_text("utf-8")
    assert (
        r"\$10,000 to \$20,000" in text and r"\textless{}b\textgreater{}50\% \& more\_" in text and r"\toprule" in text
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(awkward, example, tmp_path):
    reports = [awkward, *(crosscut.analyze(example, method, **SETTINGS[method]) for method in ("mca", "ggum", "isca"))]
    tables = [(one, name) for one in reports for name in one.tables if len(one.tables[name]) < 500]
    for number, (one, name) in enumerate(tables):
        one.save_table(name, tmp_path / f"t{number}.tex")
    body = "".join(rf"\input{{t{number}}}\clearpage" for number in range(len(tables)))
    start = r"\documentclass{article}\usepackage{array,booktabs,graphicx,longtable}\begin{document}"
    (tmp_path / "all.tex").write_text(start + body + r"\end{document}")
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "all.tex"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, re.findall(r"^!.*", done.stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "width", "words"),
    [("a.gif", 89, "pdf, svg"), ("a.pdf", 3, "50 to 600"), ("old/a.pdf", 89, "Could not write")],
)
def test_a_bad_export_is_refused_and_leaves_nothing(report, tmp_path, name, width, words):
    (tmp_path / "old").write_text("a file, not a folder")
    with pytest.raises(crosscut.CrosscutError, match=words):
        report.figures["map"].save(tmp_path / name, width)
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
