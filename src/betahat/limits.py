"""Sizes past which input is refused at once. docs/library.md lists them for users."""

FORMULA_LENGTH = 20_000
FORMULA_DEPTH = 40
FORMULA_TERMS = 2_000
EXPONENT = 50

COLUMNS = 20_000
SOLVED_COLUMNS = 2_000
DESIGN_CELLS = 500_000_000
MAGNITUDE = 1e70  # fourth powers of such values, and squares of their ratios, still fit in float64

EXACT_COLUMNS = 50
EXACT_EFFORT = 10**13  # p³ × (bits in the determinant)²: a few seconds
EXACT_CELLS = 200_000
HAT_ROWS = 5_000
EXACT_HAT_ROWS = 200
BY_HAND_SIZE = 8

SYMBOLIC_ROWS = 30
SYMBOLIC_PREDICTORS = 6
SYMBOLIC_INVERSE_ROWS = 10
SYMBOLIC_INVERSE_COLUMNS = 3

FILE_BYTES = 500_000_000

ANSWER_LENGTH = 400
ANSWER_DEPTH = 20
ANSWER_BITS = 4_000  # of any numerator or denominator on the way to a typed answer's value

SUBMISSION_BYTES = 20_000_000
ARCHIVE_BYTES = 2_000_000_000
ARCHIVE_ENTRIES = 50_000
ANSWER_BOXES = 200  # in one homework problem

FUNCTION_LENGTH = 20_000
FUNCTION_SECONDS = 5  # of the processor, so that a busy machine costs no marks
FUNCTION_WAIT = 30  # seconds on the clock, for a function that sleeps
FUNCTION_MEMORY = 2**30
FUNCTION_OUTPUT = 2**20
