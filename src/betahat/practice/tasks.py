"""The kinds of task. Each says which fields it has, marks what was typed, and knows its solution.

A task's words are in the language files under its key: `question`, `hint` and `solution`.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from betahat.analysis.arguments import matrix_as_written
from betahat.engine.arithmetic import Floats, as_floats
from betahat.engine.graph import Graph, Rules, apply, needs
from betahat.engine.roots import Root
from betahat.fit import Fit
from betahat.language import Message
from betahat.practice.answers import Answer, Verdict, by_entries, unmarkable, with_impossibility
from betahat.practice.calculator import Unreadable, evaluate
from betahat.practice.dice import Dice
from betahat.practice.following import Way, attempted, is_trivial
from betahat.practice.key import Decimals, Key
from betahat.practice.marking import mark
from betahat.practice.reading import is_blank

Typed = Mapping[str, Any]
Verdicts = dict[str, Verdict]
# Of a call: numbers, nothing, the text of its exception, or why it did not finish.
Outcome = Floats | None | str | Message
CORRECT, MISSING = Verdict("correct", 1.0), Verdict("missing", 0.0)


def as_typed(value: Any) -> Any:
    """A value as text that reads back as itself."""
    if np.ndim(value):
        return [as_typed(part) for part in value]
    if isinstance(value, Root):
        return f"{'-' * (value.signed_square < 0)}sqrt({abs(value.signed_square)})"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


@dataclass(eq=False)
class Task:
    """`values` fill the placeholders of its texts. `given` shows matrices or numbers by symbol."""

    key: str
    _: KW_ONLY
    values: Mapping[str, Any] = field(default_factory=dict)
    given: Mapping[str, Any] = field(default_factory=dict)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {"answer": ()}

    def mark(self, typed: Typed) -> Verdicts:
        raise NotImplementedError

    def solution(self) -> dict[str, Any]:
        raise NotImplementedError

    def _trap(self, name: str) -> str:
        return f"{self.key}.traps.{name}"


@dataclass(eq=False)
class Chain(Task):
    """Steps of a fit, marked with follow-through. Steps in `show` are given; those in `ask` are blank.

    Without a fit, the steps start from `matrices`. `layout="anova"` sets them out as that table.
    """

    fit: Fit | None
    ask: Sequence[str]
    show: Sequence[str] = ()
    _: KW_ONLY
    decimals: Decimals = 3
    layout: str = "steps"
    show_data: bool = True
    show_instruction: bool = True
    level: float = 0.95
    new: Any = None
    reduced: Fit | None = None
    matrices: Mapping[str, Any] = field(default_factory=dict)
    story: Message | None = None
    follow_credit: float = 1.0

    @cached_property
    def answer_key(self) -> Key:
        if self.fit is None:
            exact = {name: matrix_as_written(value, name) for name, value in self.matrices.items()}
            given = {name: v if np.ndim(self.matrices[name]) else v[0] for name, v in exact.items()}
            return Key(Graph({}, **given), decimals=self.decimals)
        reduced, steps = self.reduced.model if self.reduced else None, (*self.ask, *self.show)
        steps += ("partial_F",) * bool(reduced) + ("x0",) * (self.new is not None)
        return Key.of_fit(self.fit.model, steps, self.decimals, self.level, self.new, reduced)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: np.shape(self.answer_key.truth(name)) for name in self.ask}

    def mark(self, typed: Typed) -> Verdicts:
        return mark(
            self.answer_key, {name: typed.get(name) for name in self.ask}, self.follow_credit
        )

    def solution(self) -> dict[str, Any]:
        return {name: as_typed(self.answer_key.truth(name)) for name in self.ask}


@dataclass(eq=False)
class Numbers(Task):
    """Numbers, vectors or matrices that are not steps of a fit, labelled under `labels` in its texts.

    `traps` maps a name, worded under `traps`, to the wrong values that this mistake gives.
    `follows` works an answer out from the earlier ones that its parameters name, so that a slip
    costs once.
    """

    answers: Mapping[str, Any]
    traps: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    _: KW_ONLY
    decimals: int | None = None
    follows: Rules = field(default_factory=dict)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: np.shape(value) for name, value in self.answers.items()}

    def mark(self, typed: Typed) -> Verdicts:
        verdicts: Verdicts = {}
        own = {name: Way(as_floats(truth)) for name, truth in self.answers.items()}
        for name, truth in self.answers.items():
            answer = Answer(typed.get(name))
            verdict = self._verdict(name, answer)
            if verdict.status == "wrong":
                verdict = self._followed(name, answer, own) or verdict
            if answer.fits(truth) and not is_trivial(value := as_floats(answer.value(truth))):
                own[name] = Way(value, slip=verdict.status != "correct")
            verdicts[name] = (
                verdict
                if verdict.status == "correct"
                else with_impossibility(verdict, name, answer)
            )
        return verdicts

    def _followed(self, name: str, answer: Answer, own: Mapping[str, Way]) -> Verdict | None:
        if not (rule := self.follows.get(name)):
            return None
        earlier = [own[need] for need in needs(rule)]
        value = attempted(lambda: as_floats(apply(rule, [way.value for way in earlier])))
        if value is None or np.allclose(value, as_floats(self.answers[name]), rtol=1e-9):
            return None
        if not all(answer.matches(value, self.decimals)):
            return None
        return Verdict("follows", 1.0) if any(way.slip for way in earlier) else CORRECT

    def _verdict(self, name: str, answer: Answer) -> Verdict:
        truth = np.array(self.answers[name], object)
        whole = all(isinstance(entry, int | np.integer) for entry in truth.flat)
        if all(right := answer.matches(truth, self.decimals, exactly=whole)) and not answer.blank:
            return CORRECT
        traps = (
            trap
            for trap, wrong in self.traps.items()
            if name in wrong and all(answer.matches(np.array(wrong[name], object), self.decimals))
        )
        return unmarkable(answer) or by_entries(
            answer, truth, right, next(map(self._trap, traps), None)
        )

    def solution(self) -> dict[str, Any]:
        return {name: as_typed(np.array(value, object)[()]) for name, value in self.answers.items()}


@dataclass(eq=False)
class Expression(Task):
    """A formula, compared by value. Each of the `symbols` is a list of spellings, joined by |.

    A symbol stands for any positive number; or `sample` gives their values, matrices included,
    from a source of such numbers. `traps` maps a name, worded under `traps`, to a wrong formula.
    """

    answer: str
    symbols: Sequence[str]
    traps: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    sample: Callable[[Callable[..., Any]], Mapping[str, Any]] | None = None

    @cached_property
    def _trials(self) -> list[dict[str, Any]]:
        numbers = Dice(self.key)

        def draw(*shape: int) -> Any:
            values = [
                Fraction(numbers.between(11, 997), numbers.between(2, 9)) for _ in np.ndindex(shape)
            ]
            return np.array(values, object).reshape(shape)[()]

        trials = []
        for _ in range(3):
            values = self.sample(draw) if self.sample else {}
            spellings = [symbol.split("|") for symbol in self.symbols]
            drawn = [values[names[0]] if names[0] in values else draw() for names in spellings]
            trials.append(
                {name: v for names, v in zip(spellings, drawn, strict=True) for name in names}
            )
        return trials

    @property
    def has_matrices(self) -> bool:
        return any(map(np.ndim, self._trials[0].values()))

    def _same(self, first: str, second: str) -> bool:
        pairs = (
            [as_floats(evaluate(text, trial)) for text in (first, second)] for trial in self._trials
        )
        return all(a.shape == b.shape and np.allclose(a, b, rtol=1e-10, atol=0) for a, b in pairs)

    def mark(self, typed: Typed) -> Verdicts:
        if is_blank(text := typed.get("answer")):
            return {"answer": MISSING}
        text = str(text).rpartition("=")[2]
        try:
            if self._same(text, self.answer):
                return {"answer": CORRECT}
            trap = next(
                (self._trap(name) for name, wrong in self.traps.items() if self._same(text, wrong)),
                None,
            )
        except Unreadable as error:
            known = [symbol.split("|")[0] for symbol in self.symbols]
            remark = Message(f"practice.unreadable.{error.reason}", symbols=known)
            return {
                "answer": Verdict(
                    "wrong" if error.reason == "shapes" else "unreadable", 0.0, remarks=(remark,)
                )
            }
        return {"answer": Verdict("wrong", 0.0, trap, ((1,),))}

    def solution(self) -> dict[str, Any]:
        return {"answer": self.answer}


@dataclass(eq=False)
class Choice(Task):
    """One of the `options`, each worded under `options` and answered under `feedback`."""

    options: Sequence[str]
    right: str

    def shown_options(self) -> list[str]:
        """Shuffled, so that no position is the usual one, but the same on every machine."""
        return sorted(self.options, key=lambda option: Dice(self.key + option).between(0, 10**9))

    def mark(self, typed: Typed) -> Verdicts:
        chosen = typed.get("answer")
        if not isinstance(chosen, str) or chosen not in self.options:
            return {"answer": MISSING if is_blank(chosen) else Verdict("unreadable", 0.0)}
        right, feedback = (
            chosen == self.right,
            Message(f"{self.key}.feedback.{chosen}", **self.values),
        )
        return {
            "answer": Verdict("correct" if right else "wrong", float(right), remarks=(feedback,))
        }

    def solution(self) -> dict[str, Any]:
        return {"answer": self.right}


class FindError(Choice):
    """The options are the lines of someone's working, in order; `right` is the first faulty one."""

    def shown_options(self) -> list[str]:
        return list(self.options)


