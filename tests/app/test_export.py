from itertools import combinations
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.image import imread
from pypdf import PdfReader

import crosscut
from crosscut.export.figures import draw_page
from crosscut.export.tables import save_table
from samples import SETTINGS

AWKWARD = ["=1+1", "$10,000 to $20,000", "<b>50% & more_</b>"]


@pytest.fixture(scope="module")
def report(example):
    return crosscut.analyze(example, "cmca", **SETTINGS["cmca"])


@pytest.mark.parametrize("width", [89, 183])
def test_each_format_has_the_stated_width(report, tmp_path, width):
    for form in ("pdf", "svg", "png"):
        report.figures["map"].save(tmp_path / f"map.{form}", width_mm=width, dpi=254)
    page = PdfReader(tmp_path / "map.pdf").pages[0]
    assert float(page.mediabox.width) / 72 * 25.4 == pytest.approx(width, abs=0.1)
    assert "Conservative Union" in page.extract_text()
    assert all(font.get_object()["/Subtype"] != "/Type3" for font in page["/Resources"]["/Font"].values())
    points = ElementTree.parse(tmp_path / "map.svg").getroot().get("width").removesuffix("pt")
    assert float(points) / 72 * 25.4 == pytest.approx(width, abs=0.1)
    assert imread(tmp_path / "map.png").shape[1] == pytest.approx(width * 10, abs=1)


@pytest.mark.parametrize("name", ["map", "categories", "loadings"])
@pytest.mark.parametrize("width", [89, 140])
def test_labels_neither_overlap_nor_leave_the_panel(report, name, width):
    plot = draw_page(report.figures[name], width).axes[0]
    boxes = [text.get_window_extent() for text in plot.texts]
    assert len(boxes) >= 4
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(plot.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())


def test_answers_stay_text(example, tmp_path):
    frame = example.to_pandas().assign(odd=AWKWARD * 1000)
    settings = {**SETTINGS["cmca"], "variables": ["unions", "odd"], "alpha": 1}
    report = crosscut.analyze(frame, "cmca", **settings, view={"colour_by": "odd"})
    report.figures["map"].save(tmp_path / "map.pdf")
    save_table(report.tables["categories"], tmp_path / "categories.csv")
    assert all(answer in PdfReader(tmp_path / "map.pdf").pages[0].extract_text() for answer in AWKWARD)
    assert {"'=1+1", *AWKWARD[1:]} <= set(pd.read_csv(tmp_path / "categories.csv").category)


@pytest.mark.parametrize(
    ("name", "width", "words"),
    [("a.gif", 89, "pdf, svg"), ("a.pdf", 3, "50 to 600"), ("old/a.pdf", 89, "Could not write")],
)
def test_a_bad_export_is_refused_and_leaves_nothing(report, tmp_path, name, width, words):
    (tmp_path / "old").write_text("a file, not a folder")
    with pytest.raises(crosscut.CrosscutError, match=words):
        report.figures["map"].save(tmp_path / name, width)
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
