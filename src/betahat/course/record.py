"""A student's saved answers across the course, and the progress that they show."""

import re
from collections import Counter
from pathlib import Path

from betahat.course import sources
from betahat.display.document import Block, Heading, Table
from betahat.display.explanation import Explanation
from betahat.display.feedback import mistake_name, notices
from betahat.language import say
from betahat.practice.store import Store
from betahat.widgets.explorers import NAMES

KEEP_ANSWERS = ("notebooks", "exercises")


def store_here() -> Store:
    """Beside the notebook. The course's other folders are read too, so answers cross languages."""
    here = Path.cwd()
    root = here.parent.parent
    folders = (
        [f for part in KEEP_ANSWERS for f in (root / part).glob("*/")]
        if here.parent.name in KEEP_ANSWERS
        else []
    )
    return Store(here, [folder for folder in folders if folder != here])


def _set_tasks(number: int) -> list[list[str]]:
    """The names of the tasks that a lesson shows, and of those in its exercises."""
    lesson = next(name for name in sources.lessons() if int(name[:2]) == number)
    texts = (
        sources.path_of(name, "en").read_text("utf-8")
        for name in (lesson, lesson + sources.EXERCISES)
    )
    return [re.findall(r'(?m)^lesson\.task\("(\w+)"', text) for text in texts]


def progress() -> Explanation:
    """What has been done in each lesson, and which mistakes recur."""
    store = store_here()
    records, rows = store.records(), []
    for number in range(1, len(NAMES) + 1):
        counts = []
        for names in _set_tasks(number):
            done = [
                records.get(f"lesson{number:02}.{name}", {}).get("done", False) for name in names
            ]
            counts.append(
                "".join("●" if is_done else "○" for is_done in done) + f" {sum(done)}/{len(done)}"
            )
        rows.append([f"{number}. {say(f'course.titles.{number}')}", *counts])
    blocks: list[Block] = [Heading(say("course.progress")), *notices(store)]
    blocks.append(
        Table([say("course.lesson"), say("course.in_lesson"), say("course.exercises")], rows, 3)
    )
    mistakes = sum(
        (Counter[str](record.get("mistakes", {})) for record in records.values()), Counter[str]()
    )
    if recurring := [
        [mistake_name(key), str(times)] for key, times in mistakes.most_common(8) if times > 1
    ]:
        blocks += [
            Heading(say("course.recurring")),
            Table([say("course.mistake"), say("course.times")], recurring),
        ]
    return Explanation(blocks)
