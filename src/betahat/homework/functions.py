"""Marking the functions of a whole class, several at a time."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from betahat.homework import sandbox
from betahat.homework.collecting import Collection
from betahat.practice.coding import Coding, is_written
from betahat.practice.tasks import MISSING, Verdicts

Marking = dict[tuple[str, int], Future[Verdicts]]  # by student and question


def mark_function(task: Coding, source: object, without_sandbox: bool = False) -> Verdicts:
    """No verdict if it cannot be run safely, unless the lecturer accepts the risk."""
    if not is_written(source):
        return {task.step: MISSING}
    outcomes = sandbox.confined(str(source), task.name, task.cases)
    if outcomes is None and without_sandbox:
        outcomes = sandbox.unconfined(str(source), task.name, task.cases)
    return {} if outcomes is None else task.judge(outcomes)


@contextmanager
def marking_functions(collection: Collection, without_sandbox: bool) -> Iterator[Marking]:
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield {
            (student_id, number): pool.submit(
                mark_function,
                Coding(spec["function"], spec["cases"]),
                hand_in.answers.get(str(number), {}).get("answer"),
                without_sandbox,
            )
            for student_id, student in collection.record["students"].items()
            if (hand_in := collection.submissions[student_id].hand_in)
            for number, spec in enumerate(student["problems"], 1)
            if "function" in spec
        }
    finally:
        pool.shutdown(cancel_futures=True)
