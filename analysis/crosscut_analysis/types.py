"""Array types, and the one error that the numerics raise."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Precision = type[np.floating[Any]]
Flags = NDArray[np.bool_]


class AnalysisError(ValueError):
    """The data cannot support the fit. The message is written for the researcher."""
