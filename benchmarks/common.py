"""What the benchmarks share: fresh data, a clock, and a real window."""

import ctypes
import gc
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

SCRATCH = tempfile.TemporaryDirectory()


def survey(people: int, items: int, seed: int | None = None, factors: int = 3) -> pd.DataFrame:
    """Five-point items q0, q1… from a few factors, and two sides. Without a seed, the data are new every time."""
    random = np.random.default_rng(seed)
    traits = random.normal(size=(people, factors))
    opinions = (traits @ random.normal(0, 0.6, factors) + random.normal(0, 0.7, people) for _ in range(items))
    columns = {f"q{item}": np.digitize(opinion, [-1.5, -0.5, 0.5, 1.5]) + 1 for item, opinion in enumerate(opinions)}
    return pd.DataFrame({**columns, "side": random.integers(1, 3, people)})


def scratch(name: str) -> Path:
    return Path(SCRATCH.name) / name


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measured(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds, and the megabytes that the work adds at its peak (on Linux; elsewhere NaN)."""
    status = Path("/proc/self/status")
    if not status.exists():
        return seconds(work, 1), np.nan
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, taken = megabytes("VmRSS"), seconds(work, 1)
    return taken, megabytes("VmHWM") - before


def megabytes(kind: str) -> float:
    return int(re.search(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def beside(job: str, own: float, peer: str, time: float | None) -> None:
    print(f"{job}: {own:.3f} s" + (f"; {peer} {time:.2f} s: {time / own:.1f} times faster" if time else ""), flush=True)


def watched(window: Any, begin: Callable[[], object]) -> tuple[float, float]:
    """The seconds until the window has done and painted what `begin` starts, and its longest stall on the way."""
    from PySide6.QtCore import QTimer

    beats, timer = [time.perf_counter()], QTimer(interval=4)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    begin()
    settle(window)
    beats.append(time.perf_counter())
    timer.stop()
    return beats[-1] - beats[0], float(np.diff(beats).max())


def open_window() -> Any:
    """The main window at 1280 × 720, off screen if there is no display, and apart from the user's own settings."""
    from crosscut_gui.main import has_display

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtCore import QStandardPaths
    from PySide6.QtWidgets import QApplication

    from crosscut_gui import theme
    from crosscut_gui.runtime import tame_threads, warm_up
    from crosscut_gui.window import Window

    QStandardPaths.setTestModeEnabled(True)
    app = QApplication([])
    app.setStyle("Fusion")
    theme.apply_theme(app)
    tame_threads(app)
    warm_up().join()
    window = Window()
    window.resize(1280, 720)
    window.show()
    return window


def settle(window: Any) -> None:
    """Run the window until its jobs are done and their results painted."""
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    for _ in range(3):
        while window.jobs.latest:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()


def r_seconds(code: str, data: Path, package: str) -> float | None:
    """The time that R code takes on the CSV file, read as `d`; None if no R on the path has the package."""
    script = scratch("peer.R")
    script.write_text(
        f'if (!requireNamespace("{package}", quietly = TRUE)) quit(status = 3)\n'
        f'd <- read.csv("{data.as_posix()}")\n'
        f'cat("\\n", system.time({{\n{code}\n}})[["elapsed"]])'
    )
    for rscript in filter(None, (shutil.which("Rscript", path=folder) for folder in os.get_exec_path())):
        done = subprocess.run([rscript, script], capture_output=True, text=True)
        if done.returncode == 0:
            return float(done.stdout.split()[-1])
        if done.returncode != 3:
            raise RuntimeError(done.stderr)
    return None
