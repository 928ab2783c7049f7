"""Named arrays, the form in which everything computed is stored. No pickle is written or read."""

from collections.abc import Mapping
from typing import IO, Any

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def write_arrays(file: IO[bytes], arrays: Arrays, compress: bool = False) -> None:
    (np.savez_compressed if compress else np.savez)(file, allow_pickle=False, **arrays)


def read_arrays(file: IO[bytes]) -> Arrays:
    """Each array is read from `file` when it is asked for, so the file must stay open."""
    return np.load(file, allow_pickle=False)


def pack_json(value: Any) -> Array:
    return np.frombuffer(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), np.uint8)


def unpack_json(array: Array) -> Any:
    return orjson.loads(array.tobytes())


def pack_sparse(matrix: csr_array) -> Arrays:
    return {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": np.array(matrix.shape)}


def unpack_sparse(arrays: Arrays) -> csr_array:
    matrix = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=tuple(arrays["shape"]))
    matrix.check_format(full_check=True)
    return matrix


def nest(**groups: Arrays) -> dict[str, Array]:
    """Join several sets of arrays in one, each under its own prefix."""
    return {f"{prefix}/{name}": array for prefix, group in groups.items() for name, array in group.items()}


def unnest(arrays: Arrays, prefix: str) -> dict[str, Array]:
    return {name.removeprefix(f"{prefix}/"): arrays[name] for name in arrays if name.startswith(f"{prefix}/")}
