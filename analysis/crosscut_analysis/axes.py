"""Eigenvectors as the axes of a map."""

import numpy as np

from .types import Floats


def leading_eigenvectors(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, falling, and their vectors as columns."""
    values, vectors = np.linalg.eigh(matrix)  # scipy's would hold the GIL and stall the window
    return values[::-1][:count], vectors[:, ::-1][:, :count]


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
