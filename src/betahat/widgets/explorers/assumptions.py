"""Break one assumption, and watch the diagnostic plots and the coverage of 95% intervals."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label
from betahat.display.plots import normal_scores
from betahat.engine.arithmetic import Floats
from betahat.fitting import from_arrays, t_critical
from betahat.language import decimal, say
from betahat.widgets.controls import Button, Menu, Slider
from betahat.widgets.explorer import Explorer

FAULTS = ("none", "linearity", "variance", "independence", "rank", "normality", "measurement")
SAMPLES, ROWS, SIGMA = 2000, 40, 1.5
TRUE_X, EDGES = np.linspace(0, 10, ROWS), np.linspace(-4, 4, 13)


@lru_cache(1)
def noise() -> Floats:
    return np.random.default_rng(18).standard_normal((3, SAMPLES, ROWS))


def errors(z: Floats, fault: str, strength: float) -> Floats:
    """Whatever the fault, their mean is 0 and their average variance σ²."""
    if fault == "variance":
        spread = np.exp(0.4 * strength * TRUE_X)
        z = z * spread / np.sqrt(np.mean(spread**2))
    elif fault == "independence":
        lags = np.abs(np.subtract.outer(np.arange(ROWS), np.arange(ROWS)))
        z = z @ np.linalg.cholesky((0.9 * strength) ** lags).T
    elif fault == "normality" and strength:
        z = np.expm1(strength * z - strength**2 / 2) / np.sqrt(np.expm1(strength**2))
    return SIGMA * z


@lru_cache(8)
def simulate(fault: str, strength: float) -> tuple[Floats, Floats, dict[str, Floats]]:
    """Xᵀ and y of all samples; and for each interval, its misses and its width.

    The samples are fitted in one batch: one by one, they would take a second for each move.
    """
    mean = TRUE_X + (fault == "linearity") * strength * 0.3 * (TRUE_X - 5) ** 2
    y = mean + errors(noise()[0], fault, strength)
    x = TRUE_X + 3 * strength * noise()[1] if fault == "measurement" else TRUE_X[None]
    columns = [np.ones_like(x), x]
    if fault == "rank":  # a second predictor, of no effect, that closes in on the first
        columns.append(x + 10 * 0.02**strength * noise()[1, :1])
    Xt = np.stack(columns, axis=1)
    inverse, df = np.linalg.inv(Xt @ Xt.swapaxes(1, 2)), ROWS - len(columns)
    beta = np.einsum("...ij,...j->...i", inverse, np.einsum("...jn,...n->...j", Xt, y))
    e = y - np.einsum("...jn,...j->...n", Xt, beta)
    margin = t_critical(df) * np.sqrt(np.einsum("in,in->i", e, e) / df)
    x0 = np.array([1.0, 10, 10])[: len(columns)]
    h0, new = inverse @ x0 @ x0, mean[-1] + errors(noise()[2], fault, strength)[:, -1]
    intervals = {
        "slope": (1 - beta[:, 1], margin * np.sqrt(inverse[:, 1, 1])),
        "mean": (mean[-1] - beta @ x0, margin * np.sqrt(h0)),
        "new": (new - beta @ x0, margin * np.sqrt(1 + h0)),
    }
    if fault == "linearity" and strength:  # a curve has no one slope to cover
        del intervals["slope"]
    outcomes = {
        name: np.mean([abs(gap) <= half, gap < -half, gap > half, 2 * half], axis=1)
        for name, (gap, half) in intervals.items()
    }
    return np.broadcast_to(Xt, (SAMPLES, *Xt.shape[1:])), y, outcomes


class Assumptions(Explorer):
    topic = "lesson18.explorer"
    size = (7.6, 4.4)

    def __init__(self) -> None:
        self.sample = 0
        super().__init__(
            {"fault": Menu(FAULTS), "strength": Slider(0, 1, 0.1, 1.0), "another": Button()}
        )

    def lay_out(self, figure: Figure) -> None:
        (data, residuals), (histogram, qq) = figure.subplots(2, 2)
        scaled = self.say("scaled")
        label(data, "x", "y").set(xlim=(-4, 14), ylim=(-5, 22))
        label(residuals, say("plots.fitted"), scaled).set(xlim=(-2, 15), ylim=(-4.3, 4.3))
        label(histogram, scaled, say("plots.count")).set(xlim=(-4, 4), ylim=(0, 28))
        label(qq, say("plots.normal_quantile"), scaled).set(xlim=(-2.6, 2.6), ylim=(-4.3, 4.3))
        residuals.axhline(0, color=GREY, lw=1)
        qq.axline((0, 0), slope=1, color=GREY, lw=1)
        z = np.linspace(-4, 4, 80)
        bell = ROWS * (EDGES[1] - EDGES[0]) * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
        histogram.plot(z, bell, color=GREY, lw=1)
        self.clouds = [
            self.moving(ax.plot([], [], "o", color=BLUE, ms=3.5)[0]) for ax in (data, residuals, qq)
        ]
        self.line = self.moving(data.plot([], [], color=RED)[0])
        self.bars = self.moving(histogram.plot([], [], color=BLUE)[0])

    def pressed(self, name: str) -> None:
        self.sample = (self.sample + 1) % SAMPLES

    def draw(self) -> Iterator[Block]:
        fault = self.state["fault"]
        *samples, outcomes = simulate(fault, self.state["strength"] * (fault != "none"))
        Xt, y = (values[self.sample] for values in samples)
        fit = from_arrays(Xt[1:].T, y)
        x, e, s = Xt[1], fit.residuals, fit.s
        scaled = np.clip(e / s, -4, 4)  # a wild point stays in sight, at the edge
        clouds = (x, y), (y - e, scaled), (normal_scores(ROWS), np.sort(scaled))
        for artist, cloud in zip(self.clouds, clouds, strict=True):
            artist.set_data(*cloud)
        self.line.set_data(np.sort(x), (y - e)[x.argsort()])
        counts = np.histogram(scaled, EDGES)[0]
        outline = np.column_stack([0 * counts, counts, counts]).ravel()
        self.bars.set_data(np.repeat(EDGES, 3)[1:-1], np.append(outline, 0))
        rows = [
            [self.say(name), *(str(round(100 * share)) for share in shares), decimal(width, 2)]
            for name, (*shares, width) in outcomes.items()
        ]
        header = ("interval", "covers", "below", "above", "width")
        yield Table([self.say(name) for name in header], rows)
        yield Paragraph(self.say(f"faults.{fault}"))


EXPLORER = Assumptions
