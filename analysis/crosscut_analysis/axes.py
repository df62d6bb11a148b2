"""Eigenvectors as the axes of a map."""

from collections.abc import Callable

import numpy as np

from .types import Floats


def leading_eigenvectors(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, falling, and their vectors as columns."""
    values, vectors = np.linalg.eigh(matrix)  # scipy's would hold the GIL and stall the window
    return values[::-1][:count], vectors[:, ::-1][:, :count]


def few_eigenvectors(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """`leading_eigenvectors`, three times as fast where the matrix is too small for holding the GIL to matter."""
    if not count < len(matrix) <= 400:
        return leading_eigenvectors(matrix, count)
    from scipy.linalg.lapack import dsyevr, ssyevr

    solver = ssyevr if matrix.dtype == np.float32 else dsyevr
    values, vectors, found, _, failed = solver(matrix.T, range="I", il=len(matrix) - count + 1, iu=len(matrix))
    return leading_eigenvectors(matrix, count) if failed or found != count else (values[:count][::-1], vectors[:, ::-1])


def top_eigenvalues(times: Callable[[Floats], Floats], matrices: int, size: int, steps: int = 36) -> Floats:
    """Of many symmetric matrices at once, by Lanczos's method. `times` multiplies each by its own row of an array."""
    from scipy.linalg.lapack import dsterf

    start = np.random.default_rng(0).normal(size=size).astype(np.float32)
    current = np.tile(start / np.linalg.norm(start), (matrices, 1))
    behind, (alongs, lengths) = 0 * current, np.empty((2, matrices, steps))
    for step in range(steps):
        following = times(current) - behind
        along = alongs[:, step] = np.vecdot(following, current)
        following -= along[:, None] * current
        length = lengths[:, step] = np.linalg.norm(following, axis=1)
        behind, current = length[:, None] * current, following / np.maximum(length, 1e-20)[:, None]
    return np.array([dsterf(diagonal, beside)[0][-1] for diagonal, beside in zip(alongs, lengths[:, :-1], strict=True)])


def with_standard_signs(axes: Floats) -> Floats:
    """Make each column's largest entry positive, so that a map faces the same way on every machine."""
    largest = np.abs(axes).round(10).argmax(axis=0)
    return axes * np.where(axes[largest, np.arange(axes.shape[1])] < 0, -1, 1)


def signs_to_match(axes: Floats, reference: Floats) -> Floats:
    """For each column, 1 or −1: the sign that points it the way of the same column of `reference`."""
    return np.where(np.einsum("kd,kd->d", axes, reference) < 0, -1.0, 1.0)


def procrustes(moving: Floats, fixed: Floats) -> Floats:
    """The rotation or reflection that brings `moving` nearest to `fixed`."""
    left, _, right = np.linalg.svd(moving.T @ fixed)
    return left @ right
