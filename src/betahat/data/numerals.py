"""Numbers as people write them: 1,5 and 1.5; 1 234,5 and 1,234.5; −1; full-width digits."""

import re

AS_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–。\u00a0\u202f\u2009\u3000’", "--.    '"),
}


def _pattern(point: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<group>[{groups}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
    digits = rf"(?:{grouped}|[0-9]+)(?:[{point}][0-9]*)?|[{point}][0-9]+"
    return re.compile(rf"[-+]?(?:{digits})(?:(?(group)(?!))[eE][-+]?[0-9]+)?")


PATTERNS = {".": _pattern(".", ", '"), ",": _pattern(",", ". '")}


def readings(text: str) -> dict[str, str]:
    """For each decimal mark under which the text is a number, that number as Python writes it."""
    text = text.translate(AS_ASCII).strip()
    return {
        mark: (text.replace(match["group"], "") if match["group"] else text).replace(mark, ".")
        for mark, pattern in PATTERNS.items()
        if (match := pattern.fullmatch(text))
    }
