"""A step's own code as a formula: in symbols, with its numbers put in, or for one entry."""

import math
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.document import (
    ACROSS,
    DOWN,
    Atom,
    Fence,
    Grid,
    Math,
    Over,
    Power,
    Row,
    op,
    row,
)
from betahat.display.notation import notation
from betahat.display.working import Working
from betahat.engine.arithmetic import inverse
from betahat.engine.graph import Rule, needs
from betahat.engine.recording import Record
from betahat.language.numerals import raised, separator
from betahat.textbook.elimination import cofactor

Index = tuple[Any, ...]  # positions, or the letters ᵢ and ⱼ; empty for the whole value

SUM, PRODUCT, TIGHT = 1, 2, 3
SIGNS = {"+": "+", "-": "−", "plus_minus": "±"}
TAILS = {"t_tail": "t", "F_tail": "F", "chi2_tail": "χ²"}
QUANTILES = {"t_quantile": "t", "F_quantile": "F"}
THIN = Atom("\u2009")


def record_of(rule: Rule) -> Record:
    result: Record = rule(*(Record("step", (name,)) for name in needs(rule)))
    return result


def axes_of(record: Any) -> str:
    if not isinstance(record, Record):
        return ""
    if record.operation == "step":
        return notation(record.operands[0]).axes
    first, *others = map(axes_of, record.operands)
    match record.operation:
        case "transpose":
            return first[::-1]
        case "@":
            return first[:-1] + others[0][1:]
        case "diagonal":
            return first[:1]
        case "total" | "sum_of_squares" | "determinant":
            return ""
    return max([first, *others], key=len)


def factors(record: Record) -> list[Record]:
    return (
        [f for part in record.operands for f in factors(part)]
        if record.operation == "@"
        else [record]
    )


def _binding(math: Math) -> int:
    """How tightly this holds together: what binds less tightly than its place needs brackets."""
    if isinstance(math, Atom):
        negative, scientific = math.text.startswith("−"), "×" in math.text
        return SUM if negative else PRODUCT if scientific or math.text.startswith("Σ") else TIGHT
    if isinstance(math, Row):
        signs = [item.text for item in math.items if isinstance(item, Atom)]
        return SUM if {"+", "−", "±"} & set(signs) else PRODUCT
    return PRODUCT if isinstance(math, Over) else TIGHT


def bracketed(math: Math, place: int) -> Math:
    return Fence(math) if _binding(math) < place else math


def joined(items: list[Math], between: Math) -> Row:
    return row(*[part for item in items for part in (between, item)][1:])


def arguments(items: list[Math]) -> Row:
    """With commas between them, unless the comma is the decimal mark."""
    return joined(items, Atom(f"{separator()}\u2009"))


class InSymbols:
    times: Math = THIN

    def __call__(self, record: Any, index: Index = ()) -> Math:
        if not isinstance(record, Record):
            return Atom("π") if record == math.pi else values.number(str(record))
        index = index if axes_of(record) else ()
        first = record.operands[0]
        match record.operation:
            case "step":
                return self.leaf(first, index)
            case "transpose":
                return self.transposed(first, index)
            case "diagonal":
                return self(first, index * 2)
            case "@":
                return self.product(record, index)
            case "inverse" | "determinant":
                return self.of_matrix(record, index)
            case "total" | "sum_of_squares":
                return self.total(first if record.operation == "total" else first**2)
        return self.elementwise(
            record.operation, [self(part, index) for part in record.operands], record
        )

    def elementwise(self, operation: str, parts: list[Math], record: Record) -> Math:
        a, b = parts[0], parts[-1]
        match operation:
            case "+" | "-" | "plus_minus":
                return row(a, op(SIGNS[operation]), bracketed(b, PRODUCT))
            case "*":
                plain_number = not isinstance(record.operands[1], Record) and b != Atom("π")
                return row(
                    bracketed(a, PRODUCT),
                    op("·") if plain_number or isinstance(a, Over) else self.times,
                    bracketed(b, PRODUCT),
                )
            case "/":
                return Over(a, b)
            case "**":
                return Power(bracketed(a, TIGHT), raised(record.operands[1]))
            case "negative":
                return row(values.MINUS, bracketed(a, PRODUCT))
            case "sqrt" | "abs":
                return Fence(a, "root" if operation == "sqrt" else "bars")
            case "log":
                return row(Atom("ln"), Fence(a))
        if operation in QUANTILES:
            return row(Atom(QUANTILES[operation]), Fence(arguments(parts)))
        distribution = row(Atom(TAILS[operation]), Fence(arguments(parts[1:])))
        return row(Atom("P"), Fence(row(distribution, op(">"), a)))

    def leaf(self, name: str, index: Index) -> Math:
        symbol, _, entry = notation(name)
        if not index:
            return Atom(symbol)
        mark = "".join(
            f"₍{i}₎" if len(index) > 1 and max(map(len, index)) > 1 else i for i in index
        )
        if entry:
            return Atom(entry.format(mark))
        return Atom(f"[{symbol}]{mark}" if "ᵀ" in symbol or "(" in symbol else symbol + mark)

    def transposed(self, operand: Record, index: Index) -> Math:
        return Power(self(operand), "ᵀ")

    def product(self, record: Record, index: Index) -> Math:
        return joined([bracketed(self(factor), PRODUCT) for factor in factors(record)], THIN)

    def of_matrix(self, record: Record, index: Index) -> Math:
        inner = self(record.operands[0])
        if record.operation == "inverse":
            return Power(inner if isinstance(inner, Grid) else Fence(inner), "⁻¹")
        return (
            Grid(inner.cells, bars=True)
            if isinstance(inner, Grid)
            else row(Atom("det"), Fence(inner))
        )

    def total(self, term: Record) -> Math:
        return row(Atom("Σ"), bracketed(self(term, ("ᵢ",)), PRODUCT))


