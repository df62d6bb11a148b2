"""Whole studies through the window."""

import pandas as pd
import pytest
from pypdf import PdfReader

import crosscut
from crosscut.project import load_recipe


def pool(user, variables, preset):
    user.select_variables(variables)
    user.press("Recode…")
    user.press(preset)
    user.press("Recode")


def export_and_compare(user, tab, expected, folder):
    assert tab.report.summary == expected.summary
    user.press("Export figure…")
    user.press("One column")
    user.type(user.dialog.file, str(folder / "map.pdf"))
    user.press("Export")
    user.click_tab(tab.results.tables, "Respondents")
    user.press("Export table…")
    user.type(user.dialog.file, str(folder / "rows.csv"))
    user.press("Export")

    pd.testing.assert_frame_equal(pd.read_csv(folder / "rows.csv"), expected.tables["rows"])
    page = PdfReader(folder / "map.pdf").pages[0]
    assert float(page.mediabox.width) / 72 * 25.4 == pytest.approx(89, abs=0.1)
    return page.extract_text()


def test_conservatives_against_ukip_from_the_drop_to_the_pdf(user, shared, tmp_path):
    recipe = shared / "recipes" / "ess_brexit.toml"
    project = load_recipe(recipe)
    user.import_file(shared / "data" / "surveys" / "ESS9GB.sav")
    pool(user, project.steps[0].variables, "Pool 0–10 into 5")
    pool(user, project.steps[1].variables, "Pool in pairs")
    tab = user.open_tab("Contrastive")
    assert "choose the target, background and variables" in tab.stage.text.text()
    user.choose_group(tab.form.editors["target"], "prtclcgb", "Conservative")
    user.choose_group(tab.form.editors["background"], "prtclcgb", "UK Independence Party")
    user.choose_variables(tab.form.editors["variables"], project.analysis("con_ukip").settings["variables"])

    assert user.session.project.steps[-2:] == project.steps[:2]
    assert "Immigrants make country worse or better" in tab.headline.text()
    assert "UK Independence Party" in export_and_compare(user, tab, crosscut.run(recipe)["con_ukip"], tmp_path)


def test_the_simulated_study_from_the_drop_to_the_pdf(user, example_file, example_recipe, tmp_path):
    project = load_recipe(example_recipe)
    user.drop(example_file)
    user.press("Weight by weight")
    user.press("Finish")
    pool(user, project.steps[0].variables, "Pool 0–10 into 5")
    tab = user.open_tab("Contrastive")
    user.choose_group(tab.form.editors["target"], "party", "Conservative Union")
    user.choose_group(tab.form.editors["background"], "party", "Homeland Party")
    user.choose_variables(tab.form.editors["variables"], project.analyses[0].settings["variables"])

    expected = crosscut.run(example_recipe)[project.analyses[0].name]
    assert "Homeland Party" in export_and_compare(user, tab, expected, tmp_path)
