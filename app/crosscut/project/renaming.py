"""Changing a project's steps so that everything after a rename still points at the same variables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..data.rules import with_names
from ..data.steps import Compute, Rename, SaveResults, Step
from ..data.steps.bands import ByDistribution
from ..data.steps.base import Recoding
from ..methods import METHODS
from ..options import Options, Role
from .project import Project

Names = Mapping[str, str]


def with_steps_at(project: Project, place: int, steps: Sequence[Step]) -> Project:
    """Put these steps in the stead of the one at `place`: none removes it, and a place past the end adds them."""
    old, new = _renames(project.steps[place : place + 1]), _renames(steps)
    names = {old.get(name, name): new.get(name, name) for name in (*old, *new)}
    names = {before: after for before, after in names.items() if before != after}
    earlier, later = list(project.steps[:place]), []
    if not names:
        return replace(project, steps=(*earlier, *steps, *project.steps[place + 1 :]))
    for step in project.steps[place + 1 :]:
        later.append(_step_following(step, names))
        if isinstance(step, Rename) and step.enabled:
            names = {before: after for before, after in names.items() if before not in step.names}
        elif isinstance(step, Recoding) and step.suffix:
            names |= {name + step.suffix: names[name] + step.suffix for name in step.variables if name in names}
    if (weight := project.source.weight) and weight in names and weight not in old.values():
        earlier = [_weighted_by(step, weight) for step in earlier]  # they run before the weight has its new name
    analyses = []
    for analysis in project.analyses:
        settings, view = _of_method(analysis.method, analysis.settings, analysis.view, names)
        analyses.append(replace(analysis, settings=settings, view=view))
    design = {field: getattr(project.source, field) for field in ("weight", "sampling_unit")}
    return replace(
        project,
        source=project.source.model_copy(update=_following(type(project.source), design, names)),
        steps=(*earlier, *steps, *later),
        analyses=tuple(analyses),
        sets={title: tuple(names.get(name, name) for name in own) for title, own in project.sets.items()},
    )


def until(project: Project, place: int) -> Project:
    """The project before the step at `place`, with the names that its variables had then."""
    for last in reversed(range(place, len(project.steps))):
        project = with_steps_at(project, last, ())
    return project


def _renames(steps: Sequence[Step]) -> dict[str, str]:
    return {old: new for step in steps if isinstance(step, Rename) and step.enabled for old, new in step.names.items()}


def _weighted_by(step: Step, weight: str) -> Step:
    if isinstance(step, ByDistribution) and step.weighs and step.weight is None:
        return step.model_copy(update={"weight": weight})
    if isinstance(step, SaveResults):
        return step.model_copy(update={"settings": {"weight": weight, **step.settings}})
    return step


def _step_following(step: Step, names: Names) -> Step:
    values = _following(type(step), dict(step), names)
    if isinstance(step, SaveResults):
        values["settings"], values["view"] = _of_method(step.method, step.settings, step.view, names)
    if isinstance(step, Compute):
        values["name"] = names.get(step.name, step.name)
    return step.model_copy(update=values)


def _of_method(
    method: str, settings: Mapping[str, Any], view: Mapping[str, Any], names: Names
) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    if method not in METHODS:
        return settings, view
    return _following(METHODS[method].settings, settings, names), _following(METHODS[method].view, view, names)


def _following(model: type[Options], values: Mapping[str, Any], names: Names) -> dict[str, Any]:
    return {
        field: _renamed(model.role_of(field), value, names) if field in model.model_fields else value
        for field, value in values.items()
    }


def _renamed(role: Role | None, value: Any, names: Names) -> Any:
    if role is Role.REFERENCES and isinstance(value, Mapping):
        return {names.get(name, name): item for name, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_renamed(role, item, names) for item in value)
    if not isinstance(value, str):
        return value
    if role in (Role.RULE, Role.RULES):
        return with_names(value, names)
    if role is Role.TERMS and value not in names:
        return ":".join(names.get(part.strip(), part) for part in value.split(":"))
    return names.get(value, value) if role in (Role.VARIABLE, Role.VARIABLES, Role.TERMS) else value
