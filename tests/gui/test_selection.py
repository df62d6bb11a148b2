import numpy as np
import pytest


@pytest.fixture
def tab(user):
    user.click(user.window.welcome.examples["Contrastive"])
    return user.window.workspace.tab


def test_a_lasso_becomes_a_rule_a_variable_and_a_selection_everywhere(user, tab):
    rows = tab.report.tables["rows"]
    user.press("Lasso")
    user.lasso(tab.results.canvas, [(0.3, -0.75), (0.3, 1.1), (1.6, 1.1), (1.6, -0.75)])
    inside = rows[rows.dim1.between(0.3, 1.6) & rows.dim2.between(-0.75, 1.1)].row
    assert len(inside) > 50 and len(set(inside) ^ set(user.session.selection)) <= 3  # a pixel's width
    assert "immigration" in tab.subgroup.rule.text()

    data_tab = user.open_tab("Data")
    user.click_tab(data_tab.views.tabBar(), "Rows")
    user.click(data_tab.rows.only_selected)
    assert data_tab.rows.grid.cells.rows == len(user.session.selection)
    assert user.open_tab("Scaling").results.canvas.plots[0].marks.lit.sum() == len(user.session.selection)

    user.open_tab("Contrastive")
    user.press("Save rule…")
    user.enter(user.dialog.name, "Open wing")
    assert tab.shelf.current.view["colour_by"] == "open_wing" and "Open wing" in tab.legend.keys[0].text
    data = user.session.data.to_pandas().query("party == 1 and open_wing == 1")
    assert data.planted_wing.mean() > 0.7


def test_a_suggested_split_can_be_saved_as_it_is(user, tab):
    user.press("Suggest a split")
    selection = user.session.selection
    user.press("Save selection…")
    user.press("Save")
    assert np.array_equal(np.flatnonzero(user.session.data["subgroup"].numbers()) + 1, np.sort(selection))


def test_a_click_on_a_category_lights_up_those_who_chose_it(user, tab):
    user.click_tab(tab.results.figures, "Categories")
    category = tab.report.tables["categories"].query("not passive").sort_values("dim2").iloc[-1]
    user.click_at(tab.results.canvas, category.dim1, category.dim2)
    answers = user.session.data[category.variable].numbers()[user.session.selection - 1]
    assert len(answers) > 10 and set(answers) == {float(category.code)}


def test_one_click_checks_the_result(user, tab):
    user.press("Is it real?")
    assert tab.results.figures.current == "check" and "more than chance" in tab.notices.notices[0]
    user.press("Hide the checks")
    user.press("Check sensitivity")
    assert tab.results.figures.current == "sensitivity"


def test_a_click_on_the_scan_opens_the_pair(user, tab):
    user.choose_variables(tab.form.editors["variables"], ["unions", "climate", "marriage"])
    user.pick(tab.methods, "Scan all pairs of groups")
    user.choose_variable(tab.form.editors["groups"], "born_here")
    user.click_at(tab.results.canvas, 0, -1)
    assert (tab.shelf.current.name, tab.report.summary["n_target"] < 1000) == ("Born abroad against Born here", True)
