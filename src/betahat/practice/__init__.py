"""Tasks, reading answers, and marking them. Everything here returns records, never sentences."""
