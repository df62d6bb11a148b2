"""Light and dark."""

from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

_RESOURCES = Path(str(files("crosscut_resources")))
LOOKS = {"system": "As the &system", "light": "&Light", "dark": "Dar&k"}
_COLOURS = {  # light, dark
    "window": ("#f4f5f7", "#23262d"),
    "base": ("#ffffff", "#1a1c22"),
    "text": ("#1f2430", "#e6e8ec"),
    "faint": ("#626b7a", "#9aa2af"),
    "line": ("#e1e4e9", "#33373f"),
    "edge": ("#c6cbd4", "#4a505b"),
    "accent": ("#0069a6", "#62b6ec"),
    "fill": ("#0072b2", "#1b7fbd"),
    "chosen": ("#dcecf7", "#1f3d53"),
    "note": ("#e8ecf1", "#2d323b"),
    "warning": ("#fcefd0", "#463a1c"),
    "error": ("#b3261e", "#ff9088"),
    "veil": ("#c8ffffff", "#c81a1c22"),
}
_ROLES = {
    "window": ("Window", "AlternateBase"),
    "base": ("Base", "Button", "ToolTipBase"),
    "text": ("Text", "WindowText", "ButtonText", "ToolTipText", "HighlightedText"),
    "faint": ("PlaceholderText",),
    "chosen": ("Highlight",),
    "accent": ("Link", "Accent"),
}


def is_dark() -> bool:
    return QApplication.palette().base().color().lightness() < 128


def colour(name: str) -> QColor:
    return QColor(_COLOURS[name][is_dark()])


def icon(name: str) -> QIcon:
    return QIcon(str(_RESOURCES / "icons" / f"{name}.svg"))


def chosen_look() -> str:
    return str(QSettings().value("look", "system"))


def choose_look(look: str) -> None:
    QSettings().setValue("look", look)
    if isinstance(app := QApplication.instance(), QApplication):
        apply_theme(app)


def apply_theme(app: QApplication) -> None:
    system = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = {"light": False, "dark": True}.get(chosen_look(), system)
    colours = {name: pair[dark] for name, pair in _COLOURS.items()}
    palette = QPalette(QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], QColor(colours[name]))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(colours["edge"]).darker(120))
    app.setPalette(palette)
    sheet = Template((_RESOURCES / "style.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(colours, icons=(_RESOURCES / "icons").as_posix()))
