"""Which colour each respondent gets. A group has the colour of its answer, and so keeps it in every figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from crosscut_analysis.types import Ints

from ..data.coding import NO_ANSWER
from ..data.dataset import Dataset
from ..data.sample import Group
from ..data.variable import Variable
from ..words import rounded
from .figure import Key
from .palette import INK, SHAPES, distinct, rising

_BANDS = 5


@dataclass(frozen=True)
class Colouring:
    classes: Ints  # each row's place in `keys`
    keys: Sequence[Key]


def group_keys(groups: Sequence[Group], data: Dataset) -> list[Key]:
    keys: list[Key] = []
    for place, group in enumerate(groups):
        start = 0
        if group.choice and group.choice.codes[0] in (scale := data[group.choice.variable].scale):
            start = scale.index(group.choice.codes[0])
        taken = [key.colour for key in keys[-9:]]
        colour = next(one for one in map(distinct, count(start)) if one not in taken)
        text = f"{group.name} ({group.role}, n\xa0=\xa0{len(group.members):,})"
        keys.append(Key(text, colour, SHAPES[place % len(SHAPES)]))
    return keys


def colouring(variable: Variable, positions: Ints, most: int = 12) -> Colouring:
    """Classes for some rows: the answers, or bands of a number, or the commonest of too many answers."""
    some = variable.rows(positions)
    given = np.flatnonzero(some.is_answer & (some.counts > 0))
    class_of = np.full(len(some.counts), -1)
    if variable.kind in ("ordinal", "numeric") and len(given) > most:
        shares = (np.cumsum(some.counts[given]) - some.counts[given] / 2) / some.valid
        bands = np.unique((shares * _BANDS).astype(int), return_inverse=True)[1]
        class_of[given] = bands
        keys = []
        for band in range(bands[-1] + 1):
            ends = dict.fromkeys(map(rounded, some.values[given[bands == band][[0, -1]]]))
            keys.append(Key(" to ".join(ends), rising(band / max(bands[-1], 1))))
    else:
        shown = np.sort(given[np.argsort(-some.counts[given], kind="stable")[:most]])
        class_of[given] = len(shown)
        class_of[shown] = np.arange(len(shown))
        keys = [_key(variable, level) for level in shown]
        if len(shown) < len(given):
            keys.append(Key(f"{len(given) - len(shown):,} other answers", INK, "square"))
    if some.valid < len(positions):
        class_of[class_of < 0] = len(keys)
        keys.append(Key(NO_ANSWER, "#666666", "wedge"))
    return Colouring(class_of[some.cells], keys)


def _key(variable: Variable, level: int) -> Key:
    code, scale = variable.levels[level], variable.scale
    place = scale.index(code)
    if variable.kind in ("ordinal", "numeric") and len(scale) > 2:
        return Key(variable.label_of(code), rising(place / (len(scale) - 1)))
    return Key(variable.label_of(code), distinct(place), SHAPES[place // 10 * 2 % len(SHAPES)])
