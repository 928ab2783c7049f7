"""Kernel ridge regression, with its leave-one-out predictions in closed form."""

import numpy as np
from scipy.linalg import get_lapack_funcs

from core.arrays import Array


def ridge(kernel: Array, penalties: Array, targets: Array) -> tuple[Array, Array]:
    """The dual weights, and each row's targets as predicted from the other rows. `kernel` is overwritten."""
    kernel[np.diag_indices(len(kernel))] += penalties
    factorise, invert = get_lapack_funcs(("potrf", "trtri"), (kernel,))
    lower, failed = factorise(kernel.T, lower=True, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The kernel is not positive definite.")
    root, _ = invert(lower, lower=True, overwrite_c=True)
    duals = root.T @ (root @ targets)
    return duals, targets - duals / np.einsum("ij,ij->j", root, root)[:, None]
