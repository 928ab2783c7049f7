"""The compiler's options for the innermost kernels."""

from collections.abc import Callable
from typing import Any

from numba import njit

# Such a kernel may allocate nothing, and in return counts no references. numba converts its arguments' integer types.
kernel: Callable[[Callable[..., Any]], Any] = njit(cache=True, nogil=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
