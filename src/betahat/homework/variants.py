"""One student's version of a problem: generated, or on a sample of the lecturer's data."""

from typing import Any

import numpy as np

from betahat import limits
from betahat.engine.arithmetic import as_floats
from betahat.errors import BetahatError
from betahat.practice.coding import Coding, draw_cases
from betahat.practice.dice import Dice
from betahat.practice.problems import chain_of, draw, specification
from betahat.practice.tasks import Chain

Spec = dict[str, Any]


def task_of(spec: Spec) -> Chain | Coding:
    return Coding(spec["function"], spec.get("cases", ())) if "function" in spec else chain_of(spec)


def for_student(spec: Spec) -> Spec:
    """Without the cases that a function will be tried on."""
    return {key: value for key, value in spec.items() if key != "cases"}


def drawn(problem: Spec, seed: str) -> Spec:
    if "function" in problem:
        return problem | {"cases": draw_cases(seed)}
    if "kind" in problem:
        kind, decimals = problem["kind"], problem["decimals"]
        return problem | specification(kind, draw(kind, seed, decimals), decimals)
    dice, n = Dice(seed), len(next(iter(problem["data"].values())))
    for attempts_left in reversed(range(50 if "rows" in problem else 1)):
        rows = sorted(
            sorted(range(n), key=lambda _: dice.between(0, 2**60))[: problem.get("rows", n)]
        )
        data = {name: [values[i] for i in rows] for name, values in problem["data"].items()}
        spec = {"key": "homework.own", "show": [], "layout": "steps", **problem, "data": data}
        try:
            _require_answerable(spec)
            break
        except BetahatError:
            if not attempts_left:
                raise
    return spec


def _require_answerable(spec: Spec) -> None:
    key = chain_of(spec).answer_key
    answers = {name: as_floats(key.truth(name)) for name in spec["ask"]}
    if sum(answer.size for answer in answers.values()) > limits.ANSWER_BOXES:
        raise BetahatError("too_many_boxes", limit=limits.ANSWER_BOXES)
    if undefined := [name for name, answer in answers.items() if not np.isfinite(answer).all()]:
        raise BetahatError("no_answer", steps=undefined)
