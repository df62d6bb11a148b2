import pytest
from PySide6.QtCore import QPointF

import crosscut
from crosscut.project import save_recipe
from driving import LEFT


@pytest.fixture
def tab(user):
    user.click(user.window.welcome.examples["ISCA"])
    return user.window.workspace.tab


def test_the_three_steps_by_picking(user, example_file, example):
    user.import_file(example_file)
    tab = user.open_tab("ISCA")
    editors = tab.form.editors
    user.choose_group(editors["majority"], "party", "Conservative Union")
    user.click(editors["minority"].button)
    user.press("Compare each ticked answer on its own")
    for row in (3, 4):
        user.click_row(user.dialog.answers, row)
    user.press("Choose")
    user.choose_variables(editors["variables"], ["age", "schooling"])
    user.choose_variable(editors["outcome"], "religiosity")
    assert tab.results.figures.current == "gaps"
    user.choose_variables(editors["predictors"], ["gender"])
    user.press("Interaction…")
    user.press("Add")
    user.pick(editors["references"].choices["gender"], "Woman")

    expected = crosscut.analyze(
        example,
        "isca",
        majority="party == 1",
        minority=["party == 4", "party == 5"],
        variables=["age", "schooling"],
        outcome="religiosity",
        predictors=["gender", "minority:gender"],
        references={"gender": "Woman"},
    )
    assert tab.report.tables["estimates"].equals(expected.tables["estimates"])
    assert "minority[Greens]:gender[Man]" in set(expected.tables["estimates"].term)


def test_names_reach_saved_variables_and_are_not_put_on_other_clusters(user, tab, qtbot, tmp_path):
    user.enter(tab.view_form.editors["names"].fields[0], "Students & <b>")
    user.press("Save as variables…")
    user.press("Save")
    saved, memberships = user.session.data["isca_cluster"], tab.report.tables["memberships"]
    assert saved.labels[1] == "Students & <b>"
    assert saved.numbers()[memberships.row - 1].tolist() == memberships.cluster.tolist()
    assert saved.valid == len(memberships)
    save_recipe(user.session.project, tmp_path / "study.toml")
    assert crosscut.run(tmp_path / "study.toml")[tab.shelf.current.name].tables["memberships"].equals(memberships)

    user.click_tab(tab.results.figures, "How many?")
    canvas, indices = tab.results.canvas, tab.report.tables["validity"].set_index("clusters")
    place = canvas.plots[0].vb.mapViewToScene(QPointF(4, indices.fuzzy_silhouette[4]))
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(place))
    user.wait()
    assert list(tab.report.tables["profiles"].name.unique()) == [f"Cluster {number}" for number in range(1, 5)]
    assert user.session.data["isca_cluster"] is saved
    user.press("Use these names again")
    assert tab.report.tables["profiles"].name[0] == "Students & <b>"
