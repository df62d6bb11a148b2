"""Silhouette widths, without a table of rows × rows."""

import numpy as np

from .types import Floats, Ints

MOST_POINTS = 2000


def evenly_chosen(rows: int, most: int = MOST_POINTS) -> Ints:
    """A fixed sample of rows, for measures whose cost grows with the square of their number."""
    return np.arange(rows) if rows <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def silhouettes(points: Floats, clusters: Ints, weights: Floats, copies: Ints | int = 1) -> Floats:
    """Each point's width under Euclidean distance; 0 for one that is alone, or where there is only one cluster.

    A point may stand for several equal `copies`, whose weights it sums.
    """
    clusters = np.unique(clusters, return_inverse=True)[1]
    shares = np.eye(clusters.max() + 1)[clusters] * weights[:, None]
    points = points - points.mean(axis=0)
    squares = (points**2).sum(axis=1)
    chunks = np.array_split(np.arange(len(points)), len(points) // 256 + 1)
    sums = np.vstack(
        [
            np.sqrt(np.maximum(squares[rows, None] + squares - 2 * points[rows] @ points.T, 0)) @ shares
            for rows in chunks
        ]
    )
    others = shares.sum(axis=0) - shares / np.reshape(copies, (-1, 1))  # a point is not its own neighbour
    with np.errstate(divide="ignore", invalid="ignore"):
        means = np.where(others > 1e-12, sums / others, np.nan)
        own = means[np.arange(len(points)), clusters]
        nearest = np.where(shares > 0, np.inf, means).min(axis=1)
        return np.nan_to_num((nearest - own) / np.maximum(nearest, own))
