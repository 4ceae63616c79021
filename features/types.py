"""The type aliases that kernels and estimators share."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
Scores = NDArray[np.float32]
Order = NDArray[np.int64]  # the numbers of some samples, in the order to visit them
WeightTable = NDArray[np.number]  # floats in training, and small integers afterwards

Seed = int | np.random.RandomState | None
