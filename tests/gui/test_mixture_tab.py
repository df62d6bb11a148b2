import threading

import pandas as pd
from PySide6.QtCore import QPointF

import crosscut.methods.mixture.choosing as choosing
from driving import LEFT
from planted import item_names, regions


def test_a_click_on_a_number_shows_that_solution_and_it_can_be_saved(user, qtbot):
    user.click(user.window.welcome.examples["Mixture"])
    tab = user.window.workspace.tab
    canvas = tab.results.canvas
    plot, points = canvas.plots[3], canvas.figure.panels[3].marks[1]
    place = plot.vb.mapViewToScene(QPointF(points.x[2], points.y[2]))
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(place))
    user.wait()
    assert (tab.report.summary["clusters"], tab.results.figures.current) == (3, "profiles")

    user.press("Save as variables…")
    user.press("Save")
    saved = user.session.data.to_pandas().groupby("region").mixture_cluster.agg(["min", "max"])
    assert saved["min"].tolist() == saved["max"].tolist() == tab.report.tables["memberships"].cluster.tolist()


def test_the_criteria_are_drawn_while_the_fit_runs(user, example_file, qtbot, monkeypatch):
    seen, search = threading.Event(), choosing.message_length_search

    def held(*arguments):
        result = search(*arguments)
        seen.wait(20)
        return result

    monkeypatch.setattr(choosing, "message_length_search", held)
    user.import_file(example_file)
    tab = user.open_tab("Mixture")
    user.click(tab.form.editors["variables"].button)
    user.type(user.dialog.variables.query, "voted petition boycotted")
    user.press("Tick all shown")
    user.click(user.dialog.ok, wait=False)
    qtbot.waitUntil(tab.stage.sketch.isVisible)
    assert tab.report is None and len(tab.stage.sketch.figure.panels[0].marks[1].x) > 0
    seen.set()
    user.wait()
    assert tab.report and not tab.stage.sketch.isVisible()


def test_two_rounds_are_compared(user, tmp_path):
    types = [[True] * 10 + [False] * 20, [True] * 13 + [False] * 17]
    rounds = [
        regions(5, types=pd.Series(one).to_numpy(), wave=wave).assign(wave=wave) for wave, one in enumerate(types)
    ]
    pd.concat(rounds).to_csv(tmp_path / "rounds.csv", index=False)
    user.import_file(tmp_path / "rounds.csv")
    tab = user.open_tab("Mixture")
    user.pick(tab.methods, "Compare two solutions")
    user.choose_group(tab.form.editors["first"], "wave", "0")
    user.choose_group(tab.form.editors["second"], "wave", "1")
    user.choose_variable(tab.form.editors["unit"], "region")
    user.choose_variables(tab.form.editors["variables"], item_names(8))
    assert "3 moved" in tab.headline.text()
