"""Chance that does not depend on the machine or on NumPy."""

import hashlib
from collections.abc import Sequence
from typing import Any


class Dice:
    """Random whole numbers from a seed."""

    def __init__(self, seed: object) -> None:
        self._state = str(seed).encode()

    def between(self, low: int, high: int) -> int:
        self._state = hashlib.sha256(self._state).digest()
        return low + int.from_bytes(self._state) % (high - low + 1)

    def pick(self, choices: Sequence[Any]) -> Any:
        return choices[self.between(0, len(choices) - 1)]
