"""A sparse matrix that can be multiplied without SciPy, which the prediction install lacks."""

from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import Indices

if HAS_SCIPY := find_spec("scipy") is not None:
    from scipy.sparse import coo_array

# For fewer products than this, NumPy is done before SciPy has checked its arguments.
FEWEST_FOR_SCIPY = 2000
PRODUCTS_PER_BLOCK = 1 << 16

Floats = NDArray[np.floating]


class SparseMatrix(NamedTuple):
    """Entries in the same place add up."""

    values: Floats
    rows: Indices
    columns: Indices
    shape: tuple[int, int]

    def __matmul__(self, weights: Floats) -> Any:
        width = weights.shape[1]
        if HAS_SCIPY and len(self.values) * width >= FEWEST_FOR_SCIPY:
            return self._in_scipy() @ weights
        product = np.zeros(self.shape[0] * width, np.result_type(self.values, weights))
        size = max(PRODUCTS_PER_BLOCK // width, 1)
        for block in (slice(start, start + size) for start in range(0, len(self.values), size)):
            terms = weights.take(self.columns[block], axis=0) * self.values[block, np.newaxis]
            cells = self.rows[block, np.newaxis] * width + np.arange(width)
            np.add.at(product, cells.ravel(), terms.ravel())
        return product.reshape(-1, width)

    def tocsr(self) -> Any:
        """For training, which always has SciPy."""
        return self._in_scipy().tocsr()

    def _in_scipy(self) -> Any:
        return coo_array((self.values, (self.rows, self.columns)), self.shape)
