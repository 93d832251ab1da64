"""Every formula on one sheet, written by the steps themselves."""

from betahat.display.document import Block, Heading, equation
from betahat.display.explanation import Explanation
from betahat.display.steps import formula
from betahat.engine.graph import DEFINITIONS
from betahat.language import say

SECTIONS = {
    "estimation": "beta fitted residuals H",
    "variance": "SSE SSR SSTO df_model df_error df_total MSR MSE s R2 R2_adj F p_value F_critical",
    "coefficients": "cov se t t_p_values t_critical conf_int",
    "comparison": "extra_SS df_extra partial_F log_likelihood AIC BIC PRESS loo_error",
    "prediction": "prediction h0 se_mean se_new mean_interval new_interval scheffe",
    "scalar": "Sxx Sxy Syy slope intercept r r_t r12 slope1 slope2 plane_intercept se_slope1",
    "influence": "leverage rstandard s_deleted rstudent cooks_distance dffits residual_intervals vif "
    "durbin_watson breusch_pagan robust_cov",
}


def formula_sheet() -> Explanation:
    blocks: list[Block] = []
    for section, names in SECTIONS.items():
        blocks.append(Heading(say(f"course.sheet.{section}")))
        blocks += [equation(*formula(name, DEFINITIONS[name])) for name in names.split()]
    return Explanation(blocks)
