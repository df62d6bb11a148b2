"""The α slider, refit and repaint included, beside pyqtgraph's stock scatter merely redrawing the same points.

python benchmarks/slider.py [RESPONDENTS]
"""

import sys

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from common import open_window, scratch, seconds, settle, survey
from crosscut.data.source import Source
from crosscut.project import Analysis, Project, save_recipe

ITEMS = 40


def main(people: int) -> None:
    survey(people, ITEMS).to_csv(scratch("survey.csv"), index=False)
    settings = {"variables": [f"q{item}" for item in range(ITEMS)], "target": "side == 1", "background": "side == 2"}
    analysis = Analysis("map", "cmca", {**settings, "alpha": 0})
    save_recipe(Project(Source(file=str(scratch("survey.csv"))), analyses=(analysis,)), scratch("study.toml"))
    window = open_window()
    window.documents.open(scratch("study.toml"))
    settle(window)
    settle(window)
    tab = window.workspace.tab
    slider, canvas = tab.results.alpha_bar.slider, tab.results.canvas
    axes, painted = [tab.report.axes], set()
    marks = canvas.plots[0].marks
    paint = marks.paint
    marks.paint = lambda *arguments: (painted.add(len(axes)), paint(*arguments))[1]
    tab.runner.finished.connect(lambda outcome: axes.append(outcome.report.axes))
    slider.setSliderDown(True)

    def one_step() -> None:
        slider.setValue(slider.value() + 4)
        settle(window)

    def drag_back() -> None:
        """As with a mouse, the handle has moved on by the time that a frame is ready."""
        tab.runner.finished.connect(lambda: QTimer.singleShot(0, lambda: slider.setValue(slider.value() - 2)))
        slider.setValue(slider.value() - 2)
        while slider.value() > slider.minimum():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        settle(window)

    alone = seconds(one_step, 100)
    painted.clear()
    dragged = seconds(drag_back, 1) / len(painted)
    flips = int((np.einsum("fkd,fkd->fd", axes[1:], axes[:-1]) < 0).sum())
    points = tab.report.tables["rows"][["dim1", "dim2"]].to_numpy()
    size = canvas.size()
    window.hide()

    plot, scatter = pg.PlotWidget(), pg.ScatterPlotItem(size=3, pen=None, brush=(0, 114, 178, 100))
    plot.addItem(scatter)
    plot.resize(size)
    plot.show()

    def stock_frame() -> None:
        scatter.setData(*(points.T * np.random.uniform(0.9, 1.1)))
        settle(window)

    stock = seconds(stock_frame, 15)
    print(f"{people:,} × {ITEMS}: stock scatter {stock * 1000:.0f} ms a frame; {flips} flips in our {len(axes)} frames")
    for name, ours in (("during a drag", dragged), ("one step alone", alone)):
        print(f"  {name}: {ours * 1000:.1f} ms a painted frame, {stock / ours:.1f} times faster")
    window.jobs.close()
    window.documents.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)
