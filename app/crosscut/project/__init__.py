"""A study as a small immutable recipe, and its life on disk."""

from .history import History
from .project import Analysis, Project
from .recipe import load_recipe, save_recipe

__all__ = ["Analysis", "History", "Project", "load_recipe", "save_recipe"]
