"""One explorer for each lesson. Each module's `EXPLORER` is its class."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from betahat.errors import one_of

if TYPE_CHECKING:
    from betahat.widgets.explorer import Explorer

# In the order of the lessons
NAMES = (
    *("line", "product", "design", "sums", "row_operations", "plane", "projection", "squares"),
    *("freedom", "resampling", "null_F", "predictors", "bands", "collinearity", "rounding"),
    *("surfaces", "leverage", "assumptions", "box_cox"),
)


def explore(name: str, *arguments: Any, **options: Any) -> "Explorer":
    """An explorer by name. Those that show data take a formula and your own data."""
    module = import_module(f"{__name__}.{one_of(name, NAMES, 'name')}")
    return module.EXPLORER(*arguments, **options)
