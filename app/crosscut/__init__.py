"""Crosscut finds the divisions hidden inside groups in survey data."""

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
