"""A project as TOML."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from ..data.source import Source
from ..data.steps import parse_step
from ..errors import CrosscutError, unknown
from ..files import write_text
from ..methods import method_named
from .composition import Composition
from .project import Analysis, Project

Part = TypeVar("Part")
_SECTIONS = ("data", "step", "analysis", "figure", "sets", "journals")
_FOLDER_NAME = re.compile(r'(?![. ])[^<>:"/\\|?*\x00-\x1f]{1,80}(?<![. ])')


def load_recipe(path: Path) -> Project:
    try:
        return with_files(parse_recipe(path.read_text("utf-8-sig")), lambda file: (path.parent / file).resolve())
    except OSError as error:
        raise CrosscutError(f"{path}: {error.strerror}. Check the name and folder of the recipe.") from error
    except UnicodeError:
        raise CrosscutError(f"{path.name}: A recipe is a TOML text file. Save it in the UTF-8 encoding.") from None
    except CrosscutError as error:
        raise error.at(path.name) from None


def save_recipe(project: Project, path: Path) -> None:
    write_text(path, recipe_text(with_files(project, lambda file: relative_name(file, path.parent))))


def with_files(project: Project, change: Callable[[Path], Path | str]) -> Project:
    steps = tuple(step.with_files(change) for step in project.steps)
    return replace(project, source=project.source.with_files(change), steps=steps)


def files_of(project: Project) -> list[Path]:
    """Every data file that the project reads."""
    found: dict[Path, Path] = {}
    with_files(project, lambda file: found.setdefault(file, file))
    return list(found)


def parse_recipe(text: str, problems: list[str] | None = None) -> Project:
    """Given a list for `problems`, a part that cannot be read is noted there and skipped."""
    try:
        recipe = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CrosscutError(f"This is not valid TOML: {error}. Check the quotes and brackets there.") from None
    for section in recipe.keys() - _SECTIONS:
        _complain(unknown("section", section, _SECTIONS), problems)
    if not isinstance(recipe.get("data"), dict):
        raise CrosscutError('The survey is not named. Begin with a [data] table that holds file = "survey.sav".')
    try:
        source = Source.parse(recipe["data"])
    except CrosscutError as error:
        raise error.at("[data]") from None
    analyses = _each(recipe, "analysis", _analysis, problems)
    figures = _each(recipe, "figure", _figure, problems)
    names = [one.name for one in analyses] + [one.name for one in figures]
    for name in names:
        if sum(other.casefold() == name.casefold() for other in names) > 1:
            raise CrosscutError(f"Two analyses or figures are called “{name}”. Give each its own name.")
    journals = recipe.get("journals", {})
    if not isinstance(journals, dict) or not all(isinstance(rules, dict) for rules in journals.values()):
        raise CrosscutError("A journal's rules stand in a table of their own, such as [journals.plos].")
    sets = recipe.get("sets", {})
    if not isinstance(sets, dict) or not all(isinstance(names, list) for names in sets.values()):
        raise CrosscutError('[sets] holds lists of variables, as in trust = ["q1", "q2"].')
    sets = {name: tuple(map(str, names)) for name, names in sets.items()}
    return Project(source, _each(recipe, "step", parse_step, problems), analyses, sets, figures, journals)


def recipe_text(project: Project) -> str:
    parts = [tomli_w.dumps({"data": project.source.spelt_out()})]
    parts += [tomli_w.dumps({"sets": dict(project.sets)})] if project.sets else []
    parts += [_array_entry("step", step.spelt_out()) for step in project.steps]
    for analysis in project.analyses:
        view = {"view": analysis.view} if analysis.view else {}
        parts.append(
            _array_entry("analysis", {"name": analysis.name, "method": analysis.method, **analysis.settings, **view})
        )
    parts += [_array_entry("figure", figure.spelt_out()) for figure in project.figures]
    parts += [tomli_w.dumps({"journals": dict(project.journals)})] if project.journals else []
    return "\n".join(parts)


def good_name(text: str) -> str:
    """The nearest name that a folder can have, with room for a number after it."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", text)[:70].strip(". ") or "Untitled"


def require_good_name(name: object) -> str:
    if not isinstance(name, str) or not _FOLDER_NAME.fullmatch(name):
        raise CrosscutError(
            f'“{name}” cannot name a folder of results. Use up to 80 characters, none of / \\ : * ? " < > |.'
        )
    return name


def _array_entry(section: str, values: Mapping[str, Any]) -> str:
    """tomli_w would write a short array of tables on one line, which nobody wants to edit."""
    return tomli_w.dumps({section: values}).replace(f"[{section}]", f"[[{section}]]", 1)


def _each(
    recipe: Mapping[str, Any], section: str, parse: Callable[[Mapping[str, Any]], Part], problems: list[str] | None
) -> tuple[Part, ...]:
    tables = recipe.get(section, [])
    if not isinstance(tables, list) or not all(isinstance(one, dict) for one in tables):
        raise CrosscutError(f"Each {section} begins with [[{section}]], in double brackets.")
    parts = []
    for number, values in enumerate(tables, 1):
        try:
            parts.append(parse(values))
        except CrosscutError as error:
            _complain(error.at(f"{section} {number}"), problems)
    return tuple(parts)


def _complain(error: CrosscutError, problems: list[str] | None) -> None:
    if problems is None:
        raise error from None
    problems.append(f"Left out, so that results may differ from the saved ones: {error}")


def _analysis(values: Mapping[str, Any]) -> Analysis:
    settings = dict(values)
    method = method_named(str(settings.pop("method", "")))
    name, view = require_good_name(settings.pop("name", method.name)), settings.pop("view", {})
    if not isinstance(view, dict):
        raise CrosscutError("“view” is a table of options, as in view = { flip = [1] }.")
    return Analysis(name, method.name, settings, view)


def _figure(values: Mapping[str, Any]) -> Composition:
    figure = Composition.parse(values)
    require_good_name(figure.name)
    return figure


def relative_name(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
