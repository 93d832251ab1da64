"""The data of an explorer: the user's own, or the lesson's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.shipped import load
from betahat.engine.arithmetic import Floats
from betahat.errors import BetahatError
from betahat.fit import Fit
from betahat.fitting import regress

MOST_HANDLES, MOST_SQUARES = 100, 500


def chosen_fit(
    formula: str | None, data: Any, usual: tuple[str, str], slopes: int | None = None
) -> Fit:
    """The fit to show. `usual` is the lesson's formula and data set; `slopes`, how many it needs."""
    fit = regress(formula or usual[0], load(usual[1]) if data is None else data)
    fit.model.value("beta")  # raises if the columns are dependent
    if fit.k == fit.p or slopes not in (None, fit.k):
        raise BetahatError("explorer_model", example=usual[0])
    return fit


def spread(n: int, most: int) -> NDArray[np.intp]:
    """Up to `most` rows from all through the data: in a sorted table, the first ones would mislead."""
    return np.linspace(0, n - 1, min(n, most)).round().astype(np.intp)


def padded(values: Floats, share: float = 0.15) -> tuple[float, float]:
    """Axis limits with room around the values."""
    margin = share * (float(np.ptp(values)) or 1.0)
    return float(values.min()) - margin, float(values.max()) + margin


def snapped(value: float, limits: tuple[float, float], stops: int = 12) -> float:
    """The value on a grid of short decimals, so that dragged data stay exact and easy to read."""
    return round(value, -int(np.floor(np.log10((limits[1] - limits[0]) / stops))))
