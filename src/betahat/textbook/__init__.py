"""Each quantity of the course, defined once, as the textbook defines it."""

from betahat.textbook import anova, design, diagnostics, estimation, inference, matrices, scalar

__all__ = ["anova", "design", "diagnostics", "estimation", "inference", "matrices", "scalar"]
