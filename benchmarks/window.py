"""The window: its start, Cancel, a large map, the simulator, and memory over many projects.

python benchmarks/window.py [start cancel map simulator memory]
"""

import gc
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np

from common import megabytes, open_window, scratch, seconds, settle, survey
from crosscut.data.source import Source
from crosscut.methods import METHODS
from crosscut.project import Analysis, Project, save_recipe

UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMainWindow
class Painted(QObject):
    def eventFilter(self, watched, event):
        return event.type() == QEvent.Type.Paint and os._exit(0)
show = QMainWindow.show
QMainWindow.show = lambda window: (window.installEventFilter(Painted(window)), show(window))
"""


def start() -> None:
    programs = (
        "app = QApplication([]); window = QMainWindow(); window.show(); app.exec()",
        "from crosscut_gui.main import main; main()",
    )
    empty, ours = (
        seconds(lambda own=own: subprocess.run([sys.executable, "-c", UNTIL_PAINTED + own], check=True), 9)
        for own in programs
    )
    print(f"Start: {ours:.2f} s, {ours / empty:.1f} times that of an empty window")


def open_study(rows: int, items: int, *analyses: Analysis) -> list[str]:
    frame = survey(rows, items)
    if not (file := scratch(f"{rows}.csv")).exists():
        frame.to_csv(file, index=False)
    names = list(frame)[:-1]
    project = Project(
        Source(file=str(file)), analyses=tuple(one.with_settings({"variables": names}) for one in analyses)
    )
    save_recipe(project, scratch("study.toml"))
    window.documents.close()
    window.documents.open(scratch("study.toml"))
    settle(window)
    return names


def cancel() -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    names, sides = open_study(500_000, 40), {"target": "side == 1", "background": "side == 2"}
    isca = {"majority": "side == 1", "minority": "side == 2", "variables": names[:6], "outcome": "q9"}
    session, worst = window.documents.session, {}
    for method, settings in {
        "cmca": {**sides, "bootstrap": 500}, "isca": isca, "mixture": {}, "ooc": {}, "bmfa": {}, "ggum": {}
    }.items():  # fmt: skip
        for wait in (200, 700, 1500, 3000, 6000):
            analysis = Analysis("one", method, {"variables": names, "seed": wait, **settings})
            session.edit("Change", replace(session.project, analyses=(analysis,)))
            window.workspace.show_tab(METHODS[method].tab)
            QTimer.singleShot(wait, (loop := QEventLoop()).quit)  # QTest.qWait would keep the GIL from the workers
            loop.exec()
            window.activity.cancel.click()
            began = time.perf_counter()
            while True:  # until the workers have really stopped
                used, now = time.process_time(), time.perf_counter()
                time.sleep(0.03)
                if time.process_time() - used < 0.01:
                    break
            worst[method] = max(worst.get(method, 0), now - began)
    print("Cancel at 500,000 × 40, until the processor is free:", {name: round(one, 2) for name, one in worst.items()})


def large_map() -> None:
    from PySide6.QtCore import QPointF
    from PySide6.QtGui import QPolygonF

    open_study(500_000, 40, Analysis("map", "mca"))
    canvas = window.workspace.tab.results.canvas
    view, marks = canvas.plots[0].vb, canvas.plots[0].marks
    outline = QPolygonF(
        [marks.mapToScene(QPointF(np.cos(turn) / 2, np.sin(turn) / 2)) for turn in np.linspace(0, 6, 60)]
    )

    def lasso() -> None:
        window.documents.session.select(marks.enclosed(outline))

    for name, act in (
        ("pan", lambda: view.translateBy(x=0.01)),
        ("zoom", lambda: view.scaleBy((0.99, 0.99))),
        ("lasso", lasso),
    ):
        frame = seconds(lambda act=act: (act(), canvas.viewport().repaint()), 15)
        print(f"500,000 points, {name}: {frame * 1000:.0f} ms with its paint")
    settle(window)


def simulator() -> None:
    open_study(2000, 26)
    session = window.documents.session
    session.edit("Add", session.project.with_analysis(Analysis("one", "simulation", {"persons": 1000})))
    window.workspace.show_tab("Unfolding")
    settle(window)
    slider = window.workspace.tab.form.editors["noise"].slider
    slider.setSliderDown(True)
    frame = seconds(lambda: (slider.setValue(slider.value() + 1), settle(window)), 60)
    slider.setSliderDown(False)
    print(f"Simulator, 1,000 × 20, all ten panels: {1 / frame:.0f} frames a second")


def memory() -> None:
    from PySide6.QtCore import QCoreApplication, QEvent

    held = []
    for _ in range(200):
        open_study(2000, 26, Analysis("map", "cmca", {"target": "side == 1", "background": "side == 2"}))
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        held.append(megabytes("VmRSS"))
    print(f"After 20, 100 and 200 rounds of open, fit, close: {held[19]:.0f}, {held[99]:.0f} and {held[199]:.0f} MB")


if __name__ == "__main__":
    window, parts = (
        open_window(),
        {"start": start, "memory": memory, "simulator": simulator, "map": large_map, "cancel": cancel},
    )
    for part in sys.argv[1:] or parts:
        parts[part]()
    window.jobs.close()
    window.documents.close()
