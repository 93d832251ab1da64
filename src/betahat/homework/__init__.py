"""Homework: a variant for each student, and marks from what they hand in."""

from betahat.homework.student import Homework

__all__ = ["Homework"]