class InNumbers(InSymbols):
    """`exact` turns false as soon as a rounded number is put in."""

    times = op("·")

    def __init__(self, working: Working) -> None:
        self.working, self.exact = working, True

    def value(self, record: Record) -> Any:
        if record.operation == "step":
            return self.working[record.operands[0]]
        parts = [self.value(part) for part in record.operands]
        if record.operation == "@":
            return parts[0] @ parts[1]
        return parts[0].T if record.operation == "transpose" else inverse(parts[0])

    def put_in(self, record: Record, index: Index = ()) -> Math:
        leaf = record.operands[0] if record.operation == "transpose" else record
        name, value = str(leaf.operands[0]), self.value(record)
        math, exact = self.working.operand(
            name, value[index] if index else value, "" if index else axes_of(record)
        )
        self.exact &= exact
        return math

    def leaf(self, name: str, index: Index) -> Math:
        return self.put_in(Record("step", (name,)), index)

    def transposed(self, operand: Record, index: Index) -> Math:
        math = self.put_in(operand.T, index)
        if isinstance(math, Grid) and len(axes_of(operand)) == 1:
            return Grid([[ACROSS if c[0] == DOWN else c[0] for c in math.cells]])
        return math

    def product(self, record: Record, index: Index) -> Math:
        if not index:
            return super().product(record, index)
        left, right = record.operands
        split = len(axes_of(left)) - 1

        def term(i: int) -> Math:
            a, b = self.put_in(left, (*index[:split], i)), self.put_in(right, (i, *index[split:]))
            return row(bracketed(a, PRODUCT), self.times, bracketed(b, PRODUCT))

        shown = self.working.axes[axes_of(left)[-1]].shown(10)
        return joined([ACROSS if i is None else term(i) for i in shown], op("+"))

    def of_matrix(self, record: Record, index: Index) -> Math:
        inner = record.operands[0]
        if inner.operation != "step":
            return Power(self.put_in(inner), "⁻¹")
        A = self.value(inner)
        if index:
            det = self.working["det"]
            top = (
                cofactor(A, *index[::-1])
                if A.dtype == object
                else self.value(Record("step", ("XtX_inv",)))[index] * det
            )
            return Over(self.scalar(top), self.scalar(det))
        if len(A) != 2:
            return super().of_matrix(record, index)
        (a, b), (c, d) = [[bracketed(self.scalar(v), PRODUCT) for v in line] for line in A]
        if record.operation == "determinant":
            return row(a, self.times, d, op("−"), b, self.times, c)
        swapped, _ = self.working.operand(
            "XtX", np.array([[A[1, 1], -A[0, 1]], [-A[1, 0], A[0, 0]]]), "pp"
        )
        det = self.working["det"]
        return row(Over(values.number("1"), self.scalar(det)), self.times, swapped)

    def scalar(self, value: Any) -> Math:
        write, exact = values.shortest([value], data_like=True)
        self.exact &= exact
        return write(value)

    def total(self, term: Record) -> Math:
        shown = self.working.axes[axes_of(term)].shown(10)
        terms = [ACROSS if i is None else bracketed(self(term, (i,)), PRODUCT) for i in shown]
        return joined(terms, op("+"))
