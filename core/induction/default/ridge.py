"""Kernel ridge regression, with its leave-one-out predictions in closed form."""

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from core.arrays import Array


def ridge(kernel: Array, penalties: Array, targets: Array) -> tuple[Array, Array]:
    """The dual weights, and each row's targets as predicted from the other rows.

    Only the lower triangle of `kernel` is read, and it is overwritten.
    """
    kernel[np.diag_indices(len(kernel))] += penalties
    factorise, invert = get_lapack_funcs(("potrf", "trtri"), (kernel,))
    upper, failed = factorise(kernel.T, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The kernel is not positive definite.")
    root, _ = invert(upper, overwrite_c=True)
    times = get_blas_funcs("trmm", (root,))
    duals = times(1, root, times(1, root, targets, trans_a=True))
    return duals, targets - duals / np.einsum("ij,ij->i", root, root)[:, None]
