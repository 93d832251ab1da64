"""Reading a formula into a tree. The text is never evaluated as Python."""

import re
import unicodedata
from dataclasses import dataclass

from betahat import limits
from betahat.errors import FormulaError, LimitError

NUMBER = re.compile(r"(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?")
PLAIN = r"[^\s`'\"~+\-*/:^(),=|%$<>\[\]{};!&@#?\\]"
QUOTED = r"`(?:[^`\\]|\\.)+`"
TOKEN = re.compile(rf"{QUOTED}|{NUMBER.pattern}(?!{PLAIN})|{PLAIN}+|\*\*|\S")
AS_ASCII = str.maketrans(
    "～〜∼＋－−–＊×／：＾（），＝０１２３４５６７８９", "~~~+---**/:^(),=0123456789"
)
PRECEDENCE = (("+", "-"), ("*", "/"), (":",))


@dataclass(frozen=True)
class Name:
    text: str

    def __str__(self) -> str:
        """As R prints it: in backticks unless it is a plain name."""
        if is_plain(self.text) and not self.text[0].isdigit():
            return self.text
        return "`" + self.text.replace("\\", "\\\\").replace("`", "\\`") + "`"


@dataclass(frozen=True)
class Number:
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Call:
    """A function of one argument. The functions "" and "-" are brackets and the minus sign."""

    function: str
    argument: "Node"

    def __str__(self) -> str:
        return f"-{self.argument}" if self.function == "-" else f"{self.function}({self.argument})"


@dataclass(frozen=True)
class Chain:
    """Operands joined by operators of one precedence."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        links = (
            f" {sign} {node}" if sign in "+-*" else f"{sign}{node}" for sign, node in self.rest
        )
        return str(self.first) + "".join(links)


Node = Name | Number | Call | Chain
EVERYTHING_ELSE = Number(".")


def normal(name: object) -> str:
    """Names compare in NFC (NFKC would turn x² into x2), and any run of white space is a space."""
    return " ".join(unicodedata.normalize("NFC", str(name)).split())


def is_plain(name: str) -> bool:
    return bool(re.fullmatch(f"{PLAIN}+", name.translate(AS_ASCII))) and name != "."


def names_in(node: Node) -> list[str]:
    match node:
        case Name(text):
            return [text]
        case Call(_, argument):
            return names_in(argument)
        case Chain(first, rest):
            return [name for part in (first, *(n for _, n in rest)) for name in names_in(part)]
    return []


def tokens(formula: str) -> list[str]:
    if not isinstance(formula, str):
        raise FormulaError("formula_not_text")
    if len(formula) > limits.FORMULA_LENGTH:
        raise LimitError("formula_too_long", limit=limits.FORMULA_LENGTH)
    text = normal(formula)
    # The translation keeps positions, so names can be cut from the text as it was typed.
    return [
        text[slice(*match.span())] if _is_name(match[0]) else match[0].replace("**", "^")
        for match in TOKEN.finditer(text.translate(AS_ASCII))
    ]


def _is_name(token: str) -> bool:
    return (token[0] == "`" and len(token) > 2) or (is_plain(token) and not NUMBER.fullmatch(token))


def quoted_names(formula: str) -> list[str]:
    """Every name in a formula, before it is known whether the formula is sound."""
    return [_unquoted(token) for token in tokens(formula) if _is_name(token)]


def _unquoted(token: str) -> str:
    return normal(re.sub(r"\\([`\\])", r"\1", token[1:-1])) if token[0] == "`" else token


def without_backticks(formula: str) -> str:
    return re.sub(QUOTED, lambda name: _unquoted(name[0]), formula)


class Parser:
    def __init__(self, formula: str) -> None:
        self.ahead, self.depth = tokens(formula)[::-1], 0

    def sides(self) -> tuple[Node, Node]:
        if self.ahead.count("~") != 1 or "~" in (self.ahead[0], self.ahead[-1]):
            raise FormulaError("formula_shape")
        left = self.chain()
        self.expect("~")
        right = self.chain()
        self.expect("")
        return left, right

    def peek(self) -> str:
        return self.ahead[-1] if self.ahead else ""

    def expect(self, token: str) -> None:
        if self.peek() != token:
            raise self.unexpected()
        del self.ahead[-1:]

    def unexpected(self) -> FormulaError:
        if not self.ahead:
            return FormulaError("formula_ends_early")
        return FormulaError("formula_unexpected", token=self.peek()[:60])

    def chain(self, level: int = 0) -> Node:
        if level == len(PRECEDENCE):
            return self.signed()
        first, rest = self.chain(level + 1), []
        while self.peek() in PRECEDENCE[level]:
            rest.append((self.ahead.pop(), self.chain(level + 1)))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise LimitError("formula_too_deep", limit=limits.FORMULA_DEPTH)
        if self.peek() in ("+", "-"):
            node = Call("-", self.signed()) if self.ahead.pop() == "-" else self.signed()
        else:
            node = self.atom()
            if self.peek() == "^":
                node = Chain(node, ((self.ahead.pop(), self.signed()),))
        self.depth -= 1
        return node

    def atom(self) -> Node:
        token = self.peek()
        if token == "(":
            return self.call("")
        if token == "." or NUMBER.fullmatch(token):
            return Number(self.ahead.pop())
        if not token or not _is_name(token):
            raise self.unexpected()
        self.ahead.pop()
        return self.call(token) if self.peek() == "(" else Name(_unquoted(token))

    def call(self, function: str) -> Node:
        if function == "poly":
            raise FormulaError("formula_poly")
        self.expect("(")
        argument = self.chain()
        self.expect(")")
        return Call(function, argument)
