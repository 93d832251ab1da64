"""An operand that records what is done to it: a step run on it gives its own formula."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any


def _operator(name: str, reflected: bool = False) -> Callable[["Record", Any], "Record"]:
    return lambda self, other: Record(name, (other, self) if reflected else (self, other))


@dataclass(frozen=True, eq=False)
class Record:
    """An operation and its operands. The operation `step` is a leaf: its operand is a name."""

    operation: str
    operands: tuple[Any, ...]

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __matmul__, __pow__ = _operator("@"), _operator("**")

    def __neg__(self) -> "Record":
        return Record("negative", (self,))

    def __abs__(self) -> "Record":
        return Record("abs", (self,))

    @property
    def T(self) -> "Record":
        return Record("transpose", (self,))


def recorded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let a function appear in formulas under its own name."""

    @wraps(function)
    def compute_or_record(*operands: Any) -> Any:
        if any(isinstance(operand, Record) for operand in operands):
            return Record(function.__name__, operands)
        return function(*operands)

    return compute_or_record
