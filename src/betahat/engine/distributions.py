"""Tail areas and quantiles. They have no exact form, so they are floats in every arithmetic."""

from typing import Any

import numpy as np

from betahat.engine.arithmetic import rounded
from betahat.engine.recording import recorded


def _special(name: str, *arguments: Any) -> Any:
    import scipy.special  # loaded late: a fit needs it only for its first p-value

    return getattr(scipy.special, name)(*map(rounded, arguments))


@recorded
def t_tail(t: Any, df: Any) -> Any:
    """P(T > t) for Student's t."""
    return _special("stdtr", df, -t)


@recorded
def F_tail(F: Any, df1: Any, df2: Any) -> Any:
    return _special("fdtrc", df1, df2, F)


@recorded
def chi2_tail(x: Any, df: Any) -> Any:
    return _special("chdtrc", df, x)


@recorded
def t_quantile(probability: Any, df: Any) -> Any:
    return _special("stdtrit", df, probability)


@recorded
def F_quantile(probability: Any, df1: Any, df2: Any) -> Any:
    return _special("fdtri", df1, df2, probability)


def normal_quantile(probability: Any) -> Any:
    return _special("ndtri", probability)


def t_density(t: Any, df: float) -> Any:
    return (1 + t**2 / df) ** (-(df + 1) / 2) / (df**0.5 * _special("beta", 0.5, df / 2))


def F_density(F: Any, df1: float, df2: float) -> Any:
    share = df1 * F / (df1 * F + df2)
    logs = _special("xlogy", df1 / 2, share) + _special("xlog1py", df2 / 2, -share)
    return np.exp(logs - _special("betaln", df1 / 2, df2 / 2)) / F
