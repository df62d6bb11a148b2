"""A figure for a paper: panels taken from analyses, with the user's changes. It follows their refits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from ..errors import CrosscutError
from ..export.formats import WIDTH_LIMITS_MM
from ..export.journals import TITLES
from ..options import Options, Role, option
from ..report import Axis, Figure, Key, Labels, Line, Mark, Points, Rectangles, Report
from ..report.palette import Shape
from ..report.sheet import Block, LegendPlace, Sheet

_Text = Annotated[str | None, Role.TEXT]
_Limits = Annotated[tuple[float, ...], Role.NUMBERS]
_AUTOMATIC: dict[str, Any] = {"choices": {None: "Automatic"}}


class KeyStyle(Options):
    text: str | None = option("Text", "What the legend calls it.", None)
    colour: str | None = option("Colour", "As #rrggbb.", None, pattern=r"^#[0-9a-fA-F]{6}$")
    shape: Shape | None = option("Marker", "The shape of its points.", None)


class PanelSource(Options):
    analysis: Annotated[str, Role.HIDDEN] = option("Analysis", "Name the analysis that the panel is from.")
    figure: Annotated[str, Role.HIDDEN] = option("Figure", "Name one of its figures, such as map.")
    title: _Text = option("Title", "A heading beside the panel's letter.", None)
    x_title: _Text = option("Across", "The name of the horizontal axis. A space leaves it blank.", None)
    y_title: _Text = option("Up", "The name of the vertical axis. A space leaves it blank.", None)
    x_limits: _Limits = option("Limits across", "The two ends, such as −1, 2.5. Leave it empty to show everything.", ())
    y_limits: _Limits = option("Limits up", "The two ends, such as −1, 2.5. Leave it empty to show everything.", ())
    labels: Annotated[dict[str, tuple[float, float]], Role.HIDDEN] = option(
        "Dragged labels", "For each, how many points to the right of and above its marker it stands.", {}
    )
    legend: Annotated[dict[str, KeyStyle], Role.HIDDEN] = option(
        "Legend", "Changes to the legend's entries, by their text.", {}
    )

    @field_validator("x_limits", "y_limits")
    @classmethod
    def _two_ends(cls, limits: tuple[float, ...]) -> tuple[float, ...]:
        if limits and (len(limits) != 2 or limits[1] - limits[0] < 1e-9):
            raise ValueError("Limits are two numbers, the lower one first.")
        return limits

    def block(self, figure: Figure, letter: str) -> Block:
        styles = [(key, self.legend[key.stem]) for key in figure.legend if key.stem in self.legend]

        def edited(axis: Axis, title: str | None, limits: Any) -> Axis:
            named = axis.title if title is None or (len(figure.panels) > 1 and not axis.title) else title.strip()
            return replace(axis, title=named, limits=limits or axis.limits)

        panels = [
            replace(
                panel,
                x=edited(panel.x, self.x_title, self.x_limits),
                y=edited(panel.y, self.y_title, self.y_limits),
                marks=[_restyled(mark, styles) for mark in panel.marks],
            )
            for panel in figure.panels
        ]
        legend = [replace(key, **self.legend.get(key.stem, KeyStyle()).spelt_out()) for key in figure.legend]
        figure = replace(figure, panels=panels, legend=[key for key in legend if key.text.strip()])
        return Block(
            figure, letter, (self.title or "").strip(), self.labels, exact=bool(self.x_limits or self.y_limits)
        )


class Composition(Options):
    name: Annotated[str, Role.HIDDEN] = option("Name", "Give the figure a name.")
    journal: Annotated[str, Role.JOURNAL] = option("Journal", "Lays the figure out to its rules.", "", choices=TITLES)
    width_mm: Annotated[float, Field(ge=WIDTH_LIMITS_MM[0], le=WIDTH_LIMITS_MM[1])] | None = option(
        "Width, mm", "Automatic is the journal's width that suits the panels best.", None, **_AUTOMATIC
    )
    height_mm: Annotated[float, Field(ge=20, le=1000)] | None = option(
        "Height, mm", "Automatic gives each panel its natural shape.", None, **_AUTOMATIC
    )
    columns: int = option("Columns", "How many panels stand side by side.", 2, ge=1, le=6)
    legend: LegendPlace = option(
        "Legend",
        "Panels share one legend, unless a marker means different things in them.",
        "below",
        choices={"right": "On the right", "each": "Under each panel"},
    )
    letters: Literal["lower", "upper", "none"] = option(
        "Letters", "How the panels are lettered.", "lower", choices={"lower": "a, b, c", "upper": "A, B, C"}
    )
    panels: Annotated[tuple[PanelSource, ...], Role.HIDDEN] = option("Panels", "List its panels.", (), max_length=26)

    def sheet(self, reports: Mapping[str, Report]) -> Sheet:
        if not self.panels:
            raise CrosscutError("The figure has no panels. Add one.")
        blocks = []
        for letter, panel in zip(self._letters, self.panels, strict=False):
            if panel.analysis not in reports:
                raise CrosscutError(
                    f"{self.name} shows “{panel.analysis}”, and there is no such analysis. Remove that panel."
                )
            figures = reports[panel.analysis].figures
            if panel.figure not in figures:
                raise CrosscutError(
                    f"“{panel.analysis}” has no figure “{panel.figure}” as it is now set. Remove that panel."
                )
            blocks.append(panel.block(figures[panel.figure], letter))
        return Sheet(blocks, self.columns, self.legend, self.width_mm, self.height_mm)

    def caption(self, reports: Mapping[str, Report]) -> str:
        parts, before, earlier = [f"{self.name}."], list[str](), ""
        for letter, panel in zip(self._letters, self.panels, strict=False):
            sentences = re.split(r"(?<=\.) (?=[A-Zn])", reports[panel.analysis].text.caption(panel.figure))
            repeats = bool(letter and before) and set(before) <= set(sentences)
            new = [f"As ({earlier}).", *(one for one in sentences if one not in before)] if repeats else sentences
            parts += [*[f"({letter})"] * bool(letter), *new]
            before, earlier = sentences, letter
        return " ".join(parts)

    def with_panels(self, panels: Sequence[PanelSource]) -> "Composition":
        return self.changed({"panels": [panel.spelt_out() for panel in panels]})

    def changed(self, changes: Mapping[str, Any], panel: int | None = None) -> "Composition":
        """With changes to the page or to one panel, checked. None returns a value to its default."""
        values = self.spelt_out()
        own = values if panel is None else values["panels"][panel]
        for name, value in changes.items():
            own.pop(name, None) if value is None else own.update({name: value})
        return Composition.parse(values)

    @property
    def _letters(self) -> list[str]:
        if self.letters == "none" or len(self.panels) == 1:
            return [""] * len(self.panels)
        return list(ascii_lowercase.upper() if self.letters == "upper" else ascii_lowercase)


def _restyled(mark: Mark, styles: list[tuple[Key, KeyStyle]]) -> Mark:
    """A mark belongs to the key whose colour it has."""
    colours = {key.colour: style.colour for key, style in styles if style.colour}
    if isinstance(mark, Labels | Rectangles):
        return replace(mark, colours=[colours.get(one, one) for one in mark.colours])
    if isinstance(mark, Points):
        for key, style in styles:
            if (key.colour, key.shape) == (mark.colour, mark.shape):
                return replace(mark, colour=style.colour or mark.colour, shape=style.shape or mark.shape)
    assert isinstance(mark, Points | Line)
    return replace(mark, colour=colours.get(mark.colour, mark.colour))
