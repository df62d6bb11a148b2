"""Laying a legend out on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..report import Key
from .fonts import Type

_GAP = 9  # between columns


@dataclass(frozen=True)
class Entry:
    key: Key
    x: float  # from the legend's top left corner
    y: float


@dataclass(frozen=True)
class Legend:
    entries: Sequence[Entry] = ()
    width: float = 0
    height: float = 0


def swatch_room(type: Type) -> float:
    return 1.3 * type.size


def lay_out_legend(keys: Sequence[Key], room: float, type: Type, most_columns: int = 8) -> Legend:
    """Headings take a whole line, and the keys under each flow down as many columns as fit."""
    entries, width, height = [], 0.0, 0.0
    bold = replace(type, bold=True)
    for is_heading, run in groupby(keys, lambda key: key.colour is None):
        own = list(run)
        columns = (
            [[replace(key, text=bold.wrapped(key.text, room)) for key in own]]
            if is_heading
            else _columns(own, room, type, most_columns)
        )
        x, bottom = 0.0, height
        for column in columns:
            y = height + 2 * (is_heading and height > 0)
            for key in column:
                entries.append(Entry(key, x, y))
                y += type.height(key.text or " ") + 1
            x += (max(bold.width(key.text) for key in column) if is_heading else _width(column, type)) + _GAP
            bottom = max(bottom, y)
        width, height = max(width, x - _GAP), bottom
    return Legend(entries, width, height)


def _columns(keys: list[Key], room: float, type: Type, most: int) -> list[list[Key]]:
    for count in range(min(len(keys), most), 1, -1):
        columns = _divided(keys, count)
        if sum(_width(column, type) + _GAP for column in columns) - _GAP <= room:
            return columns
    count = 2 if len(keys) > 3 and room > 330 and most > 1 else 1
    each = (room + _GAP) / count - _GAP - swatch_room(type)
    return _divided([replace(key, text=type.wrapped(key.text, each, 4)) for key in keys], count)


def _divided(keys: list[Key], count: int) -> list[list[Key]]:
    depth = -(-len(keys) // count)
    return [keys[start : start + depth] for start in range(0, len(keys), depth)]


def _width(column: Sequence[Key], type: Type) -> float:
    return swatch_room(type) + max(type.width(key.text) for key in column)
