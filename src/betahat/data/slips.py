"""Text in a file that would become categories, but was more likely not meant to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from betahat.data.cells import are_months
from betahat.data.variables import Factor, Variable
from betahat.errors import DataError

NUMBER_AND_UNIT = re.compile(r"[-+−]?[0-9][0-9., \u00a0]*?\s*([^0-9.,\s+][^0-9]*[23]?)")


def with_objection(name: str, variable: Variable) -> Variable:
    if isinstance(variable, Factor) and (objection := _objection(name, variable.levels)):
        return replace(variable, objection=objection)
    return variable


def _objection(name: str, levels: Sequence[str]) -> DataError | None:
    if are_months(levels):
        return DataError("dates", name=name, cell=levels[0])
    measured = [match for level in levels if (match := NUMBER_AND_UNIT.fullmatch(level[:60]))]
    for unit, count in Counter(match[1] for match in measured).most_common(1):
        if count > max(1, len(levels) / 2) and not re.fullmatch(
            r"[-–~:/][23]", unit
        ):  # not a range
            cell = next(match[0] for match in measured if match[1] == unit)
            return DataError("numbers_with_unit", name=name, unit=unit, cell=cell)
    if pair := lookalikes(levels):
        return DataError("lookalike_levels", name=name, first=pair[0], second=pair[1])
    return None


def lookalikes(levels: Sequence[str]) -> tuple[str, str] | None:
    """Two categories that differ only in capitals, spaces, the width of letters or a closing stop."""
    seen: dict[str, str] = {}
    for level in levels:
        letters = "".join(unicodedata.normalize("NFKC", level).casefold().split())
        if (first := seen.setdefault(letters.rstrip(".,;。\0"), level)) != level:
            return first[:60], level[:60]
    return None
