"""What a formula means: its response and its terms, in R's order."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import reduce

from betahat import limits
from betahat.data import syntax
from betahat.data.syntax import EVERYTHING_ELSE, Call, Chain, Name, Node, Number, names_in
from betahat.data.transforms import FUNCTIONS
from betahat.errors import FormulaError, LimitError

Term = tuple[Node, ...]  # the variables that are multiplied together


def label(term: Term) -> str:
    return ":".join(map(str, term))


@dataclass(frozen=True)
class Formula:
    response: Node
    terms: tuple[Term, ...]
    intercept: bool = True

    def __str__(self) -> str:
        terms = ([] if self.intercept else ["0"]) + [label(term) for term in self.terms]
        return f"{self.response} ~ {' + '.join(terms) or '1'}"

    @property
    def variables(self) -> list[Node]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def predictor_names(self) -> list[str]:
        return list(dict.fromkeys(name for v in self.variables for name in names_in(v)))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*names_in(self.response), *self.predictor_names]))

    def with_terms(self, terms: Iterable[Term]) -> "Formula":
        return replace(self, terms=tuple(terms))


def parse(text: str, columns: Collection[str]) -> Formula:
    _refuse_unquoted_names(text, columns)
    response, right = syntax.Parser(text).sides()
    if not names_in(response):
        raise FormulaError("formula_number", number=str(response))
    expansion = _Expansion([name for name in columns if name not in names_in(response)])
    terms = sorted(expansion.terms(right), key=len)
    if {response} in terms:
        raise FormulaError("response_on_both_sides", name=str(response))
    if not terms and not expansion.intercept:
        raise FormulaError("empty_model")
    ordered = (tuple(sorted(term, key=expansion.first_seen.__getitem__)) for term in terms)
    return Formula(response, tuple(ordered), expansion.intercept)


def _refuse_unquoted_names(text: str, columns: Collection[str]) -> None:
    """A column called pre-post must not be read as pre minus post."""
    syntax.tokens(text)
    bare = re.sub(syntax.QUOTED, "`", syntax.normal(text))
    for name in columns:
        if name in bare and not syntax.is_plain(name) and name.partition("(")[0] not in FUNCTIONS:
            whole_word = rf"(?<!{syntax.PLAIN}){re.escape(name)}(?!{syntax.PLAIN})"
            if len(name) > 1 and re.search(whole_word, bare):
                raise FormulaError("needs_backticks", name=name, quoted=str(Name(name)))


Terms = list[frozenset[Node]]


class _Expansion:
    """Multiplies out the right side of a formula."""

    def __init__(self, other_columns: list[str]) -> None:
        self.other_columns, self.intercept = other_columns, True
        self.first_seen: dict[Node, int] = {}

    def terms(self, node: Node, removing: bool = False) -> Terms:
        match node:
            case Number("0" | "1" as digit):
                self.intercept = (digit == "1") != removing
                return []
            case _ if node == EVERYTHING_ELSE:
                return [term for name in self.other_columns for term in self.terms(Name(name))]
            case Number(text):
                raise FormulaError("formula_number", number=text)
            case Call("", inner):
                return self.terms(inner, removing)
            case Call("-", inner):
                return self.joined([], "-", inner)
            case Chain(base, (("^", power),)):
                return self.power(base, power)
            case Chain(first, rest):
                start = self.terms(first, removing)
                return reduce(lambda terms, link: self.joined(terms, *link), rest, start)
        self.first_seen.setdefault(node, len(self.first_seen))
        return [frozenset([node])]

    def joined(self, left: Terms, operator: str, node: Node) -> Terms:
        right = self.terms(node, removing=operator == "-")
        if operator == "+":
            return _distinct(left + right)
        if operator == "-":
            if right and not set(right) & set(left):
                raise FormulaError("nothing_to_remove", term=str(node))
            return [term for term in left if term not in right]
        if operator == "/" or not left or not right:
            raise FormulaError("arithmetic_outside_I", operator=operator)
        products = _products(left, right)
        return _distinct(left + right + products if operator == "*" else products)

    def power(self, base: Node, power: Node) -> Terms:
        terms = result = self.terms(base)
        if (
            len(terms) < 2
            or not str(power).isdecimal()
            or not 0 < int(str(power)) <= limits.EXPONENT
        ):
            raise FormulaError("bare_power", power=f"{base}^{power}")
        for _ in range(min(int(str(power)), len(terms)) - 1):
            result = _distinct(_products(terms, result))
        return result


def _products(left: Terms, right: Terms) -> Terms:
    if len(left) * len(right) > 50 * limits.FORMULA_TERMS:
        raise LimitError("too_many_terms", limit=limits.FORMULA_TERMS)
    return [a | b for a in left for b in right]


def _distinct(terms: Terms) -> Terms:
    terms = list(dict.fromkeys(terms))
    if len(terms) > limits.FORMULA_TERMS:
        raise LimitError("too_many_terms", limit=limits.FORMULA_TERMS)
    return terms
