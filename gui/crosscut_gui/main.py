"""crosscut [FILE]: the window."""

import argparse
import os
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser("crosscut", description="Find the divisions hidden inside groups in survey data.")
    parser.add_argument("file", nargs="?", type=Path, help="a survey, a recipe or a project")
    parser.add_argument("--example", action="store_true", help="open on the simulated example")
    options = parser.parse_args()
    if not has_display():
        print("crosscut: There is no display to open a window on. Use crosscut-cli instead.", file=sys.stderr)
        return 2

    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from . import theme
    from .window import FileOpener, Window

    app = QApplication(sys.argv[:1])
    app.setOrganizationName("Crosscut")
    app.setApplicationName("Crosscut")
    app.setDesktopFileName("crosscut")
    app.setStyle("Fusion")
    theme.apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply_theme(app))
    window = Window()
    sys.excepthook = lambda _kind, error, _trace: window.report_mishap(error)
    if sys.platform == "darwin":
        app.installEventFilter(FileOpener(window))
    window.show()

    def begin() -> None:
        from .runtime import tame_threads, warm_up

        tame_threads(app)
        warm_up()
        if options.file:
            window.documents.open(options.file)
        elif options.example:
            window.documents.open_example("")

    QTimer.singleShot(20, begin)
    return app.exec()


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


if __name__ == "__main__":
    sys.exit(main())
