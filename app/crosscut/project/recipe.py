"""A project as TOML."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from ..data.source import Source
from ..data.steps import parse_step
from ..errors import CrosscutError, unknown
from ..files import replacing
from ..methods import method_named
from .project import Analysis, Project

Part = TypeVar("Part")
_SECTIONS = ("data", "step", "analysis")
_FOLDER_NAME = re.compile(r'(?![. ])[^<>:"/\\|?*\x00-\x1f]{1,80}(?<![. ])')


def load_recipe(path: Path) -> Project:
    try:
        return parse_recipe(path.read_text("utf-8-sig"), path.absolute().parent)
    except OSError as error:
        raise CrosscutError(f"{path}: {error.strerror}. Check the name and folder of the recipe.") from error
    except UnicodeError:
        raise CrosscutError(f"{path.name}: A recipe is a TOML text file. Save it in the UTF-8 encoding.") from None
    except CrosscutError as error:
        raise error.at(path.name) from None


def save_recipe(project: Project, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(recipe_text(project, path.absolute().parent), "utf-8")


def parse_recipe(text: str, folder: Path) -> Project:
    """File names in the text are relative to `folder`."""
    try:
        recipe = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CrosscutError(f"This is not valid TOML: {error}. Check the quotes and brackets there.") from None
    for section in recipe.keys() - _SECTIONS:
        raise unknown("section", section, _SECTIONS)
    if not isinstance(recipe.get("data"), dict):
        raise CrosscutError('The survey is not named. Begin with a [data] table that holds file = "survey.sav".')
    try:
        source = Source.parse(recipe["data"])
    except CrosscutError as error:
        raise error.at("[data]") from None
    analyses = _each(recipe, "analysis", _analysis)
    names = [analysis.name.casefold() for analysis in analyses]
    for analysis in analyses:
        if names.count(analysis.name.casefold()) > 1:
            raise CrosscutError(f"Two analyses are called “{analysis.name}”. Give each its own name.")
    source = source.model_copy(update={"file": str((folder / source.file).resolve())})
    return Project(source, _each(recipe, "step", parse_step), analyses)


def recipe_text(project: Project, folder: Path) -> str:
    data = {**project.source.spelt_out(), "file": _relative(project.source.file, folder)}
    parts = ["[data]\n" + tomli_w.dumps(data)]
    parts += [_array_entry("step", step.spelt_out()) for step in project.steps]
    for analysis in project.analyses:
        view = {"view": analysis.view} if analysis.view else {}
        parts.append(
            _array_entry("analysis", {"name": analysis.name, "method": analysis.method, **analysis.settings, **view})
        )
    return "\n".join(parts)


def require_good_name(name: object) -> str:
    if not isinstance(name, str) or not _FOLDER_NAME.fullmatch(name):
        raise CrosscutError(
            f'“{name}” cannot name a folder of results. Use up to 80 characters, none of / \\ : * ? " < > |.'
        )
    return name


def _array_entry(section: str, values: Mapping[str, Any]) -> str:
    """tomli_w would write a short array of tables on one line, which nobody wants to edit."""
    return tomli_w.dumps({section: values}).replace(f"[{section}]", f"[[{section}]]", 1)


def _each(recipe: Mapping[str, Any], section: str, parse: Callable[[Mapping[str, Any]], Part]) -> tuple[Part, ...]:
    tables = recipe.get(section, [])
    if not isinstance(tables, list) or not all(isinstance(one, dict) for one in tables):
        raise CrosscutError(f"Each {section} begins with [[{section}]], in double brackets.")
    parts = []
    for number, values in enumerate(tables, 1):
        try:
            parts.append(parse(values))
        except CrosscutError as error:
            raise error.at(f"{section} {number}") from None
    return tuple(parts)


def _analysis(values: Mapping[str, Any]) -> Analysis:
    settings = dict(values)
    method = method_named(str(settings.pop("method", "")))
    name, view = require_good_name(settings.pop("name", method.name)), settings.pop("view", {})
    if not isinstance(view, dict):
        raise CrosscutError("“view” is a table of options, as in view = { flip = [1] }.")
    return Analysis(name, method.name, settings, view)


def _relative(file: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return Path(file).as_posix()
