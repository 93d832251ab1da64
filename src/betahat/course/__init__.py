"""The course: lesson sources, their tasks, and the notebooks that are made from them."""

from betahat.course.lesson import Lesson
from betahat.course.record import progress
from betahat.display.formula_sheet import formula_sheet

__all__ = ["Lesson", "formula_sheet", "progress"]
