"""Taking a Unicode symbol such as (XᵀX)⁻¹ or β̂₁ apart, for formats that set it properly."""

import re
import unicodedata
from collections.abc import Iterator

RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₍₎"
HAT, BAR = "\u0302", "\u0304"
PIECES = re.compile(
    rf"(?P<raised>[{RAISED}*]+)|(?P<lowered>[{LOWERED}]+)|_(?P<subscript>[^\W{RAISED}{LOWERED}]+)"
    rf"|(?P<hat>.){HAT}|(?P<bar>.){BAR}"
    r"|(?P<word>SS[A-Z]*|MS[ER]|[AB]IC|PRESS|VIF|DFFITS|DW|BP|[CP]I|[a-z]{2,})|(?P<letter>[A-Za-zα-ω])|(?P<other>.)"
)


def pieces(symbol: str) -> Iterator[tuple[str, str]]:
    """Each piece's role and its plain text."""
    for match in PIECES.finditer(unicodedata.normalize("NFD", symbol).replace("=\u0338", "≠")):
        role = str(match.lastgroup)
        text = unicodedata.normalize(
            "NFKC" if role in ("raised", "lowered") else "NFC", match[role]
        )
        yield role, text
