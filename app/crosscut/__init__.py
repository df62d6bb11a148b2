"""Crosscut finds the divisions hidden inside groups in survey data."""

from .api import analyze, convert, read, run
from .data.dataset import Dataset
from .errors import CrosscutError
from .report import Figure, Report

__all__ = ["CrosscutError", "Dataset", "Figure", "Report", "analyze", "convert", "read", "run"]
