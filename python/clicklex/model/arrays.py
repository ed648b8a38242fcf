"""NumPy arrays as the bytes of a part's file, without pickle."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray


def array_to_bytes(array: NDArray[Any]) -> bytes:
    """An array in the .npy format. Unlike .npz it holds no date, so equal arrays match exactly."""
    file = BytesIO()
    np.save(file, np.ascontiguousarray(array), allow_pickle=False)
    return file.getvalue()


def array_from_bytes(content: bytes) -> NDArray[Any]:
    """The array in a .npy file. Anything else raises ValueError or EOFError."""
    return np.lib.format.read_array(BytesIO(content), allow_pickle=False)
