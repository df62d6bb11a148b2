"""Process-wide settings that let worker threads and Qt live together."""

import gc
import sys
import threading
from importlib import import_module

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QObject

from crosscut_analysis.work import one_blas_thread


def tame_threads(owner: QObject) -> None:
    # A widget that is garbage-collected in a worker thread crashes Qt, so only the window's thread collects.
    owner.setProperty("collector", GarbageCollector())
    # For good: jobs that overlap would otherwise restore each other's limits.
    one_blas_thread()
    # Every call into Qt gives up the GIL, and would wait 5 ms to get it back from a busy worker.
    sys.setswitchinterval(0.0005)


def warm_up() -> threading.Thread:
    """Load what the first project will need while the user is still choosing a file."""

    def load() -> None:
        for module in (
            "crosscut_gui.documents",
            "crosscut_gui.workspace",
            "pandas",
            "scipy.linalg",
            "crosscut.export.figures",
        ):
            import_module(module)
        gc.freeze()  # or each full collection would walk through all of it, and stall the window

    (thread := threading.Thread(target=load)).start()
    return thread
