"""A homework problem in words, as the notebook, the feedback and the exports all show it."""

from collections.abc import Iterator
from typing import Any

from betahat.data.syntax import without_backticks
from betahat.display import tasks, values
from betahat.display.document import Block, Heading, Paragraph, Table
from betahat.display.values import percent
from betahat.homework.assignment import worded
from betahat.homework.variants import Spec
from betahat.language import say
from betahat.practice.coding import Coding
from betahat.practice.tasks import Chain


def paragraphs(text: Any) -> list[Block]:
    return [
        Paragraph(" ".join(part.split())) for part in worded(text).split("\n\n") if part.strip()
    ]


def instructions(specs: list[Spec]) -> list[Block]:
    keys = (
        "homework.code_instructions" if "function" in s else "homework.instructions" for s in specs
    )
    return [Paragraph(say(key)) for key in dict.fromkeys(keys)]


def heading(number: int, spec: Spec) -> Heading:
    return Heading(say("homework.question", number=number, points=spec["points"]), 1)


def asked(spec: Spec, chain: Chain | Coding) -> Iterator[Block]:
    yield from paragraphs(spec.get("text"))
    if isinstance(chain, Coding):
        yield from tasks.question(chain)
        return
    if "kind" not in spec:
        yield Paragraph(
            say(
                "homework.model",
                formula=without_backticks(spec["formula"]),
                level=percent(chain.level),
            )
        )
        if chain.reduced:
            yield Paragraph(say("homework.reduced", formula=without_backticks(spec["reduced"])))
    yield from tasks.question(chain)
    if {"SSE", "SSR"} & set(chain.ask):  # other textbooks use the letters the other way round
        yield Paragraph(say("homework.letters"), "aside")
    if "kind" in spec:
        return
    # A lecturer's own data are not screened, and early rounding may ruin what follows.
    yield Paragraph(say("homework.keep_digits"), "aside")
    if chain.new:
        yield Paragraph(say("homework.new_row"))
        yield Table(list(chain.new), [[values.cell(v, 12) for v in chain.new.values()]], 0)
