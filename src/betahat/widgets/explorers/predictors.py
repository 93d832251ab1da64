"""Switch predictors on and off, add pure noise, and test each addition."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label, legend
from betahat.display.values import cell, probability
from betahat.engine.arithmetic import Floats
from betahat.errors import BetahatError
from betahat.language import say
from betahat.textbook import anova, inference
from betahat.widgets.controls import Button, Slider, Switch
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit

USUAL = ("Species ~ Elevation + Adjacent + Area + Scruz + Nearest", "gala")
MOST_NOISE = 20


class Predictors(Explorer):
    topic = "lesson12.explorer"
    size = (7.6, 3.2)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.fit = fit = chosen_fit(formula, data, USUAL)
        if not fit.k or fit.df_error < 2 or not fit.SSE:
            raise BetahatError("explorer_model", example=USUAL[0])
        self.X, self.y = fit.X - fit.X.mean(axis=0), fit.y - fit.y.mean()
        self.switches = {f"x{j}": j for j in fit.model.slopes}
        self.most = min(MOST_NOISE, fit.df_error - 1)
        self.rng = np.random.default_rng(12)
        self.pressed("again")
        switches = {name: Switch(j <= 2, fit.columns[j]) for name, j in self.switches.items()}
        super().__init__({**switches, "noise": Slider(0, self.most, 1, 0), "again": Button()})

    def pressed(self, name: str) -> None:
        noise = self.rng.normal(size=(self.fit.n, self.most))
        self.noise = noise - noise.mean(axis=0)

    def lay_out(self, figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-0.4, self.fit.k + self.most + 0.4), ylim=(-0.2, 1.03))
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        label(ax, self.say("entered"))
        ax.axhline(0, color=GREY, lw=0.5)
        self.plain = self.moving(ax.plot([], [], "o-", color=BLUE, label="R²")[0])
        adjusted = say("tables.R2_adj")
        self.adjusted = self.moving(ax.plot([], [], "s--", color=RED, ms=5, label=adjusted)[0])
        (hollow,) = ax.plot([], [], "o", color=GREY, mfc="white", ms=7, label=self.say("hollow"))
        self.hollow = self.moving(hollow)
        legend(ax, loc="lower right", ncols=3)

    def remaining(self, columns: Floats) -> Floats:
        """SSE with the constant alone, and after each column has entered."""
        R = np.asarray(np.linalg.qr(np.column_stack([columns, self.y]), mode="r"))
        return np.cumsum(R[::-1, -1] ** 2)[::-1]

    def tested(self, key: str, SSE_reduced: float, SSE: float, extra: int, df: int) -> Paragraph:
        gain = max(0.0, inference.extra_SS(SSE_reduced, SSE))
        F = inference.partial_F(gain, extra, anova.MSE(SSE, df))
        p = probability(float(inference.partial_p(F, extra, df)))
        return Paragraph(self.say(key, F=float(F), extra=extra, df=df, p=p))

    def draw(self) -> Iterator[Block]:
        fit, added = self.fit, self.state["noise"]
        on = [j for name, j in self.switches.items() if self.state[name]]
        SSE = self.remaining(np.column_stack([self.X[:, on], self.noise[:, :added]]))
        k, chosen = np.arange(len(SSE)), len(on)
        df: Any = fit.df_total - k
        R2 = anova.R2(SSE[0] - SSE, SSE[0])
        adjusted = anova.R2_adj(anova.MSE(SSE, df), SSE[0], fit.df_total)
        self.plain.set_data(k, R2)
        self.adjusted.set_data(k, adjusted)
        noisy = k > chosen
        self.hollow.set_data(np.tile(k[noisy], 2), np.append(R2[noisy], adjusted[noisy]))
        models = {"all": (fit.k, fit.df_error, fit.SSE, fit.R2, fit.R2_adj)}
        for name, i in {"chosen": chosen, **({"noisy": -1} if added else {})}.items():
            models[name] = (int(k[i]), int(df[i]), SSE[i], R2[i], adjusted[i])
        header = [say(f"tables.{name}") for name in ("df_error", "SSE", "R2", "R2_adj")]
        rows = [
            [self.say(name), *map(cell, values[:2]), cell(values[2], 6), *map(cell, values[3:])]
            for name, values in models.items()
        ]
        yield Table([say("tables.model"), "k", *header], rows)
        if chosen < fit.k:
            yield self.tested("rest", SSE[chosen], fit.SSE, fit.k - chosen, fit.df_error)
        if added:
            yield self.tested("noise", SSE[chosen], SSE[-1], added, int(df[-1]))


EXPLORER = Predictors