class Prediction(FindError):
    """A guess that is noted without a verdict, until the reader asks for the outcome."""


@dataclass(eq=False)
class Function(Task):
    """A function that the student writes, tried on `cases` (tuples of arguments) beside `reference`.

    `traps` maps a name, worded under `traps`, to a function with that mistake.
    """

    reference: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    traps: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def mark(self, typed: Typed) -> Verdicts:
        if not callable(function := typed.get("answer")):
            return {"answer": MISSING}
        outcomes = [_outcome(function, case) for case in self.cases]
        traps = (
            self._trap(name)
            for name, wrong in self.traps.items()
            if not any(self._faults(outcomes, wrong))
        )
        return {"answer": self.judge(outcomes, lambda: next(traps, None))}

    def judge(self, outcomes: Sequence[Outcome], mistake: Callable[[], str | None]) -> Verdict:
        """Each case weighs the same."""
        if not (faults := list(self._faults(outcomes, self.reference))):
            return CORRECT
        if all(outcome is None for outcome in outcomes):
            return Verdict("missing", 0.0, remarks=(faults[0],))
        return Verdict("wrong", 1 - len(faults) / len(self.cases), mistake(), remarks=(faults[0],))

    def remark(
        self, case: tuple[Any, ...], got: Outcome, expected: Floats | None = None
    ) -> Message:
        """What came of a call, and what should have, if that may be told."""
        if got is None or isinstance(got, Message):
            return got or Message("practice.function.nothing")
        names = inspect.signature(self.reference).parameters
        call = ", ".join(f"{name} = {_brief(v)}" for name, v in zip(names, case, strict=False))
        if isinstance(got, str):
            is_power = "bitwise_xor" in got or "for ^" in got
            return Message(
                f"practice.function.{'power' if is_power else 'raised'}", call=call, error=got
            )
        if expected is None:
            return Message("practice.function.returned", call=call, got=_brief(got))
        if got.squeeze().shape != expected.squeeze().shape:
            if not expected.ndim:
                return Message("practice.function.not_a_number", call=call, got=_brief(got))
            shapes = {"got": str(got.shape), "expected": str(expected.shape)}
            return Message("practice.function.shape", call=call, **shapes)
        return Message(
            "practice.function.value", call=call, got=_brief(got), expected=_brief(expected)
        )

    def _faults(
        self, outcomes: Sequence[Outcome], reference: Callable[..., Any]
    ) -> Iterator[Message]:
        for case, got in zip(self.cases, outcomes, strict=True):
            expected = _outcome(reference, case)
            if not isinstance(expected, np.ndarray):  # a trap need not work on every case
                yield self.remark(case, expected)
            elif not isinstance(got, np.ndarray) or not is_close(got, expected):
                yield self.remark(case, got, expected)

    def solution(self) -> dict[str, Any]:
        return {"answer": self.reference}


def is_close(got: Floats, expected: Floats) -> bool:
    got, expected = got.squeeze(), expected.squeeze()
    return got.shape == expected.shape and np.allclose(got, expected, rtol=1e-6, atol=1e-9)


def _outcome(function: Callable[..., Any], case: tuple[Any, ...]) -> Outcome:
    """Lists go in as fresh float arrays, which the function may change without harm."""
    try:
        with np.errstate(all="ignore"):
            returned = function(*(np.array(a, float) if np.ndim(a) else a for a in case))
        return None if is_blank(returned) else np.asarray(returned, float)
    except Exception as error:  # the student's code may raise anything
        return f"{type(error).__name__}: {error}"[:300]


def _brief(value: Any) -> str:
    number: Any = {"all": lambda v: f"{v:z.6g}"}
    return " ".join(
        np.array2string(np.asarray(value), separator=", ", threshold=24, formatter=number).split()
    )
