"""Polynomials and response surfaces: multiple regression on powers and products."""

from itertools import combinations

from betahat import limits
from betahat.analysis.result import Columns, Result, plain
from betahat.data.design import build
from betahat.data.formula import Formula, Term
from betahat.data.syntax import Call, Chain, Name, Node, Number
from betahat.errors import BetahatError, RankError, one_of
from betahat.model import Model

SURFACES = ("linear", "pure_quadratic", "interaction", "quadratic")


def _power(variable: Node, exponent: int) -> Term:
    plain_base = isinstance(variable, Name) or getattr(variable, "function", "") != "I"
    base = variable if plain_base or not isinstance(variable, Call) else Call("", variable.argument)
    return (Call("I", Chain(base, (("^", Number(str(exponent))),))),)


def polynomial_formula(formula: Formula, degree: int) -> Formula:
    if len(formula.variables) != 1 or degree not in range(limits.EXPONENT + 1):
        raise BetahatError("polynomial", limit=limits.EXPONENT)
    powers = [_power(formula.variables[0], exponent) for exponent in range(2, int(degree) + 1)]
    return formula.with_terms([*formula.terms, *powers] if degree else [])


def surface_formula(formula: Formula, kind: str) -> Formula:
    one_of(kind, SURFACES, "kind")
    variables = formula.variables
    squares = [_power(variable, 2) for variable in variables] if "quadratic" in kind else []
    products = combinations(variables, 2) if kind in ("interaction", "quadratic") else []
    return formula.with_terms([*((variable,) for variable in variables), *squares, *products])


class Surfaces(Result):
    """The four response surfaces side by side. One that the data cannot determine is left out."""

    kind = "surfaces"

    def __init__(self, linear: Model) -> None:
        super().__init__(linear, linear.best)
        design = linear.design
        full = Model(
            build(surface_formula(design.formula, "quadratic"), design.frame), linear.notes
        )
        self.models: dict[str, Model] = {}
        self.undetermined: list[str] = []
        for kind in SURFACES:
            formula = surface_formula(design.formula, kind)
            kept = [j for term in ((), *formula.terms) for j in full.design.columns_of(term)]
            model = full.subset(kept, formula)
            try:
                model.value("beta")
            except RankError:
                if kind == "linear":
                    raise
                self.undetermined.append(kind)
            else:
                self.models[kind] = model

    def columns(self) -> Columns:
        steps = ("p", "df_error", "R2", "R2_adj", "s", "loo_error")
        values = {name: [plain(m.value(name)) for m in self.models.values()] for name in steps}
        return {"surface": list(self.models), **values}
