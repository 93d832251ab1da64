"""Each explorer, driven from Python over its whole range."""

import inspect
import itertools
import random
import re

import numpy as np
import pytest
from explorer_moves import moves, settings

import betahat as bh
from betahat.display.explanation import Explanation
from betahat.widgets.controls import Button
from betahat.widgets.explorers import NAMES

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.parametrize("name", NAMES),
]


def numbers(explorer):
    text = str(Explanation(explorer.readout))
    assert text and not re.search(r"\bnan\b|\binf\b|np\.|Fraction", text)
    return text


def test_picture_and_numbers_respond(name):
    explorer, twin = bh.explore(name), bh.explore(name)
    first = twin.static(), numbers(twin)
    assert (explorer.static(), numbers(explorer)) == first
    seen = []
    for move in moves(explorer):
        move()
        seen.append((explorer.frame["picture"], numbers(explorer)))
    assert all(len(set(part)) > 1 for part in zip(*seen, strict=True))
    twin.move()
    assert (twin.static(), numbers(twin)) == first, "two copies share state"


def test_every_corner(name):
    explorer = bh.explore(name)
    ends = {
        key: settings(c, 2) for key, c in explorer.controls.items() if not isinstance(c, Button)
    }
    corners = list(itertools.product(*ends.values()))
    buttons = [key for key in explorer.controls if key not in ends]
    for corner in random.Random(0).sample(corners, min(len(corners), 40)):
        explorer.move(**dict(zip(ends, corner, strict=True)))
        numbers(explorer)
        for button in buttons:
            explorer.press(button)
            numbers(explorer)
    for spread in (0, 1):  # all handles on one point, then on one line
        for index, (ax, _, _) in enumerate(explorer.handles()[:15]):
            explorer.drag(index, min(ax.get_xlim()) + spread * index, max(ax.get_ylim()))
            numbers(explorer)


def test_own_data_or_a_clear_refusal(name):
    explorer = bh.explore(name)
    if "data" not in inspect.signature(type(explorer).__init__).parameters:
        with pytest.raises(TypeError):
            bh.explore(name, "y ~ x", {})
        return
    rng = np.random.default_rng(1)
    a, b = rng.normal(5000, 300, 40), rng.uniform(0.001, 0.002, 40).round(6)
    data = {
        "$a$": a,
        "<b>b</b>": b,
        "무게": 50 + a / 100 + rng.normal(size=40),
        "c": rng.integers(0, 9, 40),
    }
    accepted = 0
    for right in ("`$a$`", "`$a$` + `<b>b</b>`", "`$a$` + `<b>b</b>` + c"):
        try:
            own = bh.explore(name, f"무게 ~ {right}", data)
        except bh.BetahatError:
            continue
        accepted += 1
        for move in moves(own, 2):
            move()
            assert numbers(own) and "<b>b" not in own.frame["readout"]
        assert own.frame["picture"] != explorer.frame["picture"]
    assert accepted
