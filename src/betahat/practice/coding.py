"""A step that the student programs as a function of X and y, and hands in as source text."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from betahat.engine.arithmetic import as_floats
from betahat.fitting import from_arrays
from betahat.language import Message
from betahat.practice.dice import Dice
from betahat.practice.key import Key
from betahat.practice.tasks import Function, Outcome, Task, Verdicts, is_close

Cases = Sequence[tuple[Any, Any]]  # X and y

# The model solutions, as a student would write them. Each line uses only those above it.
LINES = {
    "n": "len(y)",
    "p": "X.shape[1]",
    "XtX": "X.T @ X",
    "Xty": "X.T @ y",
    "XtX_inv": "np.linalg.inv(XtX)",
    "beta": "XtX_inv @ Xty",
    "fitted": "X @ beta",
    "residuals": "y - fitted",
    "H": "X @ XtX_inv @ X.T",
    "SSE": "residuals @ residuals",
    "SSTO": "np.sum((y - y.mean()) ** 2)",
    "SSR": "SSTO - SSE",
    "MSE": "SSE / (n - p)",
    "MSR": "SSR / (p - 1)",
    "s": "np.sqrt(MSE)",
    "R2": "SSR / SSTO",
    "R2_adj": "1 - MSE / (SSTO / (n - 1))",
    "F": "MSR / MSE",
    "cov": "MSE * XtX_inv",
    "se": "np.sqrt(np.diag(cov))",
    "t": "beta / se",
    "leverage": "np.diag(H)",
    "rstandard": "residuals / (s * np.sqrt(1 - leverage))",
    "cooks_distance": "rstandard**2 * leverage / (p * (1 - leverage))",
}
FUNCTIONS = list(LINES)[2:]
SIZES = ((6, 1), (8, 2), (9, 3), (12, 2))  # rows and predictors
EXAMPLE = ([[1, x] for x in range(1, 6)], [1, 1, 8, 7, 8])
UNTOUCHED = re.compile(r"(importnumpyasnp)?(def\w+\(X,y\):return\.\.\.)?")


def draw_cases(seed: str) -> Cases:
    """Small whole numbers, on which every step is defined and any sound formula is accurate."""
    dice, cases = Dice(seed), list[tuple[Any, Any]]()
    while len(cases) < len(SIZES):
        n, k = SIZES[len(cases)]
        X = [[1, *(dice.between(1, 9) for _ in range(k))] for _ in range(n)]
        y = [sum(row) + dice.between(0, 12) for row in X]
        if np.linalg.cond(X) < 200:
            fit = from_arrays(X, y)
            if 0.1 < fit.R2 < 0.95 and fit.leverage.max() < 0.9:
                cases.append((X, y))
    return cases


def is_written(source: object) -> bool:
    return isinstance(source, str) and not UNTOUCHED.fullmatch(re.sub(r"#.*|\s", "", source))


def defines(source: str, name: str) -> bool:
    return bool(re.search(rf"(?m)^(def +{name}\b|{name} *=)", source))


def cells_for(name: str, sources: Mapping[str, Any]) -> list[str]:
    """A function's cell, after those of the student's other functions that it calls."""
    needed = [name]
    for user in needed:
        needed += [
            other
            for other, source in sources.items()
            if other not in needed and is_written(source)
            if re.search(rf"\b{other}\b", sources[user]) and not defines(sources[user], other)
        ]
    return [sources[each] for each in reversed(needed)]


class Coding(Task):
    """The `cases` stay with the lecturer: a student's notebook has none."""

    def __init__(self, step: str, cases: Cases = ()) -> None:
        self.step, self.cases, self.name = step, cases, f"compute_{step}"
        values = {"name": self.name, "step": Message(f"steps.{step}.title")}
        super().__init__("practice.coding", values=values)

    def source(self, *body: str) -> str:
        """With no body, what the student starts from."""
        lines = "\n    ".join(body or ["return ..."])
        return f"import numpy as np\n\n\ndef {self.name}(X, y):\n    {lines}"

    def solution(self) -> dict[str, Any]:
        body = [f"return {LINES[self.step]}"]
        for name in reversed(LINES):
            if any(re.search(rf"(?<![\w.]){name}\b", line) for line in body):
                body.insert(0, f"{name} = {LINES[name]}")
        return {"answer": self.source(*body)}

    @cached_property
    def function(self) -> Function:
        return Function(self.key, lambda X, y: getattr(from_arrays(X, y), self.step), self.cases)

    def judge(self, outcomes: Sequence[Outcome]) -> Verdicts:
        return {self.step: self.function.judge(outcomes, lambda: self._mistake(outcomes))}

    def _mistake(self, outcomes: Sequence[Outcome]) -> str | None:
        """The known mistake that gives what was returned in every case that is wrong."""
        among = None
        for (X, y), got in zip(self.cases, outcomes, strict=True):
            if not isinstance(got, np.ndarray):
                return None
            key = Key.of_fit(from_arrays(X, y).model, [self.step])
            if not is_close(got, as_floats(key.truth(self.step))):
                values = key.mistaken_values(self.step, {}, among)
                among = [mistake for mistake, value in values if is_close(got, as_floats(value))]
        return among[0] if among else None
