"""Products of columns with nothing lost: XᵀX exactly, and Xc to the last digits."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from betahat.engine.arithmetic import Floats, Objects, rounded
from betahat.engine.column import Column

# 2¹² products of 20-bit numbers sum to less than 2⁵³, so float64 adds them without rounding.
BLOCK, LIMB_BITS = 4096, 20
BLOCKS_PER_INT64 = 1024
FEW_PRODUCTS = 1_500  # below this, Python's integers are quicker than setting up arrays
TOLERATED_CANCELLATION = 1e4


def exact_gram(columns: Sequence[Column]) -> tuple[Objects, Objects]:
    """Whole numbers G and d for which (ZᵀZ)ᵢⱼ = Gᵢⱼ / (dᵢ dⱼ).

    Each column is cut into limbs short enough for BLAS to multiply exactly.
    """
    scalings = [_scaling(column) for column in columns]
    first_limb = np.cumsum([0] + [limbs for _, limbs in scalings])
    n, width = len(columns[0]), first_limb[-1]
    block = np.empty((width, min(n, BLOCK)))
    products = np.zeros((width, width), object)
    for outer in range(0, n, BLOCK * BLOCKS_PER_INT64):
        partial = np.zeros((width, width), np.int64)
        for start in range(outer, min(n, outer + BLOCK * BLOCKS_PER_INT64), BLOCK):
            limbs = block[:, : min(BLOCK, n - start)]
            for column, (bits, count), first in zip(columns, scalings, first_limb, strict=False):
                _cut(column.numerators[start : start + BLOCK], bits, limbs[first : first + count])
            partial += (limbs @ limbs.T).astype(np.int64)
        products += partial.astype(object)
    if width > len(columns):
        places = np.array([1 << LIMB_BITS * i for _, k in scalings for i in range(k)], object)
        products *= np.outer(places, places)
        for axis in (0, 1):
            products = np.add.reduceat(products, first_limb[:-1], axis)
    scales = [c.denominator << bits for c, (bits, _) in zip(columns, scalings, strict=True)]
    return products, np.array(scales, object)


def exact_effort(columns: Sequence[Column]) -> int:
    """Elimination takes p³ products of numbers as long as the determinant."""
    return len(columns) ** 3 * (2 * LIMB_BITS * sum(_scaling(column)[1] for column in columns)) ** 2


def _scaling(column: Column) -> tuple[int, int]:
    """The binary places that make the numerators whole, and how many limbs they then fill."""
    if column.exact or column.numerators.dtype == object:
        return 0, max(1, math.ceil(int(column.largest).bit_length() / LIMB_BITS))
    smallest = np.abs(column.numerators).min(where=column.numerators != 0, initial=2.0**53)
    top = math.frexp(column.largest)[1]
    # Places more than 400 bits under the largest value are rounded off: they cannot matter.
    bits = max(0, min(53 - math.frexp(smallest)[1], 400 - top))
    return bits, max(1, math.ceil((top + bits) / LIMB_BITS))


def _cut(numerators: Objects, bits: int, limbs: Floats) -> None:
    if numerators.dtype == object:
        for limb in limbs[:-1]:
            limb[:], numerators = numerators & (1 << LIMB_BITS) - 1, numerators >> LIMB_BITS
    else:
        numerators = np.rint(np.ldexp(numerators, bits)) if bits else numerators
        for limb in limbs[:-1]:
            higher = np.rint(numerators * 2.0**-LIMB_BITS)
            limb[:], numerators = numerators - higher * 2.0**LIMB_BITS, higher
    limbs[-1] = numerators


def combine(columns: Sequence[Column], weights: Objects) -> Floats:
    """Z @ weights, for a matrix of exact weights.

    Floats serve where the terms do not cancel; where they do, the sum is taken in integers.
    """
    n = len(columns[0])
    if n * weights.size <= FEW_PRODUCTS:
        return _combine_exactly(columns, weights)
    centres = np.array([Fraction(c.centre) / c.denominator for c in columns], object)
    offsets, rough = rounded(centres @ weights), rounded(weights).T
    result, squares = np.empty((len(rough), n)), np.zeros(len(columns))
    for start in range(0, n, 2 * BLOCK):
        rows = slice(start, start + 2 * BLOCK)
        block = np.array([column.centred(column.centre, rows) for column in columns])
        result[:, rows] = rough @ block + offsets[:, None]
        squares += np.einsum("ij,ij->i", block, block)
    sizes = np.sqrt(np.einsum("ij,ij->i", result, result))
    cancelled = np.abs(rough) @ np.sqrt(squares) > TOLERATED_CANCELLATION * sizes
    if cancelled.any():
        result[cancelled] = _combine_exactly(columns, weights[:, cancelled]).T
    return result.T


def _combine_exactly(columns: Sequence[Column], weights: Objects) -> Floats:
    result = np.empty((len(columns[0]), weights.shape[1]))
    for start in range(0, len(result), BLOCK):
        numerators, scales = zip(
            *(c[start : start + BLOCK].integers() for c in columns), strict=True
        )
        Z = np.column_stack(numerators)
        for j, column_weights in enumerate(weights.T):
            below = [w.denominator * scale for w, scale in zip(column_weights, scales, strict=True)]
            common = math.lcm(*below)
            whole = [
                w.numerator * (common // d) for w, d in zip(column_weights, below, strict=True)
            ]
            result[start : start + BLOCK, j] = Z @ np.array(whole, object) / common
    return result
