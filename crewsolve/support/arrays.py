"""NumPy's .npz files, read without NumPy: it is slow to import, and a browser would have to download it."""

import ast
from pathlib import Path
from zipfile import ZipFile

_START = b"\x93NUMPY\x01\x00"


def read_arrays(path: Path) -> dict[str, tuple[str, bytes]]:
    """Each array's type, such as "<f2", and its numbers by rows. Raises OSError, BadZipFile or ValueError."""
    with ZipFile(path) as archive:
        return {name.removesuffix(".npy"): _array(archive.read(name)) for name in archive.namelist()}


def _array(data: bytes) -> tuple[str, bytes]:
    if not data.startswith(_START):
        raise ValueError("a member is no array")
    end = len(_START) + 2 + int.from_bytes(data[len(_START) : len(_START) + 2], "little")
    header, numbers = ast.literal_eval(data[len(_START) + 2 : end].decode("latin-1")), data[end:]
    if header["fortran_order"]:  # As a transposed matrix is saved.
        (rows, _), width = header["shape"], int(header["descr"][2:])
        items = memoryview(numbers).cast({1: "B", 2: "H", 4: "I", 8: "Q"}[width])  # type: ignore[call-overload]
        numbers = b"".join(items[row::rows].tobytes() for row in range(rows))
    return header["descr"], numbers
