"""Errors that nobody foresaw: they are logged, put into words, and survived."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QStandardPaths

_log = logging.getLogger("crosscut")


def own_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


def log_file() -> Path:
    return own_folder() / "crosscut.log"


def explain(error: BaseException) -> str:
    """Log an unexpected error, and give the words for it."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or use fewer rows or variables."
    text = f"Something unexpected went wrong ({type(error).__name__}: {error}). Your data and steps are unharmed."
    try:
        own_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    except OSError:
        _log.error("Unexpected error", exc_info=error)
        return text
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    _log.addHandler(handler)
    _log.error("Unexpected error", exc_info=error)
    _log.removeHandler(handler)
    handler.close()
    return f"{text} The details are in {log_file()}."
