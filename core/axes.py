"""The main axes of a sparse table. scikit-learn has the same, but takes a worker longer to import than to run."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array

_SPARE = 10  # Further directions, with which the last of those asked for converge sooner.


def main_axes(rows: csr_array, count: int, rounds: int) -> tuple[Array, Array]:
    """The leading left singular vectors, as columns, and their singular values; by subspace iteration."""
    basis = np.random.default_rng(0).normal(size=(rows.shape[0], count + _SPARE)).astype(rows.dtype)
    for _ in range(rounds):
        basis, squares, _ = np.linalg.svd(rows @ (rows.T @ basis), full_matrices=False)
    return basis[:, :count], np.sqrt(squares[:count])
