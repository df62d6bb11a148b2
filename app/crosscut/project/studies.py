"""Opening and saving a study in any of its forms: a project with its data, a project with links, or a recipe."""

from collections.abc import Sequence
from pathlib import Path

from crosscut_analysis.work import Progress

from ..errors import CrosscutError
from ..files import PROJECT_SUFFIX
from .archive import Opened, lasting, open_project, save_project
from .project import Project
from .recipe import files_of, load_recipe, save_recipe, with_files
from .vault import Vault

STUDY_SUFFIXES = (PROJECT_SUFFIX, ".toml")


def is_study(path: Path) -> bool:
    return path.suffix.lower() in STUDY_SUFFIXES


def open_study(path: Path, vault: Vault, progress: Progress, also_try: Sequence[Path] = ()) -> Opened:
    if path.suffix.lower() == PROJECT_SUFFIX:
        return open_project(path, vault, progress, also_try)
    return Opened(load_recipe(path), linked=True)


def save_study(project: Project, path: Path, vault: Vault, progress: Progress, linked: bool) -> None:
    if path.suffix.lower() == PROJECT_SUFFIX:
        save_project(project, path, vault, progress, linked)
    else:
        save_recipe(with_files(project, lambda file: lasting(file, vault, path.resolve().parent, progress)), path)


def require_not_a_source(path: Path, project: Project) -> None:
    if path.exists() and any(file.exists() and path.samefile(file) for file in files_of(project)):
        raise CrosscutError(f"{path.name} is the survey file itself, which is never overwritten. Choose another name.")
