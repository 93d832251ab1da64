"""The tasks of each lesson: `LESSON` for the lesson itself, `EXERCISES` for its exercise notebook."""

from importlib import import_module
from importlib.util import find_spec

from betahat.practice.tasks import Task


def tasks_of(number: int, part: str | None = None) -> dict[str, Task]:
    """By name. `part` is "LESSON" or "EXERCISES"; without it, both."""
    if not find_spec(name := f"{__name__}.lesson{number:02}"):
        return {}
    parts = [part] if part else ["LESSON", "EXERCISES"]
    return {
        task.key.partition(".")[2]: task
        for each in parts
        for task in getattr(import_module(name), each)
    }
