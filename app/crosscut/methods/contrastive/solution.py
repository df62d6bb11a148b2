"""A contrastive fit as it is shown: with the view's signs, and with what figures and tables both need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosscut_analysis.moments import group_means
from crosscut_analysis.types import Floats, Ints

from ...data.coding import Categories
from ...data.dataset import Dataset
from ..maps import Crowd
from .fit import ContrastFit
from .settings import ContrastView


@dataclass(frozen=True)
class Answer:
    """One category of one variable."""

    of: Categories
    index: int

    @property
    def label(self) -> str:
        return self.of.labels[self.index]


class Solution:
    def __init__(self, fit: ContrastFit, view: ContrastView, data: Dataset) -> None:
        self.fit, self.view, self._data = fit, view, data
        self.prepared = fit.prepared
        self.sample = fit.prepared.sample
        dimensions = len(fit.axes.eigenvalues)
        self.shown = view.shown(dimensions)
        self.signs = view.signs(dimensions)
        self.loadings = fit.axes.loadings * self.signs  # one row a column of the table
        columns = self.prepared.columns
        self.owners: Ints = np.arange(len(self.loadings))  # each column's variable
        if columns:
            self.owners = np.repeat(np.arange(len(columns)), [len(one.codes) for one in columns])
        totals = np.column_stack([np.bincount(self.owners, np.abs(axis)) for axis in self.loadings.T])
        self.scores = totals / np.maximum(totals.sum(axis=0), 1e-300)  # each variable's share of each axis

    def ranking(self, axis: int) -> Ints:
        return np.argsort(-self.scores[:, axis], kind="stable")

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.sample, self._data, self.view.colour_by)

    @cached_property
    def rows(self) -> Floats:
        return self.fit.coordinates(self.signs)

    @cached_property
    def answers(self) -> list[Answer]:
        return [Answer(one, index) for one in self.prepared.answers for index in range(len(one.codes))]

    @cached_property
    def answer_coordinates(self) -> Floats:
        """The mean position of the target's members who gave each answer, over the axis scale."""
        target = self.sample.groups[0].members
        if self.prepared.columns:  # the target's cross-products hold these means already
            moments, scaling = self.prepared.contrast.target, self.prepared.contrast.target_scaling
            profiles = moments.products / np.where(moments.sums > 0, moments.sums, np.nan)[:, None]
            means: list[Floats] = [(profiles - scaling.centre) * scaling.scale @ self.fit.axes.vectors * self.signs]
        else:
            weights, rows = self.sample.weights[target], self.rows[target]
            means = [group_means(one.cells[target], len(one.codes), weights, rows) for one in self.prepared.answers]
        spread = self.fit.axes.spread
        return np.vstack([np.empty((0, len(spread))), *means]) / np.where(spread > 1e-9, spread, np.nan)

    def answer_shares(self, group: int) -> Floats:
        if columns := self.prepared.columns:
            return (self.prepared.contrast.target, self.prepared.contrast.background)[group].mean * len(columns)
        members = self.sample.groups[group].members
        weights = self.sample.weights[members]
        counts = [np.bincount(one.cells[members], weights, len(one.codes)) for one in self.prepared.answers]
        return np.concatenate([np.empty(0), *counts]) / weights.sum()

    def rows_with(self, answer: Answer) -> Ints:
        return self.sample.data.row_numbers[answer.of.cells == answer.index]

    def centre_of(self, answer: Answer) -> Floats:
        """Where on the map the target's members stand who gave one answer."""
        chose = self.prepared.who_chose(answer.of, answer.index)
        weights = self.sample.weights.take(chose)
        return weights @ self.rows.take(chose, axis=0) / weights.sum()
