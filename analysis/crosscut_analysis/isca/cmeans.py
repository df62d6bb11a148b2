"""Fuzzy c-means. Arrays have the rows last, as clusters × rows, and may have a batch of starts in front."""

from dataclasses import dataclass

import numpy as np

from ..fixed_point import Step, converge
from ..silhouette import evenly_chosen, silhouettes
from ..types import AnalysisError, Floats, Ints
from ..work import Progress

_ROWS_TO_SEARCH_ON = 4000  # the starts compete on a sample, and only the winner is finished on everyone
_CELLS_A_BATCH = 60_000  # keeps a batch's arrays in the processor's cache


@dataclass(frozen=True)
class Partition:
    centres: Floats  # (C, variables), the largest cluster first
    memberships: Floats  # (C, n)
    objective: float


@dataclass(frozen=True)
class Validity:
    partition_coefficient: float
    partition_entropy: float
    xie_beni: float
    fuzzy_silhouette: float


def _distinct_rows(points: Floats) -> tuple[Floats, Ints]:
    """`np.unique` along the rows would hold the GIL for as long as it sorts."""
    order = np.lexsort(points.T[::-1])
    first = np.append(True, np.diff(points[order], axis=0).any(axis=1))
    back = np.empty(len(points), np.intp)
    back[order] = np.cumsum(first) - 1
    return points[order[first]], back


def fuzzy_cmeans(
    points: Floats,
    weights: Floats,
    clusters: int,
    fuzzifier: float,
    manhattan: bool,
    starts: int,
    seed: int,
    progress: Progress,
) -> Partition:
    """The best of several starts. Centres are means under squared Euclidean distance, and medians under Manhattan."""
    # People with the same answers count as one heavier row. This also makes the order of the rows irrelevant.
    distinct, back = _distinct_rows(points)
    masses = np.bincount(back, weights) / weights.sum()
    if len(distinct) < clusters:
        raise AnalysisError(
            f"The majority has only {len(distinct)} different combinations of answers, too few for {clusters} "
            "clusters. Ask for fewer clusters, or add variables."
        )
    origin = np.zeros(points.shape[1]) if manhattan else masses @ distinct
    distinct = distinct - origin
    size = float(np.sqrt(masses @ (distinct - masses @ distinct) ** 2).max())
    make_step = _median_step if manhattan else _mean_step

    random = np.random.default_rng(seed)
    some, some_masses = distinct, masses
    if len(distinct) > _ROWS_TO_SEARCH_ON:
        rows, counts = np.unique(random.choice(len(distinct), _ROWS_TO_SEARCH_ON, p=masses), return_counts=True)
        if len(rows) >= clusters:
            some, some_masses = distinct[rows], counts / counts.sum()
    seeds = some[[random.choice(len(some), clusters, replace=False, p=some_masses) for _ in range(starts)]]
    batches = np.array_split(seeds, min(starts, starts * clusters * len(some) // _CELLS_A_BATCH + 1))
    search = make_step(some, some_masses, fuzzifier)
    found = progress.map(
        "Finding subgroups", lambda batch: converge(search, batch, 1e-3 * size, progress, not manhattan, 200), batches
    )
    candidates, losses = (np.concatenate(part) for part in zip(*found, strict=True))
    finish = make_step(distinct, masses, fuzzifier)
    [centres], [objective] = converge(finish, candidates[[losses.argmin()]], 1e-9 * size, progress, not manhattan)

    memberships = memberships_for((_manhattan if manhattan else squared_distances)(distinct, centres), fuzzifier)
    order = np.argsort(-(memberships @ masses), kind="stable")
    return Partition(centres[order] + origin, memberships[order][:, back], float(objective))


def squared_distances(points: Floats, centres: Floats) -> Floats:
    return sum(((column - centres[..., [index]]) ** 2 for index, column in enumerate(points.T)), np.zeros(()))


def memberships_for(distances: Floats, fuzzifier: float) -> Floats:
    """A row at distance 0 is shared equally among the centres that it sits on."""
    distances = np.maximum(distances, 1e-200)
    closeness = (distances.min(axis=-2, keepdims=True) / distances) ** (1 / (fuzzifier - 1))
    return closeness / closeness.sum(axis=-2, keepdims=True)


def validity(points: Floats, weights: Floats, partition: Partition, fuzzifier: float) -> Validity:
    memberships, shares = partition.memberships, weights / weights.sum()
    apart = squared_distances(partition.centres, partition.centres)
    np.fill_diagonal(apart, np.inf)
    compactness = (memberships**fuzzifier * squared_distances(points, partition.centres)).sum(axis=0) @ shares
    rows = evenly_chosen(len(points))
    second, first = np.sort(memberships[:, rows], axis=0)[-2:]
    clarity = (first - second) * weights[rows] + 1e-300
    widths = silhouettes(points[rows], memberships[:, rows].argmax(axis=0), weights[rows])
    return Validity(
        float((memberships**2).sum(axis=0) @ shares),
        float(-(memberships * np.log(np.maximum(memberships, 1e-300))).sum(axis=0) @ shares),
        float(compactness / apart.min()) if apart.min() > 1e-4 * compactness else np.nan,  # coincident centres
        float(np.average(widths, weights=clarity)),
    )


def _manhattan(points: Floats, centres: Floats) -> Floats:
    return sum((np.abs(column - centres[..., [index]]) for index, column in enumerate(points.T)), np.zeros(()))


def _pulls(distances: Floats, masses: Floats, fuzzifier: float) -> tuple[Floats, Floats]:
    """How hard each row pulls on each centre, and the objective."""
    memberships = memberships_for(distances, fuzzifier)
    pulls = memberships * memberships ** (fuzzifier - 1) * masses  # numpy has a fast path for the usual power of ½
    return pulls, np.einsum("scn,scn->s", pulls, distances)


def _mean_step(points: Floats, masses: Floats, fuzzifier: float) -> Step:
    # With these columns the distances are one matrix product, and so are the pulls' totals and sums.
    extended = np.vstack([points.T, np.ones(len(points)), (points**2).sum(axis=1)])

    def step(centres: Floats) -> tuple[Floats, Floats]:
        squares = (centres**2).sum(axis=-1, keepdims=True)
        distances = np.concatenate([-2 * centres, squares, np.ones_like(squares)], axis=-1) @ extended
        pulls, objective = _pulls(distances, masses, fuzzifier)
        sums = pulls @ extended[:-1].T
        return np.divide(sums[..., :-1], sums[..., -1:], out=centres.copy(), where=sums[..., -1:] > 0), objective

    return step


def _median_step(points: Floats, masses: Floats, fuzzifier: float) -> Step:
    orders = np.argsort(points.T, axis=1)

    def step(centres: Floats) -> tuple[Floats, Floats]:
        pulls, objective = _pulls(_manhattan(points, centres), masses, fuzzifier)
        medians = []
        for column, order in zip(points.T, orders, strict=True):
            below = pulls.take(order, axis=-1).cumsum(axis=-1)
            medians.append(column[order[(below >= below[..., -1:] / 2).argmax(axis=-1)]])
        return np.stack(medians, axis=-1), objective

    return step
