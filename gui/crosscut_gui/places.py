"""The folders and files that the user worked with last, and the window's layout."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT = 6


def last_folder() -> Path:
    folder = Path(str(QSettings().value("folder", Path.home())))
    return folder if folder.is_dir() else Path.home()


def remember_folder(folder: Path) -> None:
    QSettings().setValue("folder", str(folder.resolve()))


def recent_files() -> list[Path]:
    names = str(QSettings().value("recent", "")).splitlines()
    return [path for path in map(Path, names) if path.is_file()]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    QSettings().setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))
    remember_folder(path.parent)


def remember(name: str, layout: QByteArray) -> None:
    QSettings().setValue(f"layout/{name}", layout)


def remembered(name: str) -> QByteArray:
    return QByteArray(QSettings().value(f"layout/{name}", QByteArray()))  # type: ignore[call-overload]
