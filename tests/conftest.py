import os
from pathlib import Path

import hypothesis
import matplotlib
import numpy as np
import pytest

import betahat as bh

os.environ["BETAHAT_LANG"] = "en"  # for the commands that tests run
matplotlib.use("agg")
hypothesis.settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=40, database=None
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    bh.set_language("en")
    with np.printoptions():
        yield
    bh.set_language("en")


@pytest.fixture
def five():
    return bh.regress("y ~ x", bh.load("five_points"))


@pytest.fixture
def gala():
    return bh.regress("Species ~ Area + Elevation + Nearest + Scruz + Adjacent", bh.load("gala"))


@pytest.fixture
def reference_folder():
    if not (folder := os.getenv("BETAHAT_REFERENCE_DIR")):
        pytest.skip("BETAHAT_REFERENCE_DIR does not name a folder with reference/ and nist/")
    return Path(folder)
