"""Tests, intervals, model choice and diagnostics: further steps on top of a fitted model."""
