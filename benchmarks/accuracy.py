"""Correct digits on NIST's problems: the worst of β̂, se, s, R² and F.

BETAHAT_REFERENCE_DIR names a folder whose nist/ holds NIST's .dat files. R is run if it is installed.
"""

import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from timing import heading, line

import betahat as bh

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from test_reference import NIST, nist

R_CODE = """f <- lm({}, read.csv(file("stdin"))); s <- suppressWarnings(summary(f))
cat(sprintf("%.17g", c(coef(f), sqrt(diag(vcov(f))), s$sigma, s$r.squared, s$fstatistic[1])))"""


def digits(values, certified):
    """NIST's log relative error, absolute where the certified value is 0. An infinite F is left out."""
    got, true = np.hstack(values), np.hstack(list(certified.values()))
    got, true = got[np.isfinite(true)], true[np.isfinite(true)]
    error = np.nan_to_num(np.abs(got - true) / np.where(true, np.abs(true), 1), nan=1).max()
    return f"{-np.log10(np.clip(error, 1e-15, 1)):z.1f}"


warnings.simplefilter("ignore")
heading("Problem", "betahat", "R", "statsmodels")
for name in NIST:
    formula, data, certified = nist(Path(os.environ["BETAHAT_REFERENCE_DIR"]), name)
    fit, table = bh.regress(formula, data), pd.DataFrame(data)
    peer = smf.ols(fit.formula.replace("^", "**"), table).fit()
    in_r = ""
    if shutil.which("Rscript"):
        command = ["Rscript", "-e", R_CODE.format(formula)]
        output = subprocess.run(
            command, input=table.to_csv(index=False), capture_output=True, text=True
        ).stdout
        in_r = digits([float(word.replace("NA", "nan")) for word in output.split()], certified)
    theirs = [peer.params, peer.bse, peer.scale**0.5, peer.rsquared, peer.fvalue]
    line(
        name,
        digits([getattr(fit, step) for step in certified], certified),
        in_r,
        digits(theirs, certified),
    )
