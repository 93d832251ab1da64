"""The course: lesson sources, their tasks, and the notebooks that are made from them."""

from betahat.course.lesson import Lesson, progress
from betahat.display.sheet import formula_sheet

__all__ = ["Lesson", "formula_sheet", "progress"]
