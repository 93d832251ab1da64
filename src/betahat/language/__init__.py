"""Every word that a user reads, and the way that numbers are written."""

from betahat.language.choice import available, current, set_language, speaking
from betahat.language.messages import Message, catalogue, has_message, say, sentences
from betahat.language.numerals import decimal, decimal_mark, listed

__all__ = [
    "Message",
    "available",
    "catalogue",
    "current",
    "decimal",
    "decimal_mark",
    "has_message",
    "listed",
    "say",
    "sentences",
    "set_language",
    "speaking",
]
