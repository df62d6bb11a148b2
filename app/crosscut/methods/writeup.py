"""Captions and a methods paragraph, filled from what was really run."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ..data.dataset import Dataset
from ..options import Options, Role
from ..report import citations
from ..words import code_text, counted, listed, p_text, rounded
from .method import variables_named

if TYPE_CHECKING:
    from ..lazy import Lazy

_SAID_ELSEWHERE = {"variables", "weight", "seed", "as_published", "alpha", "without"}
_RULES = {
    "held-out": "chosen by five-fold cross-validation",
    "auto": "chosen by the authors' trace-ratio rule",
    "given": "fixed by us",
    "mml": "chosen by minimum message length",
}


@cache
def wording(method: str) -> dict[str, Any]:
    everything = tomllib.loads(files("crosscut_resources").joinpath("writeups.toml").read_text("utf-8"))
    own = everything[method]
    like = everything[own["like"]] if "like" in own else {}
    return {
        **like,
        **own,
        "captions": {**everything["captions"], **like.get("captions", {}), **own.get("captions", {})},
    }


@dataclass(frozen=True, eq=False)
class Writeup:
    method: str
    settings: Options
    view: Options
    summary: Mapping[str, Any]
    tables: "Lazy[Any]"
    data: Dataset | None  # None for a simulation

    @property
    def sources(self) -> list[str]:
        compared = (wording(name)["sources"][0] for name in dict(self.settings).get("methods", ()))
        return [*wording(self.method)["sources"], *compared]

    @property
    def references(self) -> list[str]:
        return citations.in_full(self.sources)

    @property
    def bibtex(self) -> str:
        return citations.bibtex(self.sources)

    @property
    def note(self) -> str:
        """Who was analysed: for the foot of a table, and the end of a caption."""
        if self.data is None:
            return "Simulated data."
        used = self._lines("Used")
        groups = [f"{name[0].upper()}{name[1:].replace(', ', ': ', 1)} (n = {count:,})" for name, count in used if name]
        weight = self.summary.get("weight")
        return f"{'. '.join(groups) or f'n = {used[0][1]:,}'}; {f'weighted by {weight}' if weight else 'unweighted'}."

    def caption(self, figure: str) -> str:
        by = dict(self.view).get("colour_by")
        coloured = (
            f" Colours show “{self.data[by].title}”."
            if by and self.data and figure in ("map", "biplot", "strip")
            else ""
        )
        return f"{self._filled(wording(self.method)['captions'][figure])}{coloured} {self.note}"

    @property
    def methods(self) -> str:
        return " ".join(filter(None, self._sentences()))

    def labels(self) -> dict[str, str]:
        """The question behind each variable that the analysis names."""
        names = variables_named(self.settings, self.data) if self.data else []
        return {name: self.data[name].title for name in names if self.data}

    @property
    def _account(self) -> list[tuple[str, int]]:
        return list(self.tables["sample"].itertuples(index=False, name=None))

    def _lines(self, opening: str) -> list[tuple[str, int]]:
        return [(status.partition(": ")[2], count) for status, count in self._account if status.startswith(opening)]

    def _filled(self, template: str) -> str:
        values = {**dict(self.view), **dict(self.settings), **self.summary, "title": wording(self.method)["title"]}
        values["alpha"] = rounded(values.get("alpha", 0))
        for name in ("alpha_rule", "rule"):
            values[name] = _RULES.get(values.get(name, ""), f"chosen by {values.get(name, '').upper()}")
        return template.format_map(
            {name: listed(map(str, one)) if isinstance(one, list) else one for name, one in values.items()}
        )

    def _sentences(self) -> Iterator[str]:
        words, values, data = wording(self.method), dict(self.settings), self.data
        opening = f"We ran {words['title']} ({citations.in_text(self.sources)})"
        if data is None:
            yield f"{opening}."
        else:
            yield f"{opening} on {counted(len(values['variables']), 'variable')}: {listed(values['variables'], 100)}."
            yield from self._data_sentences(data)
        yield f"The settings were {listed(self._settings(), 100)}."
        yield self._filled(words.get("detail", ""))
        if (p_value := self.summary.get("permutation_p")) is not None:
            yield f"A permutation test of the top eigenvalue at α = 1 gave {p_text(p_value)}."
        if values.get("as_published"):
            yield "We followed the method as published."
        elif any(values[name] for name in words["departs_with"]) if "departs_with" in words else True:
            yield self._filled(words.get("departure", ""))
        yield f"We used Crosscut {version('crosscut')}, with the seed {values['seed']}."

    def _data_sentences(self, data: Dataset) -> Iterator[str]:
        needed, steps = {*variables_named(self.settings, data), data.weight}, list[str]()
        for change in reversed(data.history):
            if change.made is None or needed & change.made:
                needed |= change.used
                steps.insert(0, change.sentence[0].lower() + change.sentence[1:])
        if steps:
            yield f"The data were prepared in these steps: {'; '.join(steps)}."
        used = (
            f"{count:,} as the {name.replace(', ', ' (', 1)})" if name else f"{count:,}"
            for name, count in self._lines("Used")
        )
        yield f"Of {counted(len(data), 'row')} we used {listed(used, 100)}."
        if lost := [f"{count:,} ({reason})" for reason, count in self._lines("Left out:")]:
            yield f"We left out {listed(lost, 100)}."
        yield from (
            f"{status}: {count:,}." for status, count in self._account if not status.startswith(("Used", "Left out:"))
        )
        weight = self.summary.get("weight")
        yield f"Respondents were weighted by {weight}." if weight else "No weight was used."
        if data.sampling_unit:
            yield f"Any standard errors and resampling allow for the sampling units ({data.sampling_unit})."

    def _settings(self) -> Iterator[str]:
        values = dict(self.settings)
        for name, field in type(self.settings).model_fields.items():
            extra: Any = field.json_schema_extra
            value, applies = values[name], all(values[other] in allowed for other, allowed in extra["when"].items())
            if name in _SAID_ELSEWHERE or not applies or not value or (name == "rare" and values.get("as_published")):
                continue
            if value is True:
                yield f"“{field.title}” switched on"
                continue
            if isinstance(value, Mapping):
                value = [f"{key} = {own}" for key, own in value.items()]
            named = self.settings.role_of(name) not in (None, Role.NUMBERS, Role.SLIDER)
            items = value if isinstance(value, tuple | list) else [value]
            texts = (one if named else extra["choices"].get(one) or code_text(one) for one in items)
            yield (
                f"{str(field.title).lower()} “{listed(texts, 100)}”"
                if isinstance(items[0], str)
                else f"{str(field.title).lower()} {listed(texts, 100)}"
            )
