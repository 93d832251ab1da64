"""Marking a sheet of steps: rounding is carried on, a slip costs once, and mistakes are named."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from betahat.errors import one_of
from betahat.language import Message
from betahat.practice.answers import Answer, Verdict, by_entries, unmarkable, with_impossibility
from betahat.practice.following import BREAKDOWNS, Following, Way, family_of, is_trivial
from betahat.practice.key import Key
from betahat.practice.order import DECISIONS, ORDER
from betahat.practice.tolerance import is_near
from betahat.textbook.scalar import intercept

# One such mistake spoils several steps that do not follow from each other. It still costs once.
SPAN_STEPS = ("no_ones", "x_y_exchanged", "SSR_SSE_exchanged")
USED_AGAIN = ("df_model", "df_error", "t_critical")


def mark(key: Key, typed: Mapping[str, Any], follow_credit: float = 1.0) -> dict[str, Verdict]:
    answers = {one_of(name, ORDER, "step"): Answer(value) for name, value in typed.items()}
    sheet = _Sheet(key, answers, follow_credit)
    for name in sorted(answers, key=ORDER.index):
        if name not in sheet.verdicts:
            sheet = sheet.with_best_order(sorted(family_of(name) & answers.keys(), key=ORDER.index))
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
        self.following = Following(key)
        self.verdicts: dict[str, Verdict] = {}
        self.own: dict[str, Way] = {}  # a value of None stands for the true one

    def with_best_order(self, names: list[str]) -> "_Sheet":
        """Any two of SSTO, SSE and SSR give the third, and we cannot see which came last."""

        def count(sheet: _Sheet, status: str) -> int:
            return sum(sheet.verdicts[name].status == status for name in names)

        def marked(order: tuple[str, ...]) -> _Sheet:
            sheet = copy(self)
            sheet.verdicts, sheet.own = dict(self.verdicts), dict(self.own)
            for name in order:
                sheet.mark(name)
            return sheet

        usual = marked(tuple(names))
        # Only the last of three can come from the others, so each is tried in that place.
        rotations = (marked((*names[i:], *names[:i])) for i in range(1, len(names)))
        named = [
            n for n in names if usual.verdicts[n].mistake and usual.verdicts[n].status == "wrong"
        ]
        # A known mistake explains a value better than another order of working does.
        rivals = (s for s in rotations if all(s.verdicts[n].status != "follows" for n in named))
        sheets = [usual, *rivals] if count(usual, "wrong") else [usual]
        return max(sheets, key=lambda sheet: (count(sheet, "correct"), count(sheet, "follows")))

    def mark(self, name: str) -> None:
        answer = self.answers[name]
        verdict = unmarkable(answer) or _Step(self, name, answer).verdict()
        self.verdicts[name] = with_impossibility(verdict, name, answer)


class _Step:
    def __init__(self, sheet: _Sheet, name: str, answer: Answer) -> None:
        self.sheet, self.key, self.name, self.answer = sheet, sheet.key, name, answer

    @cached_property
    def tolerance(self) -> tuple[int | None, bool]:
        return self.key.decimals_for(self.name), self.key.must_be_exact(self.name)

    def matches(self, value: Any) -> list[bool]:
        return self.answer.matches(value, *self.tolerance)

    def stands_for(self, value: Any) -> bool:
        return all(self.matches(value))

    @cached_property
    def truth(self) -> Any:
        return self.key.truth(self.name)

    def verdict(self) -> Verdict:
        try:
            right = self.matches(self.truth)
        except BREAKDOWNS:
            return Verdict("wrong", 0.0, remarks=(Message("practice.no_value"),))
        following, nearest = right, self.truth
        for way in () if all(right) else self.ways():
            matched = self.matches(way.value)
            if not way.slip:
                right = max(right, _either(right, matched), key=sum)
            if sum(together := _either(right, matched)) > sum(following):
                following, nearest = together, way.value
            if all(right):
                break
        if all(right):
            self.carry(nearest, slip=False)
            return Verdict("correct", 1.0)
        following = _either(right, following)
        mistake, mistaken = (None, None) if all(following) else self.mistake(following)
        repeated = mistake in SPAN_STEPS and any(
            v.mistake == mistake for v in self.sheet.verdicts.values()
        )
        if repeated and self.stands_for(mistaken):
            following = [True] * len(right)
        credit = sum(
            1 if r else self.sheet.follow_credit * f for r, f in zip(right, following, strict=True)
        ) / len(right)
        mostly_sound = np.ndim(self.truth) < 2 or 2 * sum(following) >= len(right)
        if mistake or (mostly_sound and self.answer.fits(nearest)):
            self.carry(mistaken if mistake else nearest, slip=True)
        if mistake and not all(following):
            self.carry_unwritten(mistake)
        only_zeros = self.answer.filled_with_one_value and not any(self.answer.distinct)
        if all(following) and not only_zeros:
            return Verdict("follows", credit, mistake)
        return by_entries(self.answer, self.truth, following, mistake, credit)

    def ways(self) -> Iterator[Way]:
        key, own, following = self.key, self.sheet.own, self.sheet.following
        yield from following.ways(self.name, own)
        yield from self.through_the_means()
        # A student may write down a rounded value and go on with the calculator's.
        shortened = [name for name, way in own.items() if way.stands_for]
        for first in reversed(range(len(shortened))):
            yield from following.ways(self.name, own, unrounded=shortened[first:])
        if key.decimals is not None:
            unseen = following.ways(self.name, own, off_sheet=True)
            yield from (way for way in unseen if way.slip or is_near(way.value, self.truth))

    def through_the_means(self) -> Iterator[Way]:
        """Within β̂, the constant may come from the student's own slope, as ȳ − β̂₁x̄."""
        if self.name == "beta" and self.key.is_a_line and self.answer.fits(self.truth):
            slope = self.answer.value(self.truth)[1]
            constant = intercept(self.key.truth("y_bar"), slope, self.key.truth("x_bar"))
            yield Way(np.array([constant, self.truth[1]]), slip=not self.matches(self.truth)[1])

    def carry(self, like: Any, slip: bool) -> None:
        """Let later steps follow from this answer, unless it would make them trivial."""
        value = self.answer.value(like)
        if np.array_equal(value, self.truth):
            self.sheet.own[self.name] = Way(None)
        elif not (slip and is_trivial(value)):
            shortened = not np.array_equal(value, like) and self.stands_for(like)
            self.sheet.own[self.name] = Way(value, slip, self.stands_for if shortened else None)

    def carry_unwritten(self, mistake: str) -> None:
        """A wrong df that was never asked for is paid for here, and later steps may use it too."""
        for name in USED_AGAIN:
            if (
                name != self.name
                and name not in self.sheet.own
                and name in self.key.ancestors(self.name)
            ):
                for _, value in self.key.mistaken_values(name, {}, {mistake}):
                    self.sheet.own.setdefault(name, Way(value, slip=True))

    def mistake(self, right: list[bool]) -> tuple[str | None, Any]:
        """The known mistake, nearest to this step, that gives every entry at fault; and its value."""
        given = {name: way.value for name, way in self.sheet.own.items() if way.value is not None}
        in_part = self.answer.fits(self.truth) and not self.answer.filled_with_one_value
        # So few digits fit many a mistake by chance: then only a close fit is believed.
        too_short = self.answer.rounded_too_far(self.truth, right)
        for mistake, value in self.key.mistaken_values(self.name, given):
            for shaped in (value, self.key.with_zero_constant(self.name, value)):
                matched = self.answer.matches(shaped, None) if too_short else self.matches(shaped)
                if all(matched) or (in_part and any(matched) and all(_either(right, matched))):
                    return mistake, shaped
        return None, None


def _either(first: list[bool], second: list[bool]) -> list[bool]:
    return [a or b for a, b in zip(first, second, strict=True)]
