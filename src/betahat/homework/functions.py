"""Marking the functions of a whole class, several at a time."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from betahat.homework import sandbox
from betahat.homework.collecting import Collection
from betahat.homework.hand_in import HandIn
from betahat.homework.variants import Spec
from betahat.practice.coding import Coding, cells_for, is_written
from betahat.practice.tasks import MISSING, Verdicts

Marking = dict[tuple[str, int], Future[Verdicts]]  # by student and question


def sources_in(hand_in: HandIn, specs: Sequence[Spec]) -> dict[str, Any]:
    """What the student wrote for each function, by its name."""
    return {
        Coding(spec["function"]).name: hand_in.answers.get(str(number), {}).get("answer")
        for number, spec in enumerate(specs, 1)
        if "function" in spec
    }


def mark_function(task: Coding, sources: dict[str, Any], without_sandbox: bool = False) -> Verdicts:
    """No verdict if it cannot be run safely, unless the lecturer accepts the risk."""
    if not is_written(sources[task.name]):
        return {task.step: MISSING}
    outcomes = sandbox.outcomes(
        cells_for(task.name, sources), task.name, task.cases, without_sandbox
    )
    return {} if outcomes is None else task.judge(outcomes)


@contextmanager
def marking_functions(collection: Collection, without_sandbox: bool) -> Iterator[Marking]:
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield {
            (student_id, number): pool.submit(
                mark_function,
                Coding(spec["function"], spec["cases"]),
                sources_in(hand_in, student["problems"]),
                without_sandbox,
            )
            for student_id, student in collection.record["students"].items()
            if (hand_in := collection.submissions[student_id].hand_in)
            for number, spec in enumerate(student["problems"], 1)
            if "function" in spec
        }
    finally:
        pool.shutdown(cancel_futures=True)
