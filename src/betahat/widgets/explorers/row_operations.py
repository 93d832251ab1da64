"""Choose row operations in exact fractions, and see each equation as a line."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure

from betahat.display.by_hand import Hand
from betahat.display.document import Block, Paragraph, equation, op
from betahat.display.look import BLUE, RED, label, legend
from betahat.engine.arithmetic import Floats, Objects
from betahat.textbook.elimination import RowOperation, adjugate, next_operation
from betahat.widgets.controls import Button, Menu, Slider, Switch
from betahat.widgets.explorer import Explorer

SYSTEMS = {
    "five": [[5, 15, 25], [15, 55, 95]],
    "fractions": [[4, 2, 7], [2, 6, 11]],
    "corner": [[0, 2, 6], [3, -4, -6]],
    "singular": [[5, 15, 25], [15, 45, 75]],
}
ROWS = ("R₁", "R₂")
REACH = 20


def line_of(row: Objects) -> Floats:
    """Two far-apart solutions of one equation, as the data of a line. 0 = 0 has no line."""
    if not (size := max(abs(row[:2]))):
        return np.empty((2, 0))
    a, b, right = (float(entry / size) for entry in row[:3])
    nearest = np.array([[a], [b]]) * right / (a * a + b * b)
    return np.asarray(nearest + np.outer([-b, a], [-30, 30]), float)


def within_reach(move: RowOperation) -> bool:
    """Whether the sliders can show its factor."""
    return max(map(abs, move.factor.as_integer_ratio())) <= REACH


class RowOperations(Explorer):
    topic = "lesson05.explorer"
    size = (7.6, 2.7)

    def __init__(self) -> None:
        # Each system keeps the matrices it has passed through, with the identity carried along.
        self.history = {
            name: [np.hstack([rows, np.eye(2, dtype=int)]).astype(object) * Fraction(1)]
            for name, rows in SYSTEMS.items()
        }
        # A hinted move, which stands for as long as the controls stay as the hint left them
        self.hinted: tuple[dict[str, object], RowOperation] | None = None
        super().__init__(
            {
                "system": Menu(list(SYSTEMS)),
                "row": Menu(ROWS, "R₂"),
                "kind": Menu(["add", "scale", "swap"]),
                "top": Slider(-REACH, REACH, 1, -3),
                "bottom": Slider(1, REACH, 1, 1),
                **dict.fromkeys(("apply", "undo", "hint", "reset"), Button()),
                "identity": Switch(),
            }
        )

    def lay_out(self, figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-9, 7), ylim=(-1, 5))
        label(ax, "β̂₀", "β̂₁").grid(color="0.92")
        self.lines = [
            self.moving(ax.plot([], [], dashes, color=colour, lw=2, label=name)[0])
            for name, dashes, colour in zip(ROWS, ("-", "--"), (BLUE, RED), strict=True)
        ]
        self.crossing = self.moving(ax.plot([], [], "o", color="black")[0])
        legend(ax, loc="upper left", bbox_to_anchor=(1, 1))

    def settings(self) -> dict[str, object]:
        return {name: value for name, value in self.state.items() if name != "identity"}

    def chosen(self) -> RowOperation | None:
        """The hinted move, or else the one that the controls describe, unless its factor is 0."""
        if self.hinted and self.hinted[0] == self.settings():
            return self.hinted[1]
        self.hinted = None
        kind, row = self.state["kind"], ROWS.index(self.state["row"])
        factor = Fraction(self.state["top"], self.state["bottom"])
        return RowOperation(kind, row, 1 - row, factor) if factor or kind == "swap" else None

    def pressed(self, name: str) -> None:
        past, move = self.history[self.state["system"]], self.chosen()
        self.hinted = None
        if name == "apply" and move:
            past.append(move(past[-1]))
        elif name == "undo" and len(past) > 1:
            past.pop()
        elif name == "reset":
            del past[1:]
        elif name == "hint" and (move := next_operation(past[-1], 2)):
            self.state.update(kind=move.kind, row=ROWS[move.row])
            if within_reach(move):
                self.state["top"], self.state["bottom"] = move.factor.as_integer_ratio()
            self.hinted = self.settings(), move

    def draw(self) -> Iterator[Block]:
        M, move = self.history[self.state["system"]][-1], self.chosen()
        for line, row in zip(self.lines, M, strict=True):
            line.set_data(line_of(row))
        hand = Hand(M[:, :2], M[:, 2])
        meeting = adjugate(M[:, :2]) @ M[:, 2:3] / hand.det if hand.det else np.empty((2, 0))
        self.crossing.set_data(meeting.astype(float))
        columns = [0, 1, 3, 4] if self.state["identity"] else [0, 1, 2]
        now = hand.write(M[:, columns], rule=len(columns) - 2)
        yield equation(now)
        if not next_operation(M, 2):
            outcome = "inverted" if self.state["identity"] else "solved"
            yield Paragraph(self.say(outcome if hand.det else "singular"))
        elif move:
            hint = move.kind if within_reach(move) else "beyond"
            yield Paragraph(self.say(f"hints.{hint}" if self.hinted else "preview"), "aside")
            after = hand.write(move(M)[:, columns], rule=len(columns) - 2)
            yield equation(hand.operation(move), op("⇒"), after)
        else:
            yield Paragraph(self.say("zero"), "note")


EXPLORER = RowOperations
