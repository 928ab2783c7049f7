"""A map on which clusters with like arguments lie together."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.axes import main_axes
from core.browsing.tables import ranks

NEIGHBOURS = 6
DIMENSIONS = 32
STEPS = 120


def lay_out(profiles: csr_array, sizes: Array) -> tuple[Array, Array]:
    """The position and the nearest neighbours of each row. Empty rows have no neighbours and are no one's."""
    positions = np.full((profiles.shape[0], 2), 0.5, np.float32)
    neighbours = np.full((profiles.shape[0], NEIGHBOURS), -1, np.int32)
    used = np.flatnonzero(np.diff(profiles.indptr))
    if len(used) > 1:
        vectors = _vectors(profiles[used])
        nearest = _nearest(vectors)
        neighbours[used, : nearest.shape[1]] = used[nearest]
        positions[used] = _spread(_settle(vectors, nearest), np.sqrt(sizes[used] / sizes.max()) + 0.05)
    return positions, neighbours


def _vectors(profiles: csr_array) -> Array:
    """The rows on their leading singular vectors, each of length 1."""
    rows = csr_array(profiles / np.maximum(np.sqrt((profiles * profiles).sum(axis=1)), 1e-9)[:, None])
    basis, values = main_axes(rows, DIMENSIONS, 3)
    vectors = basis * values * np.sign(basis.sum(axis=0) + 1e-9)
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)).astype(np.float32)


def _nearest(vectors: Array) -> Array:
    nearest = np.empty((len(vectors), min(NEIGHBOURS, len(vectors) - 1)), np.int64)
    for first in range(0, len(vectors), 256):
        similarity = vectors[first : first + 256] @ vectors.T
        rows = np.arange(len(similarity))
        similarity[rows, first + rows] = -2
        for place in range(nearest.shape[1]):
            best = nearest[first + rows, place] = similarity.argmax(axis=1)
            similarity[rows, best] = -2
    return nearest


def _settle(vectors: Array, nearest: Array) -> Array:
    """Neighbours attract and random pairs repel, under UMAP's heavy-tailed kernel. Points are complex numbers."""
    random, count = np.random.default_rng(0), len(vectors)
    start = np.pad(vectors - vectors.mean(axis=0), ((0, 0), (0, 2)))
    points = (10 * (start[:, 1] + 1j * start[:, 2]) + random.normal(0, 0.1, (count, 2)) @ [1, 1j]).astype(np.complex64)
    for rate in np.linspace(0.6, 0.02, STEPS, dtype=np.float32):
        near = points[nearest] - points[:, None]
        far = points[:, None] - points[random.integers(count, size=(count, 8))]
        pull = near / (1 + np.abs(near) ** 2)
        distance = np.abs(far) ** 2
        points += rate * (pull.sum(axis=1) + (far * (2 / ((0.1 + distance) * (1 + distance)))).sum(axis=1))
    plane = np.stack([points.real, points.imag], axis=1)
    return (plane - plane.min(axis=0)) / np.maximum(np.ptp(plane, axis=0), 1e-6)


def _spread(points: Array, areas: Array) -> Array:
    """Move each point most of the way to a cell of its own, found by halving the square again and again."""
    rows = np.arange(len(points))
    corners, sides, cells = np.zeros_like(points), np.ones_like(points), np.zeros(len(points), np.int64)
    for _ in range(len(points).bit_length()):
        axes = sides.argmax(axis=1)
        members = np.bincount(cells)[cells]
        upper = 2 * ranks(cells, 1 - points[rows, axes]) >= members
        totals = np.bincount(cells, areas)[cells]
        cells = 2 * cells + upper
        share = np.bincount(cells, areas)[cells] / totals
        corners[rows, axes] += upper * (1 - share) * sides[rows, axes]
        sides[rows, axes] *= share
    return 0.8 * (corners + sides / 2) + 0.2 * points
