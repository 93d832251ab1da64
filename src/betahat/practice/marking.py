"""Marking a sheet of steps: rounding is carried on, a slip costs once, and mistakes are named."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np

from betahat.engine.arithmetic import determinant, rounded
from betahat.errors import one_of
from betahat.language import Message
from betahat.practice.answers import Answer, Verdict, by_entries, unmarkable
from betahat.practice.following import BREAKDOWNS, FAMILIES, Following, Way
from betahat.practice.key import DECISIONS, ORDER, Key
from betahat.practice.mistakes import impossibility

UNSEEN_ROUNDING = 0.05  # how far rounding that is not on the sheet may move an answer


def mark(key: Key, typed: Mapping[str, Any], follow_credit: float = 1.0) -> dict[str, Verdict]:
    answers = {one_of(name, ORDER, "step"): Answer(value) for name, value in typed.items()}
    sheet = _Sheet(key, answers, follow_credit)
    for name in sorted(answers, key=ORDER.index):
        if name not in sheet.verdicts:
            family = next((f for f in FAMILIES if name in f), {name})
            sheet = sheet.with_best_order(sorted(family & answers.keys(), key=ORDER.index))
    verdicts = {name: sheet.verdicts[name] for name in answers}
    numbers = [a for name, a in answers.items() if a.distinct and name not in DECISIONS]
    one_value = len(numbers) >= 3 and len(set().union(*(a.distinct for a in numbers))) == 1
    if one_value and any(v.status in ("wrong", "follows") for v in verdicts.values()):
        filled = Verdict("wrong", 0.0, remarks=(Message("practice.one_value"),))
        return {name: filled if answers[name].distinct else v for name, v in verdicts.items()}
    return verdicts


class _Sheet:
    def __init__(self, key: Key, answers: dict[str, Answer], follow_credit: float) -> None:
        self.key, self.answers, self.follow_credit = key, answers, follow_credit
        self.verdicts: dict[str, Verdict] = {}
        self.own: dict[str, Way] = {}  # a value of None stands for the true one

    def with_best_order(self, names: list[str]) -> "_Sheet":
        """Any two of SSTO, SSE and SSR give the third, and we cannot see which came last."""
        sheets = []
        for order in permutations(names):
            sheet = _Sheet(self.key, self.answers, self.follow_credit)
            sheet.verdicts, sheet.own = dict(self.verdicts), dict(self.own)
            for name in order:
                sheet.mark(name)
            sheets.append(sheet)
            if all(sheet.verdicts[name].status != "wrong" for name in names):
                break
        return max(
            sheets,
            key=lambda s: [
                sum(s.verdicts[n].status == good for n in names) for good in ("correct", "follows")
            ],
        )

    def mark(self, name: str) -> None:
        answer = self.answers[name]
        verdict = unmarkable(answer) or _Step(self, name, answer).verdict()
        values = [float(ways[0]) for ways in answer.readings if len(ways) == 1]
        if values and not np.isnan(values).any() and (reason := impossibility(name, values)):
            verdict = replace(
                verdict, remarks=(*verdict.remarks, Message(f"practice.impossible.{reason}"))
            )
        self.verdicts[name] = verdict


class _Step:
    def __init__(self, sheet: _Sheet, name: str, answer: Answer) -> None:
        self.sheet, self.key, self.name, self.answer = sheet, sheet.key, name, answer

    def matches(self, value: Any) -> list[bool]:
        return self.answer.matches(
            value, self.key.decimals_for(self.name), self.key.must_be_exact(self.name)
        )

    @cached_property
    def truth(self) -> Any:
        return self.key.truth(self.name)

    def verdict(self) -> Verdict:
        try:
            right = self.matches(self.truth)
        except BREAKDOWNS:
            return Verdict("wrong", 0.0, remarks=(Message("practice.no_value"),))
        following, nearest = right, self.truth
        for way in self.ways() if not all(right) and self.answer.fits(self.truth) else ():
            matched = self.matches(way.value)
            if not way.slip and sum(together := _either(right, matched)) > sum(right):
                right = together
            if sum(together := _either(right, matched)) > sum(following):
                following, nearest = together, way.value
            if all(right):
                break
        if all(right):
            self.carry(nearest, slip=False)
            return Verdict("correct", 1.0)
        following = _either(right, following)
        credit = (sum(right) + self.sheet.follow_credit * (sum(following) - sum(right))) / len(
            right
        )
        if all(following) and not self.answer.filled_with_one_value:
            self.carry(nearest, slip=True)
            return Verdict("follows", credit)
        mistake = self.mistake(following)
        if self.answer.fits(self.truth) and (
            mistake or np.ndim(self.truth) < 2 or 2 * sum(following) >= len(right)
        ):
            self.carry(nearest, slip=True)
        return by_entries(self.answer, self.truth, following, mistake, credit)

    def ways(self) -> Iterator[Way]:
        key, own = self.key, self.sheet.own
        yield from Following(key.truth, key.forms, own, None).ways(self.name)
        # A student may write down a rounded value and go on with the calculator's.
        departures = [name for name, way in own.items() if way.value is not None]
        for last in reversed(range(1, len(departures))):
            kept = {
                n: own[n]
                for i, n in enumerate(departures)
                if i < last or self.sheet.verdicts[n].status == "wrong"
            }
            if len(kept) < len(departures):
                yield from Following(key.truth, key.forms, kept, None).ways(self.name)
        if key.decimals is not None:
            for way in Following(key.truth, key.forms, own, key.decimals_for).ways(self.name):
                gap = (
                    np.abs(rounded(np.array(way.value - self.truth, object)))
                    if np.shape(way.value) == np.shape(self.truth)
                    else np.inf
                )
                if way.slip or np.all(
                    gap <= UNSEEN_ROUNDING * np.abs(rounded(np.array(self.truth, object)))
                ):
                    yield way

    def carry(self, like: Any, slip: bool) -> None:
        """Let later steps follow from this answer, unless it would make them trivial."""
        value = self.answer.value(like)
        if slip and (_trivial(value) or self.answer.filled_with_one_value):
            return
        self.sheet.own[self.name] = Way(None if np.all(value == self.truth) else value, slip)

    def mistake(self, right: list[bool]) -> str | None:
        """The known mistake, nearest to this step, that gives every entry at fault."""
        given = {name: way.value for name, way in self.sheet.own.items() if way.value is not None}
        for mistake, value in self.key.mistaken_values(self.name, given):
            for shaped in (value, self.key.with_zero_constant(self.name, value)):
                matched = self.matches(shaped)
                fits_both = self.answer.fits(self.truth) and self.answer.fits(shaped)
                if any(matched) and all(_either(right, matched) if fits_both else matched):
                    return mistake
        return None


def _either(first: list[bool], second: list[bool]) -> list[bool]:
    return [a or b for a, b in zip(first, second, strict=True)]


def _trivial(value: Any) -> bool:
    array = np.array(value, object)
    if not np.isfinite(rounded(array)).all() or not rounded(array).any():
        return True
    if array.ndim < 2 or array.shape[0] != array.shape[1]:
        return False
    return bool(
        (array == np.eye(len(array))).all() or (len(array) <= 25 and not determinant(array))
    )
