from PySide6.QtCore import QPoint, Qt

from driving import LEFT


def test_a_slider_redraws_while_held_and_its_data_open_in_the_other_tabs(user, qtbot):
    user.click(user.window.welcome.examples["Unfolding"])
    tab = user.window.workspace.tab
    slider, before = tab.form.editors["persons"].slider, tab.results.canvas.figure
    handle = QPoint(8 + (slider.width() - 16) * 280 // 4980, slider.height() // 2)
    assert slider.height() >= 14
    qtbot.mousePress(slider, LEFT, pos=handle)
    for step in (10, 20, 30):
        qtbot.mouseMove(slider, handle + QPoint(step, 0))
    user.wait()
    assert slider.isSliderDown() and not user.session.is_modified
    assert tab.results.canvas.figure is not before
    qtbot.mouseRelease(slider, LEFT, pos=handle + QPoint(30, 0))
    user.wait()
    people = tab.shelf.current.settings["persons"]
    assert people == slider.value() > 500
    qtbot.keyClick(tab.form.editors["model"].choices, Qt.Key.Key_Down)
    user.wait()
    assert not tab.form.editors["categories"].isVisible()

    user.press("Open as data")
    user.press("Discard")
    assert len(user.session.data) == people
    assert user.open_tab("Scaling").report.summary["eigenvalues"][2:] == []  # error-free quadratic data have rank 2
