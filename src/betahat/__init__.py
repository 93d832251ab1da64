"""Linear regression in matrix form, one visible step at a time."""

from betahat.analysis.by_hand import ByHand as by_hand
from betahat.data.shipped import data_sets, describe, load, read
from betahat.errors import BetahatError, set_language
from betahat.fit import Fit
from betahat.fitting import (
    F_critical,
    compare,
    compare_surfaces,
    correlation_test,
    from_arrays,
    polynomial,
    regress,
    surface,
    t_critical,
)
from betahat.practice.checking import check
from betahat.practice.problems import problem
from betahat.symbols import symbolic
from betahat.widgets.explorers import explore

__version__ = "0.2.0"

__all__ = [
    "BetahatError",
    "F_critical",
    "Fit",
    "by_hand",
    "check",
    "compare",
    "compare_surfaces",
    "correlation_test",
    "data_sets",
    "describe",
    "explore",
    "from_arrays",
    "load",
    "polynomial",
    "problem",
    "read",
    "regress",
    "set_language",
    "surface",
    "symbolic",
    "t_critical",
]
