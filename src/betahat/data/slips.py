"""Text in a file that would become categories, but was more likely not meant to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from betahat.data.cells import are_dates
from betahat.data.numerals import readings
from betahat.data.variables import Factor, Variable
from betahat.errors import DataError

NUMBER_AND_UNIT = re.compile(r"[-+−]?[0-9][0-9., \u00a0]*?\s*([^0-9.,\s+][^0-9]*[23]?)")
DATE = re.compile(r"\d{4}-\d\d-\d\d\b.*|\d\d?[./]\d\d?[./]\d{2,4}")
AS_LATIN = str.maketrans("АВЕКМНОРСТХаеорсух", "ABEKMHOPCTXaeopcyx")


def with_objection(name: str, variable: Variable) -> Variable:
    if isinstance(variable, Factor) and (objection := _objection(name, variable)):
        return replace(variable, objection=objection)
    return variable


def _objection(name: str, factor: Factor) -> DataError | None:
    levels = factor.levels
    if are_dates(levels) or (factor.objection and all(map(DATE.fullmatch, levels))):
        return DataError("dates", name=name, cell=levels[0])
    measured = [match for level in levels if (match := NUMBER_AND_UNIT.fullmatch(level[:60]))]
    for unit, count in Counter(match[1] for match in measured).most_common(1):
        if count > max(1, len(levels) / 2) and not re.fullmatch(
            r"[-–~:/][23]", unit
        ):  # not a range
            cell = next(match[0] for match in measured if match[1] == unit)
            if unit in "%％" and (bare := next(filter(readings, levels), None)):
                return DataError("mixed_per_cent", name=name, first=cell, second=bare)
            return DataError("numbers_with_unit", name=name, unit=unit, cell=cell)
    if pair := lookalikes(levels):
        first, second = pair
        same_look = first != second and first.translate(AS_LATIN) == second.translate(AS_LATIN)
        key = "mixed_alphabets" if same_look else "lookalike_levels"
        return DataError(key, name=name, first=first, second=second)
    return None


def lookalikes(levels: Sequence[str]) -> tuple[str, str] | None:
    """Two categories that differ only in capitals, spaces, a closing stop, or letters that look the same."""
    seen: dict[str, str] = {}
    for level in levels:
        letters = "".join(unicodedata.normalize("NFKC", level).split()).rstrip(".,;。\0")
        for look in (letters.casefold().replace("ё", "е"), letters.translate(AS_LATIN).casefold()):
            if (first := seen.setdefault(look, level)) != level:
                return first[:60], level[:60]
    return None
