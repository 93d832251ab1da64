"""A homework problem in words, as the notebook, the feedback and the exports all show it."""

from collections.abc import Iterator
from typing import Any

from betahat.display import tasks, values
from betahat.display.document import Block, Heading, Paragraph, Table
from betahat.display.meanings import percent
from betahat.homework.assignment import Spec, worded
from betahat.language import say
from betahat.practice.tasks import Chain


def paragraphs(text: Any) -> list[Block]:
    return [
        Paragraph(" ".join(part.split())) for part in worded(text).split("\n\n") if part.strip()
    ]


def heading(number: int, spec: Spec) -> Heading:
    return Heading(say("homework.question", number=number, points=spec["points"]), 1)


def asked(spec: Spec, chain: Chain) -> Iterator[Block]:
    yield from paragraphs(spec.get("text"))
    if "kind" not in spec:
        yield Paragraph(say("homework.model", formula=spec["formula"], level=percent(chain.level)))
        if chain.reduced:
            yield Paragraph(say("homework.reduced", formula=spec["reduced"]))
        if chain.new:
            yield Paragraph(say("homework.new_row"))
            yield Table(list(chain.new), [[values.cell(v, 12) for v in chain.new.values()]], 0)
    yield from tasks.question(chain)
