import numpy as np
import pytest

from crewsolve.support.arrays import read_arrays

MATRIX = np.arange(6, dtype="f2").reshape(2, 3) / 4


@pytest.mark.parametrize("matrix", [MATRIX, MATRIX.T, MATRIX.T.astype("f4"), MATRIX[0]])
def test_an_array_is_read_by_rows_as_numpy_reads_it(tmp_path, matrix):
    np.savez_compressed(tmp_path / "a.npz", **{"a.b": matrix})
    array = read_arrays(tmp_path / "a.npz")["a.b"]
    assert array == (matrix.dtype.str, matrix.tobytes())
