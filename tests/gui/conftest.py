import pytest
from PySide6.QtCore import QSettings

from crosscut_gui import theme
from crosscut_gui.runtime import tame_threads
from crosscut_gui.window import Window
from driving import User


@pytest.fixture(scope="session")
def app(qapp):
    qapp.setOrganizationName("Crosscut tests")
    qapp.setStyle("Fusion")
    theme.apply_theme(qapp)
    tame_threads(qapp)
    return qapp


@pytest.fixture
def user(app, qtbot, tmp_path, monkeypatch):
    """Somebody new, in front of the first screen."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr("crosscut_gui.mishaps.QStandardPaths.writableLocation", lambda _: str(tmp_path / "own"))
    window = Window()
    window.resize(1280, 720)
    window.show()
    yield User(qtbot, window)
    window.jobs.close()
    window.documents.close()
    window.hide()
    window.deleteLater()
