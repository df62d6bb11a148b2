from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crosscut_analysis.types import Floats, Ints

from ..data.dataset import Dataset
from ..data.variable import Variable
from ..errors import Cure, Notice
from ..lazy import Item, Lazy
from .figure import Figure

if TYPE_CHECKING:
    import pandas as pd

    from ..methods.writeup import Writeup


class Parts(Lazy[Item]):
    """A report's figures or tables by name. Each has a title, and is built when first asked for."""

    def __init__(self, **parts: tuple[str, Callable[[], Item]] | None) -> None:
        present = {name: part for name, part in parts.items() if part}
        super().__init__({name: build for name, (_, build) in present.items()})
        self.titles = {name: title for name, (title, _) in present.items()}

    def plus(self, **parts: tuple[str, Callable[[], Item]] | None) -> "Parts[Item]":
        return Parts(**{name: (self.titles[name], partial(self.__getitem__, name)) for name in self}, **parts)


@dataclass(frozen=True, eq=False)
class People:
    """Those on a map whose inner divisions are of interest."""

    name: str
    data: Dataset
    positions: Ints  # in the data
    weights: Floats
    coordinates: Floats  # on the axes that are shown
    variables: Sequence[str]


@dataclass(frozen=True, eq=False)
class Report:
    headline: str  # the result in a sentence or two
    summary: Mapping[str, Any]
    figures: Parts[Figure] = field(repr=False)
    tables: Parts["pd.DataFrame"] = field(repr=False)
    notices: Sequence[Notice] = ()
    axes: Floats | None = field(default=None, repr=False)  # a map's directions as shown, for the next one to follow
    cluster_shares: tuple[float, ...] = ()  # of the clusters that the user may name
    variables: Callable[[], list[Variable]] | None = field(default=None, repr=False)  # results for each row of the data
    dataset: Callable[[], Dataset] | None = field(default=None, repr=False)  # simulated data, to open as a survey
    people: Callable[[], People] | None = field(default=None, repr=False)
    checks: Sequence[Cure] = field(default=(), repr=False)  # further work that one click asks for, or puts away
    writeup: "Writeup | None" = field(default=None, repr=False)  # the engine adds it

    @property
    def text(self) -> "Writeup":
        """Captions, the methods paragraph and citations."""
        assert self.writeup, "only the engine's reports are written up"
        return self.writeup

    def save_table(self, name: str, path: str | PathLike[str]) -> None:
        """Write a .csv, or with labels, rounding and notes a .docx, .tex or .xlsx."""
        from ..export.tables import save_table

        save_table(self, name, Path(path))


def table(columns: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> "pd.DataFrame":
    """A DataFrame of columns or of records. Importing pandas only here keeps the window quick to start."""
    import pandas as pd

    return pd.DataFrame(columns)
