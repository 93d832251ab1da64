"""How each step is written, and what its rows and columns run over.

After the symbol come the axes: n observations, p columns of X, k slopes, q restrictions, m pairs
of neighbours, 2 limits; a, b and c are those of plain matrices. A vector may have a third item,
the symbol of one of its entries.
"""

from typing import NamedTuple


class Notation(NamedTuple):
    symbol: str
    axes: str = ""
    entry: str = ""


_SCALARS = {
    "yty": "yᵀy", "det": "det(XᵀX)", "rank": "rank(X)", "y_bar": "ȳ", "df_model": "df_R", "df_error": "df_E",
    "df_total": "df_T", "R2": "R²", "R2_adj": "R²_adj", "p_value": "P", "log_likelihood": "ln L",
    "level": "γ", "t_critical": "t*", "F_critical": "F*", "t_statistic": "t", "estimate": "β̂ⱼ",
    "hypothesis": "c", "se_estimate": "seⱼ", "t_test_p": "P", "extra_SS": "SS_extra",
    "SSE_reduced": "SSE₀", "df_reduced": "df₀", "R2_reduced": "R₀²", "df_extra": "q", "partial_F": "F",
    "partial_p": "P", "prediction": "ŷ₀", "h0": "h₀", "se_mean": "se_mean", "se_new": "se_new",
    "scheffe": "W", "dimensions": "m", "sum_x": "Σx", "sum_y": "Σy", "sum_xx": "Σx²", "sum_yy": "Σy²",
    "sum_xy": "Σx·y", "Sxx": "S_xx", "Sxy": "S_xy", "Syy": "S_yy", "x_bar": "x̄", "slope": "β̂₁",
    "intercept": "β̂₀", "r_t": "t", "r12": "r₁₂", "S11": "S₁₁", "S22": "S₂₂", "S12": "S₁₂", "S1y": "S_1y",
    "S2y": "S_2y", "slope1": "β̂₁", "slope2": "β̂₂", "plane_intercept": "β̂₀", "x1_bar": "x̄₁",
    "x2_bar": "x̄₂", "se_slope1": "se₁", "se_slope2": "se₂", "loo_error": "s_loo", "durbin_watson": "DW",
    "breusch_pagan": "BP", "breusch_pagan_p": "P", "SSR_squares": "SSR_u", "SSTO_squares": "SSTO_u",
    "det_M": "det(A)", "partial_critical": "F*",
}  # fmt: skip

NOTATION = {name: Notation(symbol) for name, symbol in _SCALARS.items()} | {
    "X": Notation("X", "np"),
    "y": Notation("y", "n"),
    "XtX": Notation("XᵀX", "pp"),
    "Xty": Notation("Xᵀy", "p"),
    "XtX_inv": Notation("(XᵀX)⁻¹", "pp"),
    "beta": Notation("β̂", "p"),
    "fitted": Notation("ŷ", "n"),
    "residuals": Notation("e", "n"),
    "H": Notation("H", "nn"),
    "cov": Notation("cov(β̂)", "pp"),
    "se": Notation("se", "p"),
    "t": Notation("t", "p"),
    "t_p_values": Notation("P", "p"),
    "conf_int": Notation("CI", "p2"),
    "C": Notation("C", "qp"),
    "d": Notation("d", "q"),
    "discrepancy": Notation("u", "q"),
    "x0": Notation("x₀", "p"),
    "mean_interval": Notation("CI", "2"),
    "new_interval": Notation("PI", "2"),
    "leverage": Notation("h", "n"),
    "rstandard": Notation("r", "n"),
    "s_deleted": Notation("s_del", "n", "s₍{}₎"),
    "rstudent": Notation("t", "n"),
    "cooks_distance": Notation("D", "n"),
    "dffits": Notation("DFFITS", "n"),
    "residual_intervals": Notation("I", "n2"),
    "vif": Notation("VIF", "k"),
    "slope_variances": Notation("c", "k", "[(XᵀX)⁻¹]{0}{0}"),
    "spreads": Notation("S", "k", "S{0}{0}"),
    "residual_changes": Notation("Δe", "m"),
    "meat": Notation("XᵀΩX", "pp"),
    "robust_cov": Notation("V", "pp"),
    "robust_se": Notation("se", "p"),
    "A": Notation("A", "ab"),
    "A2": Notation("B", "ab"),
    "B": Notation("B", "bc"),
    "At": Notation("Aᵀ", "ba"),
    "AB": Notation("AB", "ac"),
    "combination": Notation("cA + B", "ab"),
    "M": Notation("A", "aa"),
    "M_inv": Notation("A⁻¹", "aa"),
    "b": Notation("b", "a"),
    "unknowns": Notation("x", "a"),
}

# Steps whose formula is about one entry at a time, not about whole matrices.
ENTRYWISE = {"se", "t", "t_p_values", "conf_int", "leverage", "rstandard", "s_deleted", "rstudent"}
ENTRYWISE |= {"cooks_distance", "dffits", "residual_intervals", "vif", "robust_se"}

# Steps that are sums of the data: 25.09 is clearer there than 2509/100.
DATA_LIKE = {"X", "y", "XtX", "Xty", "yty", "x0", "C", "d", "level", "hypothesis", "det"}
DATA_LIKE |= {name for name in _SCALARS if name.startswith("sum_")}


def notation(name: str) -> Notation:
    return NOTATION.get(name) or Notation(name)
