"""Stepwise selection, as R's `step` does it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from betahat.analysis.result import Columns, Result
from betahat.data.design import build
from betahat.data.formula import Term, label
from betahat.engine.arithmetic import rounded
from betahat.errors import BetahatError, one_of
from betahat.model import Model

F = TypeVar("F")
Terms = tuple[Term, ...]


@dataclass(frozen=True)
class Candidate:
    """A model one move away. The move is "- x", "+ x", or empty for staying."""

    move: str
    terms: Terms
    SSE: float
    rank: int
    score: float


class Selection(Result, Generic[F]):
    """`fit` is the chosen model; `moves` and `scores` trace the way to it.

    A score is n·ln(SSE/n) + penalty·p, which differs from `fit.AIC` by a constant.
    """

    kind = "step"

    def __init__(self, model: Model, direction: str, criterion: str, as_fit: Callable[[Model], F]):
        self.direction = one_of(direction, ("backward", "forward", "both"), "direction")
        self.criterion = one_of(criterion, ("AIC", "BIC"), "criterion")
        self.penalty = 2 if criterion == "AIC" else math.log(model.system.n)
        design = model.design
        self._full = Model(build(design.formula, design.frame, model.system.constant), model.notes)
        self._forced = tuple(
            t for t in design.formula.terms if model.system.constant in design.columns_of(t)
        )
        start = self._forced if direction == "forward" else design.formula.terms
        self.path = [self._candidate("", start)]
        self.rounds: list[list[Candidate]] = []
        while True:
            here = self.path[-1]
            staying = Candidate("", here.terms, here.SSE, here.rank, here.score)
            options = [*self._removals(here), *self._additions(here)]
            self.rounds.append(sorted([staying, *options], key=lambda c: c.score))
            redundant = [c for c in options if c.move[0] == "-" and c.rank == here.rank]
            best = redundant[-1] if redundant else self.rounds[-1][0]
            if not redundant and best.score >= here.score - 1e-7:
                break
            self.path.append(best)
        if not here.terms and not design.formula.intercept:
            raise BetahatError("empty_model")
        chosen = self._model(here.terms)
        super().__init__(chosen.without_dependent_columns(), chosen.best)
        self.fit = as_fit(self.model)

    @property
    def moves(self) -> list[str]:
        return [candidate.move for candidate in self.path[1:]]

    @property
    def scores(self) -> list[float]:
        return [candidate.score for candidate in self.path]

    def columns(self) -> Columns:
        formula = self._full.design.formula
        return {
            "move": [c.move for c in self.path],
            "model": [str(formula.with_terms(c.terms)) for c in self.path],
            "SSE": [c.SSE for c in self.path],
            "score": self.scores,
        }

    @property
    def _recodes(self) -> bool:
        """Without a constant, a factor's columns depend on which other terms are there."""
        return bool(self._full.design.levels) and not self._full.design.formula.intercept

    def _model(self, terms: Terms) -> Model:
        design = self._full.design
        formula = design.formula.with_terms(terms)
        if self._recodes:
            return Model(build(formula, design.frame), self._full.notes)
        return self._full.subset(
            [j for term in ((), *terms) for j in design.columns_of(term)], formula
        )

    def _scored(self, move: str, terms: Terms, SSE: float, rank: int) -> Candidate:
        if not SSE:
            raise BetahatError("needs_error", what="step()")
        n = self._full.system.n
        return Candidate(move, terms, SSE, rank, n * math.log(SSE / n) + self.penalty * rank)

    def _candidate(self, move: str, terms: Terms) -> Candidate:
        if not terms and not self._full.design.formula.intercept:
            return self._scored(move, terms, float(self._full.solution.remaining[0]), 0)
        model = self._model(terms)
        return self._scored(move, terms, float(model.solution.SSE), model.default["rank"])

    def _removals(self, here: Candidate) -> Iterator[Candidate]:
        if self.direction == "forward" or not here.terms:
            return
        model = self._model(here.terms)
        for term in here.terms:
            if term in self._forced or any(set(term) < set(other) for other in here.terms):
                continue  # a term stays while an interaction holds it
            move, rest = f"- {label(term)}", tuple(t for t in here.terms if t != term)
            if self._recodes or model.solution.dependencies:
                yield self._candidate(move, rest)
                continue
            columns = model.design.columns_of(term)
            b = rounded(model.solution.beta[columns])
            loss = b @ np.linalg.solve(model.solution.rounded_inverse[np.ix_(columns, columns)], b)
            yield self._scored(move, rest, here.SSE + float(loss), here.rank - len(columns))

    def _additions(self, here: Candidate) -> Iterator[Candidate]:
        absent = [term for term in self._full.design.formula.terms if term not in here.terms]
        for term in absent if self.direction != "backward" else []:
            terms = tuple(sorted((*here.terms, term), key=self._full.design.formula.terms.index))
            fits = here.rank + len(self._full.design.columns_of(term)) < self._full.system.n
            if fits and not any(set(other) < set(term) for other in absent):
                yield self._candidate(f"+ {label(term)}", terms)
