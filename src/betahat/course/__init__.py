"""The course: lesson sources, their tasks, and the notebooks that are made from them."""

from betahat.course.lesson import Lesson, progress

__all__ = ["Lesson", "progress"]
