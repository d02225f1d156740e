"""The trained weights. Importing this does not load Numba."""

import hashlib
import os
from functools import cache
from pathlib import Path

from crewsolve.support.errors import BadInput
from crewsolve.support.package import data_folder


def weights_path() -> Path:
    """The shipped weights, unless CREWSOLVE_WEIGHTS names the file of another training run."""
    return Path(os.environ.get("CREWSOLVE_WEIGHTS") or data_folder() / "crew" / "weights.npz")


@cache
def weights_id(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
    except OSError as error:
        raise BadInput(f"The crew's weights, {path}, cannot be read: {error.strerror}.") from None
