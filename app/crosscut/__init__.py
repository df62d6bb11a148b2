"""Crosscut finds the divisions hidden inside groups in survey data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import analyze, convert, read, replicate, run, verify, write_report
    from .data.dataset import Dataset
    from .errors import CrosscutError
    from .report import Figure, Report

__all__ = [
    "CrosscutError",
    "Dataset",
    "Figure",
    "Report",
    "analyze",
    "convert",
    "read",
    "replicate",
    "run",
    "verify",
    "write_report",
]
_HOMES = {"CrosscutError": "errors", "Dataset": "data.dataset", "Figure": "report", "Report": "report"}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the window and the readers' processes start without the methods."""
    if name not in __all__:
        raise AttributeError(f"module 'crosscut' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES.get(name, 'api')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
