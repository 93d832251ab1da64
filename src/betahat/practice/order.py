"""The steps that can be asked for, by kind and in order."""

MATRIX_STEPS = ("combination", "At", "AB", "det_M", "M_inv", "unknowns")
SUMS = ("sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")
SCALAR_STEPS = (*SUMS, "x_bar", "Sxx", "Sxy", "Syy", "slope", "intercept", "r", "r_t")
TWO_PREDICTOR_STEPS = ("r12", "slope1", "slope2", "plane_intercept")
NEW_ROW_STEPS = ("x0", "prediction", "h0", "se_mean", "se_new", "mean_interval", "new_interval")
PARTIAL_STEPS = (
    "extra_SS",
    "df_extra",
    "partial_F",
    "partial_critical",
    "partial_p",
    "partial_decision",
)
DECISIONS = ("F_decision", "t_decision", "partial_decision")
# The order in which steps are worked, and so in which one can follow from another.
ORDER = (
    *MATRIX_STEPS,
    *("X", "y", "n", "k", "p", "rank", "y_bar", "yty"),
    *SCALAR_STEPS,
    *TWO_PREDICTOR_STEPS,
    *("XtX", "Xty", "det", "XtX_inv", "beta", "H", "fitted", "residuals", "SSTO", "SSE", "SSR"),
    *("df_model", "df_error", "df_total", "MSR", "MSE", "s", "R2", "R2_adj", "cov", "se", "t"),
    *("t_p_values", "t_critical", "t_decision", "F", "p_value", "F_critical", "F_decision"),
    *("conf_int", "leverage", "rstandard", "s_deleted", "rstudent", "cooks_distance", "dffits"),
    *("vif", "PRESS", "loo_error", "log_likelihood", "AIC", "BIC"),
    *NEW_ROW_STEPS,
    *PARTIAL_STEPS,
)
COUNTS = ("n", "p", "k", "rank", "df_model", "df_error", "df_total", "df_extra", *DECISIONS)
WHOLE_WITH_THE_DATA = ("X", "XtX", "Xty", "det", *SUMS, *MATRIX_STEPS[:4])
