"""Small operations on sparse tables."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array


def table(values: Array | float, rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """Values in the same cell add up."""
    cells = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), len(rows)), cells), shape=shape)


def at(matrix: csr_array, rows: Array, columns: Array) -> Array:
    return matrix[rows, columns] if len(rows) else np.zeros(0, matrix.dtype)


def rows_of(matrix: csr_array) -> Array:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def scaled(matrix: csr_array, factors: Array) -> csr_array:
    """Each row times its factor."""
    data = (matrix.data * factors[rows_of(matrix)]).astype(np.float32)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape, copy=True)


def widened(matrix: csr_array, columns: int) -> csr_array:
    return csr_array((matrix.data, matrix.indices, matrix.indptr), shape=(matrix.shape[0], columns))


def shares(matrix: csr_array) -> csr_array:
    """Rows that add up to 1, or are empty."""
    return scaled(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-30))


def largest(scores: Array, count: int) -> tuple[Array, Array]:
    """The rows and the columns of each row's `count` largest scores."""
    count = min(count, scores.shape[1])
    columns = np.argpartition(-scores, count - 1, axis=1)[:, :count] if count else np.zeros((len(scores), 0), int)
    return np.repeat(np.arange(len(scores)), count), columns.ravel()


def chunks(rows: Array, size: int = 2000) -> list[Array]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
