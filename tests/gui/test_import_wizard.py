import pytest


@pytest.fixture
def drop(user, tmp_path):
    def dropped(text):
        (tmp_path / "survey.csv").write_text(text, "utf-8")
        user.drop(tmp_path / "survey.csv")
        return user.dialog

    return dropped


def steps(user):
    return [step.spelt_out() for step in user.session.project.steps]


def test_non_answers_are_settled_variable_by_variable(user, drop):
    wizard = drop("a,b\n0,0\n5,5\n10,10\n88,88\n")
    user.press("Review them")
    user.click_row(wizard.non_answers.table, 1)
    user.press("Finish")
    assert steps(user) == [
        {"kind": "missing", "variables": ["a"], "codes": [88]},
        {"kind": "real", "variables": ["b"], "codes": [88]},
    ]


def test_kinds_and_empty_columns_become_steps(user, drop):
    wizard = drop("region,unused,x\n1,,2\n2,,3\n")
    user.click_tab(wizard.previews.tabBar(), "Variables")
    user.press("Hide 1 empty column")
    user.click_row(wizard.columns.variables.table, 0)
    user.pick(wizard.columns.kind, "nominal")
    user.press("Finish")
    assert steps(user) == [
        {"kind": "drop", "variables": ["unused"]},
        {"kind": "kind", "variables": ["region"], "to": "nominal"},
    ]


def test_a_doubt_after_the_preview_is_settled_by_a_click(user, drop, monkeypatch):
    monkeypatch.setattr("crosscut_gui.importing.wizard._READ_AT_ONCE", 0)
    wizard = drop("id,day\n1,01/02/2024\n")
    assert not wizard.ok.isEnabled()
    user.press("The month comes first")
    assert wizard.grid.cells.columns[1].text(0) == "2024-01-02"
    user.pick(wizard.choices.controls["date_order"], "Day first: 31/12")
    assert wizard.grid.cells.columns[1].text(0) == "2024-02-01"
    user.press("Finish")
    assert user.session.project.source.date_order == "dmy"
