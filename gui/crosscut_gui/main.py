"""crosscut [FILE]: the window."""

import argparse
import os
import sys
from pathlib import Path


def main() -> int:
    if sys.argv[1:] == ["--read-for-parent"]:  # a frozen app has no Python to start but itself
        from crosscut.data.readers.isolation import serve

        serve()
        return 0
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
    from .window import Window

    app = QApplication(sys.argv[:1])
    app.setOrganizationName("Crosscut")
    app.setApplicationName("Crosscut")
    app.setStyle("Fusion")
    theme.apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply_theme(app))
    window = Window()
    sys.excepthook = lambda _kind, error, _trace: window.report_mishap(error)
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
